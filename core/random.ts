import { InputError, quote } from './errors.js';
import { LIMITS } from './limits.js';

/** A number or a text. `42` and `'42'` are the same seed. */
export type Seed = number | string;

/** Seeded random numbers. */
export interface Random {
  /** From 0 up to but not including 1. */
  readonly float: () => number;
  /** A whole number from `min` to `max`, both included. */
  readonly int: (min: number, max: number) => number;
  /** True with this probability. */
  readonly chance: (probability: number) => boolean;
  /** One item of a list that is not empty. */
  readonly pick: <Item>(list: readonly Item[]) => Item;
  /** A copy of a list, in an order of which each is equally likely. */
  readonly shuffle: <Item>(list: readonly Item[]) => Item[];
}

/** A seed's one spelling: a number if it reads as a whole number, otherwise text. */
export function normalizeSeed(seed: unknown): Seed {
  const text = String(seed);
  if (!(typeof seed === 'string' || Number.isFinite(seed)) || text === '' || text.length > LIMITS.seedLength) {
    throw new InputError(`a seed is a number or a text of 1 to ${LIMITS.seedLength} characters, not ${quote(seed)}`);
  }
  const number = Number(text);
  return Number.isSafeInteger(number) && String(number) === text ? number : text;
}
