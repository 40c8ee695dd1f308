import type { Game, Hints } from '../../game.js';
import type { Seed } from '../../random.js';
import type { ReadonlyWorld } from '../../world.js';
import type { OptionSet } from '../harness/fault.js';
import type { PropertyLists } from '../harness/settings.js';

/** What a search is asked. */
export interface Problem extends Pick<Hints, 'key' | 'period'> {
  readonly game: Game;
  readonly seed: Seed;
  readonly options: OptionSet;
  /** It stops at a broken `always` or `steps`, and notes a way to each `sometimes`. */
  readonly properties: PropertyLists;
  readonly goal?: (world: ReadonlyWorld) => unknown;
  /** With this the search is best-first, and otherwise breadth-first. */
  readonly estimate?: (world: ReadonlyWorld) => number;
  /** Whether to go on past the goal, and find the states that cannot reach it. */
  readonly isAll: boolean;
}

/** When a search gives up. */
export interface Limits {
  readonly states: number;
  readonly bytes: number;
  readonly lastTick: number;
  /** Asked about once a millisecond. */
  readonly isOver: (states: number, depth: number, bytes: number) => boolean;
}
