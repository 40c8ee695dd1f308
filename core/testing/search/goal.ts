import { STEP, type Way } from '../traps/condition-log.js';
import { UNKNOWN } from '../traps/distances.js';
import type { LoggedRun } from './input-log.js';

/** How well one tick did at a goal. */
export interface Fitness {
  /** How often the condition went the goal's way. */
  readonly count: number;
  /** How near it came to going that way once more. */
  readonly distance: number;
}

/** A run that ends with the tick in which it did best at a goal. */
export interface Approach extends Fitness {
  readonly run: LoggedRun;
  /** The left of the compared numbers less the right, or NaN. */
  readonly difference: number;
}

export const isFitter = (one: Fitness, other: Fitness | undefined): boolean =>
  other === undefined || one.count > other.count || (one.count === other.count && one.distance < other.distance);

/**
 * To make a condition go one way more often in a tick than it ever has. Most often that is once, for a condition that has
 * only gone the other way; in a loop or a shared function it is one entity more.
 */
export class Goal {
  /** The fittest approach from below and from above, since some values can only rise. */
  readonly sides: [Approach | undefined, Approach | undefined] = [undefined, undefined];
  /** That of the last run that came by without trying, as a way out of a dead end. */
  latest: Approach | undefined = undefined;
  best: Approach | undefined = undefined;
  /** The highest count so far, even in the present run. */
  mostCount = 0;
  /** The work that climbs have spent on it, less what they have earned back by getting nearer. */
  work = 0;
  /** Whether a climb has come nearer than anything else. */
  hasGained = false;

  /** The present run's best, with -1 for a count until it has any. It changes too often to be an object of its own. */
  count = -1;
  distance = 0;
  difference = 0;
  run: LoggedRun | undefined = undefined;

  constructor(readonly way: Way) {}

  /** Whether a climb has anything to go by. With no distance, that is only the moment at which the condition is asked. */
  get isOpen(): boolean {
    const { best } = this;
    return best !== undefined && (best.count === 0 || (best.distance < UNKNOWN && best.distance % STEP < STEP / 2));
  }

  /** Ends the present run, and gives its best. */
  takeApproach(isAimed: boolean): Approach {
    const { count, distance, difference } = this;
    const approach = { count, distance, difference, run: this.run as LoggedRun };
    this.count = -1;
    this.run = undefined;
    if (!isAimed) this.latest = approach;
    if (count > (this.best?.count ?? -1)) {
      this.sides.fill(undefined);
      // Each entity more must be cheaper to try than all of them were, but a count that can always rise must not take all.
      this.work /= 2;
    }
    if (isFitter(approach, this.best)) this.best = approach;
    const side = difference > 0 ? 1 : 0;
    if (count === this.best?.count && !isFitter(this.sides[side] ?? NEVER, approach)) this.sides[side] = approach;
    return approach;
  }
}

const NEVER: Fitness = { count: -1, distance: 0 };
