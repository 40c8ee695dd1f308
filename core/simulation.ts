import type { Game } from './game.js';
import type { Seed } from './random.js';
import type { Schema } from './schema.js';
import type { Inspection, Move, Options, ReadonlyWorld } from './world.js';

/** A simulation's whole state, in memory. It fits any simulation of the same game and options. */
export interface Snapshot {
  readonly tick: number;
  /** About how much memory it takes. */
  readonly byteLength: number;
}

/** One run of a game. */
export interface Simulation<S extends Schema = Schema> {
  readonly game: Game<S>;
  readonly seed: Seed;
  /** Every option, with defaults filled in. */
  readonly options: Options<S>;
  readonly players: number;
  /** How many steps are done. */
  readonly tick: number;
  /** Undefined until the game ends. After that, `step` does nothing. */
  readonly outcome: string | undefined;
  readonly world: ReadonlyWorld<S>;
  /** Runs one tick, given a list of held actions and axis settings for each player. */
  step(...input: (Move<S> | undefined)[]): void;
  inspect(): Inspection<S>;
  /** 16 hexadecimal digits that sum up the logical state. */
  hash(): string;
  /** Captures everything. Given an earlier snapshot, overwrites and returns that one. */
  snapshot(reuse?: Snapshot): Snapshot;
  restore(snapshot: Snapshot): void;
  /** Starts again from tick 0, in the same memory. The seed stays unless another is given. */
  reset(seed?: Seed): void;
  /** Calls the listener after each step, restore and reset. Returns the way to stop. */
  subscribe(listener: (world: ReadonlyWorld<S>) => void): () => void;
}

/** What fixes a run besides its game and input. */
export interface SimulationSettings<S extends Schema = Schema> {
  /** 1 by default. */
  readonly seed?: Seed;
  readonly options?: Partial<Options<S>>;
}
