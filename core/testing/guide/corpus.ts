import { type Hold, ticksOf } from '../../holds.js';
import { isSameInput } from '../../input.js';
import type { TestCase } from '../harness/fault.js';
import { endOf, type LoggedRun, sharedTicks, testCaseOf } from '../inputs/input-log.js';
import type { Approach, Goal } from './goal.js';

/** New situations never run out, so only the last runs that found one are kept. Those are the ones that were hard to find. */
const MOST_FRONTIER_RUNS = 8;

/** The runs without those that are only the start of another, or of one that is known. */
export function withoutPrefixes(runs: readonly TestCase[], known: readonly TestCase[] = []): TestCase[] {
  const byStart = new Map<string, (readonly Hold[])[]>();
  const siblingsOf = ({ seed, options }: TestCase): (readonly Hold[])[] => {
    const key = JSON.stringify([seed, options]);
    byStart.set(key, byStart.get(key) ?? []);
    return byStart.get(key) ?? [];
  };
  for (const run of known) siblingsOf(run).push(run.inputs);
  return [...runs]
    .sort((one, other) => ticksOf(other.inputs) - ticksOf(one.inputs))
    .filter((run) => {
      const siblings = siblingsOf(run);
      return (
        !siblings.some((whole) => sharedTicks(whole, run.inputs) === ticksOf(run.inputs)) && siblings.push(run.inputs)
      );
    });
}

/** The runs of a search that are worth starting the next one from. */
export class Corpus {
  private novel: LoggedRun[] = [];
  private frontier: LoggedRun[] = [];

  /** A run has just taken a new branch, or reached a new count, `sometimes` or outcome. */
  addNovel(run: LoggedRun): void {
    if (isContinued(this.novel.at(-1), run)) this.novel.pop();
    this.novel.push(run);
  }

  /** A run has just come into a new situation. */
  addFrontier(run: LoggedRun): void {
    const { frontier } = this;
    if (isContinued(frontier.at(-1), run)) frontier.pop();
    if (frontier.push(run) > MOST_FRONTIER_RUNS) frontier.shift();
  }

  clear(): void {
    this.novel = [];
    this.frontier = [];
  }

  /** With the nearest approach to each goal that a climb has gained on. */
  runs(goals: readonly Goal[], known: readonly TestCase[]): TestCase[] {
    const nearest = goals.filter(({ hasGained }) => hasGained).map(({ best }) => (best as Approach).run);
    return withoutPrefixes([...this.novel, ...this.frontier, ...nearest].map(testCaseOf), known);
  }
}

/** Whether one run is another some ticks on. */
function isContinued(earlier: LoggedRun | undefined, { seed, options, lastHold }: LoggedRun): boolean {
  if (earlier?.seed !== seed || earlier.options !== options) return false;
  let hold = lastHold;
  while (hold && endOf(hold.earlier) >= endOf(earlier.lastHold)) hold = hold.earlier;
  if (hold === undefined || earlier.lastHold === undefined) return earlier.lastHold === undefined;
  const { ticks, actions } = earlier.lastHold;
  return hold.earlier === earlier.lastHold.earlier && hold.ticks >= ticks && isSameInput(hold.actions, actions);
}
