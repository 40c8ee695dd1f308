import { clamp } from '../../library/clamp.js';
import { OVERTIME, SEARCH_WORK } from '../harness/budget.js';
import type { Settings } from '../harness/settings.js';
import type { Statistics } from '../harness/statistics.js';
import type { Baseline } from './baseline.js';

/** A `sometimes` that the check needs. */
export interface Goal {
  readonly index: number;
  readonly name: string;
  /** If so, it is taken to be within a mutant's reach when the mutant can go the last part of the way. */
  readonly isHard: boolean;
  /** How much more work a mutant's search gets to reach it. */
  readonly patience: number;
}

/** A goal counts as lost after this many times the work that first reached it. */
const TIMES = 16;
const [LEAST_IF_EASY, LEAST_IF_HARD] = [SEARCH_WORK / 10, SEARCH_WORK / 3];

/**
 * The goals, those that are quickest to rule out first. `control` counts a second search of the unmutated game, with
 * the `work` that a mutant gets. A goal is easy only if both came to it within that, since one may have been lucky.
 */
export function goalsOf(
  baseline: Baseline,
  settings: Settings,
  control: Statistics,
  work: number,
  effort: number,
): Goal[] {
  const goals = settings.properties.sometimes.flatMap(({ name }, index) => {
    const firstWork = baseline.workToReach(index);
    if (firstWork === undefined || !settings.required.includes(name)) return [];
    const isHard = control.reached[index] === 0 || firstWork > work;
    const patience = clamp(TIMES * firstWork, isHard ? LEAST_IF_HARD : LEAST_IF_EASY, SEARCH_WORK);
    return { index, name, isHard, patience: Math.min(patience * Math.max(1, effort), OVERTIME * SEARCH_WORK) };
  });
  return goals.sort((one, other) => one.patience - other.patience);
}
