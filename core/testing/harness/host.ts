import type { Variant } from '../traps/nudges.js';
import type { Traps } from '../traps/traps.js';
import type { TestCase } from './fault.js';

/** What the command adds to a check. */
export interface Host {
  /** Those that were set while the game's module loaded, in case it kept a function. */
  readonly traps?: Traps;
  readonly variants?: readonly Variant[];
  /** Whether a warning fails the check. */
  readonly isStrict?: boolean;
  /** Names of `sometimes` that must be reached, however the check is narrowed. */
  readonly required?: readonly string[];
  /** Runs to play first, and to search on from. They come on top of the budget. */
  readonly corpus?: readonly TestCase[];
  /** How much of the default budget to spend: 1 by default. */
  readonly budgetShare?: number;
  /** Whether an earlier search of this check audits the opening runs and traces the first ones, which is slow. */
  readonly isSequel?: boolean;
  /** How long to search, in place of the default budget. */
  readonly seconds?: number;
  /** How long one call of the game's code may take. */
  readonly timeoutSeconds?: number;
  /** Once this is true, the check ends with what it has. */
  readonly isInterrupted?: () => boolean;
  /** Memory for a watchdog: the count of calls of the game's code, and 1 while they are watched. */
  readonly calls?: Float64Array;
  /** The call at which an earlier try of this same check stalled or died, and how. It fails without being made. */
  readonly death?: { readonly call: number; readonly reason: string };
}
