import { type Difference, placeOf } from '../../files/differences.js';
import { type Source, sourceOf } from '../../files/stack.js';
import { type Game, systemName } from '../../game.js';
import { traceTick } from '../explain/trace-tick.js';
import type { TestCase } from '../harness/fault.js';
import { asRunOf, optionsFor } from './require-comparable.js';

/** The system whose work makes two versions differ. */
export interface Culprit {
  readonly system: string;
  /** Whether it is a system of the old version that the new one does not have. */
  readonly isGone: boolean;
  /** Its last write to a place that differs, in the version that makes one. */
  readonly source: Source | undefined;
}

/** What one system did to the places that differ. */
interface Work {
  readonly system: string;
  readonly changes: string[];
  /** For the sake of its stack. */
  lastWrite?: Error;
}

/** Whether a line of a trace, or the place of a write, is about a difference. */
function isAbout(text: string, difference: Difference): boolean {
  const { entity, field } = difference;
  if (entity !== undefined && new RegExp(`^entity ${entity} (de)?spawned`).test(text)) return true;
  // A list or grid may have changed in another part than the one that differs.
  const place = field === 'exists' ? `entity ${entity}` : placeOf(difference).replace(/[[(,].*/, '');
  return text.startsWith(place) && !/\w/.test(text.charAt(place.length));
}

function workOf(game: Game, testCase: TestCase, tick: number, differences: readonly Difference[]): Work[] {
  const isRelevant = (text: string): boolean => differences.some((difference) => isAbout(text, difference));
  const names = ['setup', ...game.systems.map((_, index) => systemName(game.systems, index)), 'outcome'];
  const works = new Map<string, Work>(names.map((system) => [system, { system, changes: [] }]));
  const { options, start } = testCase;
  let words: string | undefined;
  const trace = traceTick(
    game,
    { ...testCase, options: optionsFor(game, options), start: start && asRunOf(game, start) },
    tick,
    {
      write: ({ place }, system) => {
        const work = works.get(system);
        if (work && isRelevant(place)) work.lastWrite = new Error();
      },
      after: (system, { stream }) => {
        const now = `random ${JSON.stringify(stream.words())}`;
        if (now !== words && isRelevant(now)) works.get(system ?? '')?.changes.push(now);
        words = now;
      },
    },
  );
  for (const { system, changes } of trace) works.get(system)?.changes.push(...changes.filter(isRelevant));
  return [...works.values()];
}

/** The first system that did something which no system of the other version did. Their names and order do not count. */
function firstOdd(works: readonly Work[], others: readonly Work[]): Work | undefined {
  const unmatched = others.flatMap(({ changes }) => changes);
  const isOdd = (change: string): boolean =>
    !unmatched.includes(change) || !unmatched.splice(unmatched.indexOf(change), 1);
  return works.find(({ changes }) => changes.some(isOdd));
}

/** Finds the system behind the differences of a run's last tick. */
export function blameDifference(
  game: Game,
  old: Game,
  testCase: TestCase,
  tick: number,
  differences: readonly Difference[],
): Culprit | undefined {
  const [news, olds] = [game, old].map((version) => workOf(version, testCase, tick, differences));
  const [odd, oldOdd] = [firstOdd(news, olds), firstOdd(olds, news)];
  // A system that leaves its work undone changes nothing itself, and may make later ones go wrong.
  const idle = news.findIndex(({ system }) => system === oldOdd?.system);
  const isIdleFirst = idle >= 0 && odd !== undefined && idle < news.indexOf(odd);
  const work = isIdleFirst ? oldOdd : (odd ?? oldOdd);
  return work && { system: work.system, isGone: work === oldOdd && idle < 0, source: sourceOf(work.lastWrite) };
}
