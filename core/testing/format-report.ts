import { quote } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { formatHold } from '../files/script.js';
import type { Failure, Report } from './report.js';

const MOST_SCRIPT_LINES = 40;
const MOST_CHANGES = 16;

const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** A report as text for a person. */
export function formatReport(report: Report): string {
  return `${reportLines(report).join('\n')}\n`;
}

export function reportLines(report: Report): string[] {
  const { game, failure, properties } = report;
  if (failure?.replay) return [...failureLines(report, failure, failure.replay)];
  const verdict = failure
    ? [`${game} failed "${failure.property}"`, `  ${failure.message}`]
    : [
        `${game} passed: no errors, determinism and ${properties.length} more ${properties.length === 1 ? 'property' : 'properties'}`,
      ];
  return [...verdict, ...coverageLines(report)];
}

function* failureLines(report: Report, failure: Failure, replay: Replay): Generator<string> {
  const { property, message, tick = 0, foundAtTick = tick, changes = [] } = failure;
  yield `${report.game} failed "${property}" at tick ${tick}`;
  yield `  ${message}`;
  yield '';
  const options = Object.entries(failure.options ?? replay.options).map(([name, value]) => `${name}=${quote(value)}`);
  const origin = replay.start ? [`from a save at tick ${replay.start.tick}`] : [];
  yield [`Seed ${replay.seed}`, ...options, ...origin].join(', ');
  const shrunk = foundAtTick > tick ? `, shrunk from a failure at tick ${foundAtTick}` : '';
  yield replay.inputs.length === 0 ? 'It takes no input.' : `Input${shrunk}:`;
  const script = replay.inputs.map(formatHold);
  const hidden = script.length - MOST_SCRIPT_LINES;
  if (hidden > 1) script.splice(MOST_SCRIPT_LINES / 2, hidden, `# ${hidden} more lines are in the replay`);
  yield* indented(script);
  if (changes.length === 0) return;
  yield '';
  yield `In tick ${tick}:`;
  yield* indented(changes.slice(0, MOST_CHANGES));
  if (changes.length > MOST_CHANGES) yield `  and ${changes.length - MOST_CHANGES} more`;
}

function* coverageLines(report: Report): Generator<string> {
  const { seed, runs, ticks, longestRun, auditedTicks, situations, optionSets, refusals } = report;
  yield '';
  const played = `Played ${counted(ticks, 'tick')} in ${counted(runs, 'run')}, as far as tick ${grouped(longestRun)}`;
  yield `${played}, and audited ${grouped(auditedTicks)}.`;
  if (situations > 0) {
    yield `Seed ${seed} led to ${counted(situations, 'situation')} under ${counted(optionSets, 'set')} of options.`;
  }
  if (refusals.length > 0) yield `The game refused some drawn options, such as: ${refusals[0]}`;
  yield* countLines('Runs that reached each sometimes:', report.sometimes);
  yield* countLines('Runs that ended:', report.outcomes);
}

function countLines(title: string, counts: Readonly<Record<string, number>>): string[] {
  const rows = Object.entries(counts).map(([name, count]) => [count === 0 ? 'never' : grouped(count), name]);
  const width = Math.max(...rows.map(([count]) => count.length));
  return rows.length === 0
    ? []
    : ['', title, ...indented(rows.map(([count, name]) => `${count.padStart(width)}  ${name}`))];
}
