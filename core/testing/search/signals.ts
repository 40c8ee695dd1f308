import type { Engine } from '../../engine/engine.js';
import type { BoxedColumn } from '../../storage/boxed-column.js';
import { CellGrid } from '../../storage/cell-grid.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { Archive, Dimension } from './archive.js';

/** Tells the archive which situations a run comes into. */
export interface Signal {
  /** Called after each tick, and with `isMoving` false at a run's start, which is no visit. */
  look(isMoving: boolean): void;
}

/** Staying alive is progress too: each span of this many ticks is a situation. */
const AGE_TICKS = 256;
/** A number with more values than this is read half as finely, so a timer or a score cannot flood the archive. */
const MOST_READINGS = 192;
const FINEST_STEP = 1 / 64;
/** A number that changes in more of the ticks than this is a clock. */
const CLOCK_RATE = 0.9;
const RATE_TICKS = 2048;
/** The most cells or characters that are read in each tick. */
const LARGEST_READ = 512;
/** How many entities are followed of those that, after setup, are alone in having some component. */
const MOST_SINGLETONS = 4;

/** The author knows best, so `explore` gets about two thirds of the branches. */
const EXPLORE_WEIGHT = 48;
/** Beside `explore`, the guessed signals are read in one run of this many, since they cost more than a tick does. */
const RUNS_PER_GUESSING = 3;

/** Visits a situation when the key differs from the last one. */
function follow(archive: Archive, weight: number, keyNow: () => number | string): Signal {
  const dimension = archive.addDimension(weight);
  let last: number | string | undefined;
  return {
    look: (isMoving) => {
      const key = keyNow();
      if (isMoving && key !== last) archive.visit(dimension, key);
      last = key;
    },
  };
}

/** A value that is no number, as one: a list's length, the filled cells of a small grid, or a digest of a text. */
function readingOf({ values, item }: BoxedColumn, entity: number): number {
  const value = values[entity];
  if (Array.isArray(value)) return value.length;
  let reading = 0;
  if (value instanceof CellGrid) {
    const { cells } = value;
    for (let i = 0; i < cells.length && cells.length <= LARGEST_READ; i++) if (cells[i] !== item.start) reading++;
    return reading;
  }
  const text = String(value);
  for (let i = 0; i < text.length && i < LARGEST_READ; i++) reading = (31 * reading + text.charCodeAt(i)) & 0xffff;
  return reading;
}

export function signalsFor(instrumented: InstrumentedGame, engine: Engine, archive: Archive): Signal[] {
  const age = follow(archive, 1, () => Math.floor(engine.tick / AGE_TICKS));
  const guessed = guessSignals(instrumented, engine, archive);
  if (!instrumented.game.explore) return [age, ...guessed];
  return [age, follow(archive, EXPLORE_WEIGHT, () => instrumented.explore(engine)), inSomeRuns(guessed)];
}

function inSomeRuns(signals: readonly Signal[]): Signal {
  let runs = 0;
  return {
    look: (isMoving) => {
      if (!isMoving) runs++;
      if (runs % RUNS_PER_GUESSING === 0) for (const signal of signals) signal.look(isMoving);
    },
  };
}

/** The signals that need no help from the game's author. */
function guessSignals(instrumented: InstrumentedGame, engine: Engine, archive: Archive): Signal[] {
  const { store, state } = engine;
  const entries = [
    ...state.numberNames.map((name) => () => state.members[name] as number),
    ...[...state.boxed.values()].map((column) => () => readingOf(column, 0)),
  ];
  // A game may keep its progress in entities instead: in how many there are, or in the values of a player's.
  const owners = store.arena.components.map((component) => store.ownersOf(component));
  const counts = owners.map((set) => () => set.peek(store.turn).length);
  const singles = owners.map((set) => set.peek(store.turn)).filter(({ length }) => length === 1);
  const singletons = [...new Set([...singles.flat(), 1])].slice(0, MOST_SINGLETONS);
  const fieldsOf = (entity: number): (() => number)[] =>
    store.arena.components
      .filter(({ mask, bit }) => mask[entity] & bit)
      .flatMap(({ fields, boxed }) => [
        ...fields.map(
          ({ column }) =>
            () =>
              Math.floor(column[entity]),
        ),
        ...boxed.map(
          ({ column }) =>
            () =>
              readingOf(column, entity),
        ),
      ]);
  return [
    new ValueSignal(instrumented, archive, entries, 8),
    new ValueSignal(instrumented, archive, counts, 2),
    ...singletons.map((entity) => new ValueSignal(instrumented, archive, fieldsOf(entity), 4 / singletons.length)),
  ];
}

interface TrackedValue {
  readonly read: () => number;
  readonly dimension: Dimension;
  step: number;
  reading: number;
  changes: number;
  isClock: boolean;
}

/** Numbers whose every new value is a situation, as is every new combination of those that are not clocks. */
class ValueSignal implements Signal {
  private readonly values: readonly TrackedValue[];
  private readonly combined: Dimension;
  private ticks = 0;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly archive: Archive,
    reads: readonly (() => number)[],
    weight: number,
  ) {
    const isMinor = instrumented.game.explore !== undefined;
    this.values = reads.map((read) => {
      const dimension = archive.addDimension(weight / reads.length, isMinor);
      return { read, dimension, step: FINEST_STEP, reading: 0, changes: 0, isClock: false };
    });
    this.combined = archive.addDimension(weight / 2, isMinor);
  }

  look(isMoving: boolean): void {
    this.instrumented.budget.chargeItems('signalValue', this.values.length);
    let hasChanged = false;
    for (const value of this.values) {
      const reading = Math.floor(value.read() / value.step) || 0;
      if (reading === value.reading) continue;
      value.reading = reading;
      if (!isMoving) continue;
      value.changes++;
      hasChanged ||= !value.isClock;
      this.archive.visit(value.dimension, reading);
      if (value.dimension.known.size > MOST_READINGS) this.coarsen(value);
    }
    if (hasChanged && this.values.length > 1) this.archive.visit(this.combined, this.combination());
    if (isMoving && ++this.ticks === RATE_TICKS) {
      for (const value of this.values) if (value.changes > CLOCK_RATE * RATE_TICKS) this.markClock(value);
    }
  }

  private combination(): number {
    let key = 0;
    for (const { reading, isClock } of this.values) {
      if (!isClock) key = Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) + (reading | 0);
    }
    return key & 0x3fff_ffff;
  }

  private coarsen(value: TrackedValue): void {
    while (value.dimension.known.size > MOST_READINGS) {
      value.step *= 2;
      value.reading = Math.floor(value.reading / 2);
      this.archive.regroup(value.dimension, (key) => Math.floor(key / 2));
    }
    if (!value.isClock) this.archive.regroup(this.combined, () => undefined);
  }

  private markClock(value: TrackedValue): void {
    value.isClock = true;
    this.archive.regroup(this.combined, () => undefined);
  }
}
