/**
 * What the unmutated game calls wherever a mutant would have done something else. Most such moments are of no more
 * interest, so it lists a mutant only if the present one is its earliest yet, or has a rank that is among its lowest.
 */
export class Reach {
  /** By mutant, whether it would ever have done something else. */
  isReached: Uint8Array;
  /** By mutant, what the tick or the rank must be below. */
  earliestTick = new Float64Array();
  highestRank = new Float64Array();
  /** The mutants that the present moment is wanted for. */
  readonly wanted = new Set<number>();
  tick = 0;
  rank = 0;
  private readonly lefts: unknown[] = [];

  constructor(count: number) {
    this.isReached = new Uint8Array(count);
    this.resize(count);
  }

  /** Makes room for more than the mutants, once the game has loaded. */
  resize(count: number): void {
    const { isReached } = this;
    this.isReached = Uint8Array.from({ length: count }, (_, index) => isReached[index] ?? 0);
    this.earliestTick = new Float64Array(count).fill(Number.POSITIVE_INFINITY);
    this.highestRank = new Float64Array(count).fill(1);
  }

  note(mutant: number): void {
    this.isReached[mutant] = 1;
    if (this.rank < this.highestRank[mutant] || this.tick < this.earliestTick[mutant]) this.wanted.add(mutant);
  }

  /** A condition, whose first mutant is `true` and whose second is `false`. */
  test<Value>(first: number, value: Value): Value {
    this.note(value ? first + 1 : first);
    return value;
  }

  left<Value>(value: Value): Value {
    this.lefts.push(value);
    return value;
  }

  /** The right side of a comparison. Its first mutant moves the boundary, which matters only if the sides are equal. */
  right<Value>(first: number, value: Value): Value {
    const left = this.lefts.pop();
    if (left === value || typeof left !== typeof value || typeof left === 'object') this.note(first);
    this.note(first + 1);
    return value;
  }
}
