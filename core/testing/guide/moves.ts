import type { Controls } from '../../input.js';
import type { Material, Variation } from '../inputs/variation.js';
import { variationsFor } from '../inputs/variations.js';

/** One way of varying a run, at one scale. Without a variation, it is made-up play. */
export interface Move {
  readonly draw: ((material: Material) => Variation) | undefined;
  /** Its lengths go up to 2 to this power. */
  readonly doublings: number;
}

/** Short moves are tried far more often for the same work, and long ones that help are made longer anyway. */
const WEIGHT_BY_DOUBLINGS = new Map([
  [2, 1],
  [4, 1],
  [6, 1],
  [8, 0.5],
  [11, 0.25],
]);
const MOST_WEIGHT = 32;

/** Shares work among the moves toward one goal, with more for those that have lately helped. */
export class Moves {
  private readonly accounts: { readonly move: Move; cost: number; weight: number }[];

  constructor(controls: Controls) {
    this.accounts = [...WEIGHT_BY_DOUBLINGS].flatMap(([doublings, weight]) =>
      [...variationsFor(controls), undefined].map((draw) => ({
        move: { draw, doublings },
        cost: (1 << doublings) / weight / 2,
        weight: 1,
      })),
    );
  }

  /** Makes the move that is furthest behind its share. */
  makeNext(make: (move: Move) => { work: number; hasHelped: boolean }): void {
    const account = this.accounts.reduce((a, b) => (b.cost < a.cost ? b : a));
    const { move, weight } = account;
    const { work, hasHelped } = make(move);
    account.weight = hasHelped ? Math.min(MOST_WEIGHT, 3 * weight) : 1 + 0.98 * (weight - 1);
    if (!hasHelped) account.cost += work / weight / (WEIGHT_BY_DOUBLINGS.get(move.doublings) ?? 1);
  }
}
