import { quote } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { formatHold } from '../files/script.js';
import { formatSource } from '../files/stack.js';
import type { Failure, Report } from './report.js';

const MOST_SCRIPT_LINES = 40;
const MOST_UNREACHED = 40;
/** Of a long trace, how many lines are shown for the system at fault, and for each other. */
const MOST_CHANGES = 16;
const MOST_OTHER_CHANGES = 3;

const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');
export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
const optionTexts = (options: Replay['options']): string[] =>
  Object.entries(options).map(([name, value]) => `${name}=${quote(value)}`);
const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** A report as text for a person. */
export function formatReport(report: Report): string {
  return `${reportLines(report).join('\n')}\n`;
}

export function reportLines(report: Report): string[] {
  const { game, failure, properties } = report;
  if (failure?.replay) return [...failureLines(game, failure, failure.replay), ...warningLines(report)];
  const verdict = failure
    ? [`${game} failed "${failure.property}"`, `  ${failure.message}`]
    : [
        `${game} passed: no errors, determinism and ${properties.length} more ${properties.length === 1 ? 'property' : 'properties'}`,
      ];
  return [...verdict, ...coverageLines(report), ...warningLines(report)];
}

function warningLines({ warnings = [], failure }: Report): string[] {
  const others = warnings.filter(({ message }) => !failure || !message.startsWith(failure.message));
  return others.length === 0
    ? []
    : ['', 'Warnings:', ...indented(others.map(({ kind, message }) => `${kind}: ${message}`))];
}

export function* failureLines(game: string, failure: Failure, replay: Replay): Generator<string> {
  const { property, message, tick = 0, foundAtTick = tick, system, source, values = [] } = failure;
  yield `${game} failed "${property}" at tick ${tick}`;
  const isBlamed = system !== undefined && message.startsWith('it is false');
  yield `  ${message}${isBlamed ? `, broken by ${system}` : ''}${formatSource(source)}`;
  yield '';
  const options = optionTexts(failure.options ?? replay.options);
  const origin = replay.start ? [`from a save at tick ${replay.start.tick}`] : [];
  yield [`Seed ${replay.seed}`, ...options, ...origin].join(', ');
  const shrunk = foundAtTick > tick ? `, shrunk from a failure at tick ${foundAtTick}` : '';
  yield replay.inputs.length === 0 ? 'It takes no input.' : `Input${shrunk}:`;
  yield* scriptLines(replay);
  if (values.length > 0) yield* ['', 'The property read:'];
  for (const { place, after, before = after } of values)
    yield `  ${place}: ${before === after ? after : `${before} -> ${after}`}`;
  if (failure.trace?.length) yield* ['', `In tick ${tick}:`, ...indented([...traceLines(failure)])];
}

/** A replay's input, without the middle if it is long. */
export function scriptLines({ inputs }: Replay): string[] {
  const script = inputs.map(formatHold);
  const hidden = script.length - MOST_SCRIPT_LINES;
  if (hidden > 1) script.splice(MOST_SCRIPT_LINES / 2, hidden, `# ${hidden} more lines are in the replay`);
  return indented(script);
}

function proofLines({ proof }: Report): string[] {
  if (proof === undefined) return [];
  const options = optionTexts(proof.options).join(', ') || 'the default options';
  const inputs = proof.isOfLegalMoves ? 'every input that moves lists' : 'every input';
  return [
    `Proved for seed ${proof.seed} and ${options}: no error, and every always and steps holds,`,
    `under ${inputs}, in ${proof.states === 1 ? 'the only state' : `all ${grouped(proof.states)} states`}.`,
  ];
}

/** A long trace is cut, but never the changes to what the property read. */
function* traceLines({ trace = [], values = [], system: culprit }: Failure): Generator<string> {
  const isShort = trace.flatMap(({ changes }) => changes).length <= MOST_CHANGES;
  const isRead = (change: string): boolean =>
    values.some(({ place }) => {
      const entity = /^entity \d+ /.exec(place)?.[0];
      if (entity !== undefined && /^entity \d+ (de)?spawned/.test(change)) return change.startsWith(entity);
      const component = /^query\((?:not\()?(\w+)/.exec(place)?.[1];
      if (component !== undefined) return new RegExp(`[ (]${component}[:,)]`).test(change);
      return change.startsWith(place) && !/\w/.test(change.charAt(place.length));
    });
  for (const { system, changes } of trace) {
    const most = isShort || system === culprit ? MOST_CHANGES : MOST_OTHER_CHANGES;
    const read = changes.filter(isRead).slice(0, 2 * MOST_CHANGES);
    const kept = new Set([...new Set([...read, ...changes.slice(0, most)])].slice(0, Math.max(most, read.length)));
    const shown = changes.length - kept.size > 1 ? changes.filter((change) => kept.has(change)) : changes;
    yield system;
    yield* indented(shown);
    if (shown.length < changes.length) yield `  and ${changes.length - shown.length} more`;
  }
}

function* coverageLines(report: Report): Generator<string> {
  const { seed, runs, seeds, ticks, longestRun, auditedTicks, situations, optionSets, refusals } = report;
  yield '';
  const played = `Played ${counted(ticks, 'tick')} in ${counted(runs, 'run')} from ${counted(seeds, 'seed')}, as far as tick ${grouped(longestRun)}`;
  yield `${played}, and audited ${grouped(auditedTicks)}.`;
  if (situations > 0) {
    yield `Seed ${seed} led to ${counted(situations, 'situation')} under ${counted(optionSets, 'set')} of options.`;
  }
  yield* proofLines(report);
  if (refusals.length > 0) yield `The game refused some drawn options, such as: ${refusals[0]}`;
  yield* countLines('Runs that reached each sometimes:', report.sometimes);
  yield* countLines('Runs that ended:', report.outcomes);
  yield* unreachedLines(report);
}

function unreachedLines({ unreached, situations }: Report): string[] {
  // Nobody expects one replay, or the starts alone, to take every branch.
  if (unreached === undefined || situations === 0) return [];
  if (unreached.length === 0) return ['', 'Every branch of the rules was taken.'];
  const places = unreached.map(({ file, line }) => `${file}:${line}`);
  const hidden = places.length - MOST_UNREACHED;
  if (hidden > 1) places.splice(MOST_UNREACHED, hidden, `and ${hidden} more lines`);
  return ['', 'Branches of the rules that no run took:', ...indented(places)];
}

function countLines(title: string, counts: Readonly<Record<string, number>>): string[] {
  const rows = Object.entries(counts).map(([name, count]) => [count === 0 ? 'never' : grouped(count), name]);
  const width = Math.max(...rows.map(([count]) => count.length));
  return rows.length === 0
    ? []
    : ['', title, ...indented(rows.map(([count, name]) => `${count.padStart(width)}  ${name}`))];
}
