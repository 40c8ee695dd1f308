import { MEASURES, partsDistance, textDistance, UNKNOWN } from './distances.js';

/** Of the comparisons that a call makes, so many count as steps toward its result. */
const MOST_STEPS = 15;
/** What each such step is worth, and twice the greatest distance of a comparison. */
export const STEP = 0x2_0000_0000;

/** Lifts the distances of joint conditions to about the size of others. */
const JOINT_UNIT = 10_000;
/** For a comparison that fails by no measurable distance. */
const LEAST_MISS = 1e-4;

/** One of the two ways that a condition can go, with what the running tick has done about it. */
export class Way {
  /** How often the condition went this way. */
  count = 0;
  /** How near it came when it went the other, and the numbers that it then compared. */
  distance = Number.POSITIVE_INFINITY;
  left = Number.NaN;
  right = Number.NaN;
  /** Whether it went this way in an earlier tick of the search. */
  hasBeenTaken = false;
  /** Whether the rules have asked it, and not only properties. */
  isOfRules = false;
  /** For a part of a joint condition, what its distances are divided by. */
  unit = 0;

  constructor(readonly id: number) {}

  endTick(): void {
    this.hasBeenTaken ||= this.count > 0;
    this.count = 0;
    this.distance = Number.POSITIVE_INFINITY;
  }
}

/** What the conditions of instrumented code do in one tick. The way false has twice a condition's number, and true the next. */
export class ConditionLog {
  /** How many comparisons have been reported, as a small integer that wraps. */
  comparisons = 0;
  /** How many reports have come, and the conditions that they were of, until whoever steers by them has read it. */
  reports = 0;
  readonly reported: number[] = [];
  /** Whether the running code is the rules. */
  isInRules = false;
  readonly ways: Way[] = [];
  private lastDistance = 0.5;
  private readonly modules = new Map<string, number>();

  /** The number of a module's first condition. One that is loaded again gets the numbers that it had. */
  register(module: string, count: number): number {
    const key = `${count} ${module}`;
    if (!this.modules.has(key)) {
      this.modules.set(key, this.ways.length / 2);
      for (let left = 2 * count; left > 0; left--) this.ways.push(new Way(this.ways.length));
    }
    return this.modules.get(key) as number;
  }

  /** Forgets all that has been reported. */
  clear(): void {
    for (const way of this.ways) {
      way.endTick();
      way.hasBeenTaken = false;
      way.isOfRules = false;
      way.unit = 0;
    }
    this.reported.length = this.reports = 0;
  }

  /** For `<`, `<=`, `>` and `>=`. */
  order(id: number, result: boolean, left: unknown, right: unknown): void {
    if (typeof left === 'number' && typeof right === 'number')
      this.compare(id, result, Math.abs(left - right), left, right);
    else this.compare(id, result, UNKNOWN, Number.NaN, Number.NaN);
  }

  /** For `===`, `!==` and `case`. Equal values are as near to differing as any others. The next number is for texts' parts. */
  equality(id: number, result: boolean, left: unknown, right: unknown): void {
    if (typeof left === 'string' && typeof right === 'string') this.compareTexts(id, result, left, right);
    else if (left === right) this.order(id, result, undefined, undefined);
    else this.order(id, result, left, right);
  }

  call(id: number, result: unknown, name: string, a: unknown, b: unknown, c?: unknown, d?: unknown): void {
    this.compare(id, Boolean(result), result ? UNKNOWN : MEASURES[name](a, b, c, d), Number.NaN, Number.NaN);
  }

  /** For any other condition, and for a turn of a loop. */
  test(id: number, result: unknown, distance: number = UNKNOWN): void {
    // A number is as near to false as it is to 0, unless it has been 0 before, as an entity that may be missing has.
    if (typeof result === 'number' && result !== 0 && !this.ways[2 * id]?.hasBeenTaken) this.order(id, true, result, 0);
    else this.note(id, Boolean(result), distance, Number.NaN, Number.NaN);
  }

  /** For comparisons that must all pass. `misses` is the sum of what `miss` gave for each. */
  joint(id: number, misses: number): void {
    this.note(id, misses === 0, misses > 0 ? Math.min(JOINT_UNIT * misses, STEP / 4) : UNKNOWN, Number.NaN, Number.NaN);
  }

  /** The square of a comparison's distance from passing, in units of its first distance, so that all weigh alike. */
  miss(id: number, passes: boolean, left: unknown, right: unknown): number {
    const way = this.ways[2 * id];
    if (passes || way === undefined) return 0;
    const distance = typeof left === 'number' && typeof right === 'number' ? Math.abs(left - right) : Number.NaN;
    if (!(distance > 0 && distance < UNKNOWN)) return LEAST_MISS;
    way.unit ||= Math.max(distance, Math.abs(right as number));
    return (distance / way.unit) * (distance / way.unit);
  }

  /** How near a call came to its other result: the more comparisons it got through the nearer, and then as near as its last. */
  distanceSince(start: number): number {
    const steps = Math.min(MOST_STEPS, (this.comparisons - start) & 0x3fff_ffff);
    return steps === 0 ? UNKNOWN : (MOST_STEPS - steps) * STEP + Math.min(this.lastDistance, STEP / 2);
  }

  private compareTexts(id: number, result: boolean, left: string, right: string): void {
    const areEqual = left === right;
    // Texts that have been equal before are most likely the values of a `oneOf`, which are compared often and never by degrees.
    const isKnown = this.ways[2 * id + (result === areEqual ? 1 : 0)]?.hasBeenTaken;
    const byParts = isKnown || areEqual ? UNKNOWN : partsDistance(left, right);
    if (byParts < UNKNOWN || (areEqual && !isKnown)) this.note(id + 1, areEqual, byParts, Number.NaN, Number.NaN);
    this.compare(id, result, isKnown || areEqual ? UNKNOWN : textDistance(left, right), Number.NaN, Number.NaN);
  }

  private compare(id: number, result: boolean, distance: number, left: number, right: number): void {
    this.comparisons = (this.comparisons + 1) & 0x3fff_ffff;
    this.lastDistance = Number.isNaN(distance) ? UNKNOWN : Math.min(distance, UNKNOWN);
    this.note(id, result, this.lastDistance, left, right);
  }

  private note(id: number, result: boolean, distance: number, left: number, right: number): void {
    const taken = this.ways[2 * id + (result ? 1 : 0)];
    // In a cycle of imports, a function can run before its module has its numbers.
    if (taken === undefined) return;
    const other = this.ways[taken.id ^ 1];
    this.reports++;
    if (taken.count++ === 0) {
      if (other.count === 0) this.reported.push(id);
      other.isOfRules ||= this.isInRules;
    }
    if (distance >= other.distance) return;
    other.distance = distance;
    other.left = left;
    other.right = right;
  }
}
