import stringWidth from 'string-width';
import { type Game, InputError } from 'tickproof';
import { configure, formatValue, type OptionValue } from '../../../core/internal.js';
import { namingFiles } from '../files.js';
import type { Settings } from '../flags.js';
import { replayCommand } from '../keep-replay.js';
import { print, printJson, wholeNumberText } from '../output.js';
import { type Attempt, attempt, STATUS, statusOf } from './attempt.js';
import { conditionLines, documentOf, lengthOf, reasonOf } from './show-solution.js';
import type { SolveFlags } from './solve-flags.js';
import { parseSweep, type Sweep } from './sweep-values.js';

/** A sweep exits with the first of these that any row has. */
const WORST_FIRST = [STATUS.interrupted, STATUS.failed, STATUS.refused, STATUS['gave up'], STATUS.impossible];
/** After so many refusals in a row, an option's range is taken to have run past the game's last level. */
const MOST_REFUSALS = 20;
/** Rows are printed as they come, so the columns cannot be measured. */
const [VALUE_WIDTH, VERDICT_WIDTH, NUMBER_WIDTH] = [10, 10, 10];

/** Solves for each value of an option, and prints a row for each. Returns the exit status. */
export function runSweep(game: Game, name: string, settings: Settings, flags: SolveFlags, text: string): number {
  const sweep = parseSweep(game, text);
  const { option } = sweep;
  if (Object.hasOwn(settings.options, option)) throw new InputError(`--set and --sweep cannot both give ${option}`);
  const results: Attempt[] = [];
  const statuses = new Set<number>();
  const verdicts = new Map<string, number>();
  const note = (value: OptionValue, verdict: string, status: number, cells: string[], document: object): void => {
    if (!flags.json && verdicts.size === 0) {
      print(line([option, 'result', 'ticks', 'states', ...(flags.all ? ['stuck', 'stuck in'] : []), 'seconds', '']));
    }
    verdicts.set(verdict, (verdicts.get(verdict) ?? 0) + 1);
    statuses.add(status);
    if (flags.json) printJson({ option, value, ...document });
    else print(line([formatValue(value), verdict, ...cells]));
  };
  for (const [value, refusal] of valuesOf(game, settings, sweep)) {
    if (refusal) {
      note(value, 'refused', STATUS.refused, [refusal.message], { verdict: 'refused', message: refusal.message });
      continue;
    }
    const label = `${option}=${String(value).length > 40 ? `#${results.length + 1}` : value}`;
    const result = attempt(game, { ...settings, options: { ...settings.options, [option]: value } }, flags, label);
    const { verdict, limit } = result.solution;
    results.push(result);
    const word = limit && verdict === 'reached' ? 'gave up' : verdict;
    note(value, word, statusOf(result), cellsOf(result, flags), documentOf(result, flags));
    if (result.isInterrupted) break;
  }
  if (!flags.json) {
    const counts = [...verdicts].map(([verdict, count]) => `${wholeNumberText(count)} ${verdict}`);
    const file = results.flatMap(({ files }) => Object.values(files)).find(Boolean);
    print('', `${game.name}, goal ${flags.goal}: ${counts.join(', ')}`);
    if (results.some(({ solution }) => solution.isShortest)) print('No shorter ways exist, unless a row says so.');
    print(
      ...conditionLines(
        results.map(({ solution }) => solution),
        settings,
      ),
    );
    if (file) print(`Watch one: ${replayCommand(file, name, '--watch')}`);
  }
  return WORST_FIRST.find((status) => statuses.has(status)) ?? STATUS.reached;
}

/** Each value, with the game's reason if it refuses that one. The refusals that end an open range are left out. */
function* valuesOf(game: Game, { options, paths }: Settings, sweep: Sweep): Generator<[OptionValue, InputError?]> {
  let refusals: [OptionValue, InputError][] = [];
  let hasAccepted = false;
  for (const value of sweep.values) {
    try {
      namingFiles(paths, () => configure(game, { ...options, [sweep.option]: value }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push([value, error]);
      if (sweep.isOpen && refusals.length === MOST_REFUSALS) break;
      continue;
    }
    yield* refusals;
    yield [value];
    refusals = [];
    hasAccepted = true;
  }
  if (!hasAccepted && refusals.length > 0) throw refusals[0][1];
  // The end of a set is refused in words that differ at most in their numbers. A broken last level is not.
  const wordsOf = ([, error]: [OptionValue, InputError]): string => error.message.replace(/\d+/g, '');
  const end = sweep.isOpen && refusals.length > 1 ? wordsOf(refusals[refusals.length - 1]) : undefined;
  yield* refusals.filter((refusal) => wordsOf(refusal) !== end);
}

function cellsOf(result: Attempt, flags: SolveFlags): string[] {
  const { replay, isShortest, states, stuck, failure, limit, depth } = result.solution;
  const numbers = [replay && lengthOf(replay), states];
  if (flags.all) numbers.push(stuck?.states, stuck?.replay && lengthOf(stuck.replay));
  const remarks = [
    ...Object.values(result.files),
    failure && `"${failure.property}" at tick ${failure.tick}`,
    limit && `depth ${depth}, ${reasonOf(result, flags)}`,
    replay && !isShortest && 'a shorter way may exist',
  ];
  return [
    ...numbers.map((number) => (number === undefined ? '-' : wholeNumberText(number))),
    result.seconds.toFixed(2),
    remarks.filter(Boolean).join('  '),
  ];
}

/** A value, a verdict, numbers, and a remark. */
function line([value, verdict, ...rest]: readonly string[]): string {
  const numbers = rest.slice(0, -1).map((cell) => cell.padStart(NUMBER_WIDTH));
  const first = value + ' '.repeat(Math.max(0, VALUE_WIDTH - stringWidth(value)));
  return `${[first, verdict.padEnd(VERDICT_WIDTH), ...numbers].join(' ')}  ${rest.at(-1)}`.trimEnd();
}
