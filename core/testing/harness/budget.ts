import type { Engine } from '../../engine/engine.js';

/*
 * The kit reads no clock, so it budgets in units of work, which come out the same on every machine. A tick of a tiny
 * game is one unit. The other costs are rough, and matter only in that they keep a large game's check from running long.
 */

/** What a search spends by default. */
export const SEARCH_WORK = 3_000_000;
/** How many times that it may spend while a `sometimes` that must be reached is not. */
export const OVERTIME = 4;
/** And while it keeps getting nearer to a condition that has taken much work. */
export const GAINING_OVERTIME = 2;
export const SHRINK_WORK = 2_400_000;

const BYTES_PER_UNIT = 65_536;
const ENGINE_WORK = 400;

const calls = (count: number, { store }: Engine): number => (count * (16 + store.highestId)) / 1000;
const tick = (engine: Engine): number => 1 + calls(engine.game.systems.length, engine);
const copy = (engine: Engine): number => engine.byteLength / BYTES_PER_UNIT;
const hash = (entities: number): number => 0.5 + entities / 64;
/** Lists, grids and the like count as an entity for each so many bytes. */
const sizeOf = ({ store }: Engine): number => store.highestId + store.boxed.byteLength / 32;
const inspect = (engine: Engine): number => 2 + sizeOf(engine) / 2;

/** What each operation on a world costs. */
export const WORLD_COSTS = {
  tick,
  /** A snapshot or a restore. */
  copy,
  /** Reading it out as plain data. */
  inspect,
  hash: (engine: Engine): number => hash(sizeOf(engine)),
  property: (engine: Engine): number => calls(1, engine),
  bot: (engine: Engine): number => 3 * tick(engine),
  view: (engine: Engine): number => 8 * tick(engine),
  create: (engine: Engine): number => ENGINE_WORK + 8 * copy(engine),
  reset: (engine: Engine): number => 10 + copy(engine) + engine.store.highestId / 8,
  saveAndLoad: (engine: Engine): number => 4 * inspect(engine),
  /** A guess, before a game has been played, at comparing one tick system by system. */
  tracedTick: (engine: Engine): number => engine.game.systems.length * hash(engine.store.capacity / 4) + copy(engine),
} as const;

/** What the kit's own steps cost, for each item. */
export const ITEM_COSTS = {
  run: 30,
  /** A loop that is stopped early, while a stall is shrunk. */
  hastyStall: 20_000,
  stall: SHRINK_WORK / 2,
  refusedOptions: ENGINE_WORK,
  branchPoint: 1,
  signalValue: 1 / 6,
  editedHold: 1 / 8,
  /** One condition's report to the search, and reading at the end of a tick what one has reported. */
  report: 1 / 128,
  reportedCondition: 1 / 64,
  /** One try of a climb. */
  trial: 6,
  /** Adding one term to one sum, in the search for an exact one. */
  partialSum: 1 / 64,
  /** Making or comparing one value of a game's `data`. */
  dataValue: 1 / 256,
} as const;

/** Counts the work of one check. */
export class Budget {
  private total = 0;

  get spent(): number {
    return this.total;
  }

  charge(operation: keyof typeof WORLD_COSTS, engine: Engine, times = 1): void {
    this.total += times * WORLD_COSTS[operation](engine);
  }

  /** Does some work without counting it, and returns its result and its cost. */
  aside<Result>(work: () => Result): [Result, number] {
    const before = this.total;
    const result = work();
    const cost = this.total - before;
    this.total = before;
    return [result, cost];
  }

  chargeItems(item: keyof typeof ITEM_COSTS, count = 1): void {
    this.total += count * ITEM_COSTS[item];
  }
}
