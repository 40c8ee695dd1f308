import { formatReplay, type Game, type Replay, sceneOf, verifyReplay } from 'tickproof';
import { frameToText } from 'tickproof/terminal';
import type { Failure, Report } from 'tickproof/testing';
import { isStall } from '../../../core/internal.js';
import { reportLines } from '../../../core/testing/internal.js';
import { keepReplay, replayCommand } from '../keep-replay.js';
import { print, printJson, shellWord } from '../output.js';
import type { CheckFlags } from './check-flags.js';

const FRAME = { columns: 78, rows: 22 };

/** Prints a report, and writes its failure's replay. `name` is the game as it was typed. */
export function showReport(report: Report, game: Game, name: string, { out, json, strict, sameAs }: CheckFlags): void {
  const { failure } = report;
  const replay = failure?.replay;
  const file = replay && keepReplay(replay, out);
  if (json) {
    printJson({
      ...report,
      proof: report.proof ?? null,
      unreached: report.unreached ?? [],
      failure: failure ? failureDocument(failure, file) : null,
    });
    return;
  }
  const hasStalled =
    failure !== undefined && isStall(replay?.error ?? `: it ${failure.message.replace(`${failure.system} `, '')}`);
  print(...reportLines(report), ...(replay && !hasStalled ? lastFrame(game, replay) : []));
  if (file === undefined) return;
  const [path, gameWord] = [shellWord(file), shellWord(name)];
  const against = sameAs === undefined ? '' : ` --same-as ${shellWord(sameAs)}`;
  print(
    '',
    `Watch it:     ${replayCommand(file, name, '--watch')}`,
    `Trace it:     ${replayCommand(file, name, `--trace ${failure?.tick}`)}`,
    `Check a fix:  tickproof check ${gameWord}${against} --replay ${path}${strict ? ' --strict' : ''}`,
  );
}

/** A failure as `--json` prints it. */
export function failureDocument(failure: Failure, file: string | undefined): object {
  const { property, message, tick = null, system = null, source = null, foundAtTick = null } = failure;
  const { changes = [], values = [], trace = [], replay } = failure;
  const document = replay ? JSON.parse(formatReplay(replay)) : null;
  return {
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
