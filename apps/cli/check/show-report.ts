import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatReplay, type Game, type Replay, sceneOf, verifyReplay } from 'tickproof';
import { frameToText } from 'tickproof/terminal';
import type { Report } from 'tickproof/testing';
import { isStall, messageOf } from '../../../core/internal.js';
import { reportLines } from '../../../core/testing/internal.js';
import { writeFiles } from '../files.js';
import { isGameFile } from '../load-game.js';
import { print, printJson, shellWord, warn } from '../output.js';
import type { CheckFlags } from './check-flags.js';

const FOLDER = '.tickproof';
const FRAME = { columns: 78, rows: 22 };

/** Prints a report, and writes its failure's replay. `name` is the game as it was typed. */
export function showReport(report: Report, game: Game, name: string, { out, json, strict }: CheckFlags): void {
  const { failure } = report;
  const replay = failure?.replay;
  const file = replay && keep(replay, out);
  if (json) {
    const { property, message, tick = null, system = null, source = null, foundAtTick = null } = failure ?? {};
    const { changes = [], values = [], trace = [] } = failure ?? {};
    const document = replay ? JSON.parse(formatReplay(replay)) : null;
    const details = {
      property,
      message,
      tick,
      system,
      source,
      foundAtTick,
      changes,
      values,
      trace,
      file: file ?? null,
      replay: document,
    };
    printJson({ ...report, failure: failure ? details : null });
    return;
  }
  const hasStalled =
    failure !== undefined && isStall(replay?.error ?? `: it ${failure.message.replace(`${failure.system} `, '')}`);
  print(...reportLines(report), ...(replay && !hasStalled ? lastFrame(game, replay) : []));
  if (file === undefined) return;
  const [path, gameWord] = [shellWord(file), shellWord(name)];
  const replayCommand = (flag: string): string =>
    `tickproof replay ${path} ${flag}${isGameFile(name) ? ` --game ${gameWord}` : ''}`;
  print(
    '',
    `Watch it:     ${replayCommand('--watch')}`,
    `Trace it:     ${replayCommand(`--trace ${failure?.tick}`)}`,
    `Check a fix:  tickproof check ${gameWord} --replay ${path}${strict ? ' --strict' : ''}`,
  );
}

/** Writes a replay and returns its path. A default name comes from the contents, so no other failure is overwritten. */
function keep(replay: Replay, out: string | undefined): string | undefined {
  const text = formatReplay(replay);
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  const path = out ?? join(FOLDER, `${replay.game.replace(/[^\w-]+/g, '-').slice(0, 40)}-${digest}.json`);
  try {
    if (out === undefined) mkdirSync(FOLDER, { recursive: true });
    writeFiles([[path, text]]);
    return path;
  } catch (error) {
    warn(`tickproof: the replay was not written: ${messageOf(error)}`);
    return undefined;
  }
}

function lastFrame(game: Game, replay: Replay): string[] {
  try {
    const picture = frameToText(sceneOf(verifyReplay(game, replay).simulation), FRAME).replace(/^\s*\n|\s+$/g, '');
    return ['', 'Last frame:', ...picture.split('\n').map((line) => `  ${line}`.trimEnd())];
  } catch {
    // There is no frame if `setup` or the view is what fails, and the report has said so.
    return [];
  }
}
