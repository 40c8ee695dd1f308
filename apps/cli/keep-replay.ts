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

/** A replay as a file in a folder. Its name comes from its contents, so no other run is overwritten. */
export function fileOf(replay: Replay, folder: string, prefix = ''): [path: string, text: string] {
  const text = formatReplay(replay);
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  return [join(folder, `${prefix}${replay.game.replace(/[^\w-]+/g, '-').slice(0, 40)}-${digest}.json`), text];
}

/** Writes a replay and returns its path. */
export function keepReplay(replay: Replay, out: string | undefined): string | undefined {
  const [defaultPath, text] = fileOf(replay, OWN_FOLDER);
  const path = out ?? defaultPath;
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
