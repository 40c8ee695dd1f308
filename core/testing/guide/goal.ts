import type { LoggedRun } from '../inputs/input-log.js';
import { STEP, type Way } from '../traps/condition-log.js';
import { UNKNOWN } from '../traps/distances.js';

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

/** Distances that differ by less are the same but for rounding. */
const LEAST_GAIN = 1e-9;

export const isFitter = (one: Fitness, other: Fitness | undefined): boolean =>
  other === undefined ||
  one.count > other.count ||
  (one.count === other.count && other.distance - one.distance > LEAST_GAIN);

export const hasDistance = ({ distance }: Fitness): boolean => distance < UNKNOWN && distance % STEP < STEP / 2;

const RARE_SHARE = 0.2;
const MOST_TAKEN = 0.7;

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
  /** Whether every tick has done exactly as well as the first. */
  isFlat = true;
  private hasHadDistance = false;
  /** In how many ticks its condition was asked, and in how many it went this way. */
  private asked = 0;
  private taken = 0;
  /** In how many of those it had not the time before. A player who rests on a cell has still come there only once. */
  private onsets = 0;
  private wasTaken = false;
  /** Whether, of the present run's ticks that are equally fit, the last counts. */
  prefersLate = false;

  /** The present run's best, with -1 for a count until it has any. It changes too often to be an object of its own. */
  count = -1;
  distance = 0;
  difference = 0;
  run: LoggedRun | undefined = undefined;
  /** The difference in the last tick that asked, whether or not that was the best. */
  lastDifference = Number.NaN;

  private readonly first: Fitness;

  /** The way holds the first tick in which its condition was asked. */
  constructor(readonly way: Way) {
    this.first = { count: way.count, distance: way.distance };
  }

  /** Notes the tick that its way holds, and says whether that is the best of the present run. */
  noteTick(): boolean {
    const { count, distance, left, right } = this.way;
    this.asked++;
    this.lastDifference = count === 0 ? left - right : Number.NaN;
    if (count > 0) this.taken++;
    if (count > 0 && !this.wasTaken) this.onsets++;
    this.wasTaken = count > 0;
    if (count !== this.first.count || distance !== this.first.distance) this.isFlat = false;
    if (count < this.count) return false;
    if (count === this.count && (this.prefersLate ? distance > this.distance : distance >= this.distance)) return false;
    this.count = count;
    this.distance = distance;
    this.difference = left - right;
    return true;
  }

  /**
   * Whether a climb has anything to go by. With no distance, that is the moment at which a condition that has never gone
   * this way is asked, or the count of one that is asked many times in a tick.
   */
  get isOpen(): boolean {
    const { best } = this;
    if (best === undefined || best.distance === Number.POSITIVE_INFINITY) return false;
    return best.count === 0 || (!this.isFlat && (best.count > 1 || hasDistance(best)));
  }

  /** Whether it has been met, but seldom, and the search can tell when it is near. */
  get isRare(): boolean {
    return this.hasHadDistance && this.taken > 0 && this.taken < MOST_TAKEN * this.asked && this.frequency < RARE_SHARE;
  }

  /** Of the ticks in which its condition was asked, the share in which it turned this way. */
  get frequency(): number {
    return this.onsets / this.asked;
  }

  /** Ends the present run, and gives its best. */
  takeApproach(isTrial: boolean): Approach {
    const { count, distance, difference } = this;
    const approach = { count, distance, difference, run: this.run as LoggedRun };
    this.count = -1;
    this.run = undefined;
    this.hasHadDistance ||= hasDistance(approach);
    if (!isTrial) this.latest = approach;
    if (count > (this.best?.count ?? -1)) this.sides.fill(undefined);
    if (isFitter(approach, this.best)) this.best = approach;
    const side = difference > 0 ? 1 : 0;
    if (count === this.best?.count && !isFitter(this.sides[side] ?? NEVER, approach)) this.sides[side] = approach;
    return approach;
  }
}

const NEVER: Fitness = { count: -1, distance: 0 };
