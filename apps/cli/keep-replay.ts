import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatReplay, type Replay } from 'tickproof';
import { messageOf } from '../../core/internal.js';
import { writeFiles } from './files.js';
import { isGameFile } from './load-game.js';
import { shellWord, warn } from './output.js';

/** For the files that the command names itself. */
export const OWN_FOLDER = '.tickproof';

/** Writes a replay and returns its path. A default name comes from the contents, so no other run is overwritten. */
export function keepReplay(replay: Replay, out: string | undefined): string | undefined {
  const text = formatReplay(replay);
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  const path = out ?? join(OWN_FOLDER, `${replay.game.replace(/[^\w-]+/g, '-').slice(0, 40)}-${digest}.json`);
  try {
    if (out === undefined) mkdirSync(OWN_FOLDER, { recursive: true });
    writeFiles([[path, text]]);
    return path;
  } catch (error) {
    warn(`tickproof: the replay was not written: ${messageOf(error)}`);
    return undefined;
  }
}

/** The command that opens a replay. `name` is its game as it was typed. */
export function replayCommand(path: string, name: string, flag: string): string {
  return `tickproof replay ${shellWord(path)} ${flag}${isGameFile(name) ? ` --game ${shellWord(name)}` : ''}`;
}
