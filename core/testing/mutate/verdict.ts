import type { Seed } from '../../random.js';
import type { OptionSet } from '../harness/fault.js';

/** A run in which a mutant differs from the game. */
export interface DifferingRun {
  readonly seed: Seed;
  /** Those that are not at their defaults. */
  readonly options: OptionSet;
  readonly tick: number;
  /** The lines of an input script. */
  readonly script: readonly string[];
}

/** What became of a mutant. The reason is what failed, or else what differs. */
export type Verdict =
  | { readonly status: 'caught'; readonly reason: string }
  | { readonly status: 'missed'; readonly reason: string; readonly run: DifferingRun }
  | { readonly status: 'quiet'; readonly reason: string };
