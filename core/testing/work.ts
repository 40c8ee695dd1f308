import type { Engine } from '../engine.js';

/*
 * The kit reads no clock, so it budgets in units of work, which come out the same on every machine. A tick of a tiny
 * game is one unit. The other costs are rough, and matter only in that they keep a large game's check from running long.
 */

/** What a search spends by default. */
export const SEARCH_WORK = 3_000_000;
/** How many times that it may spend while a `sometimes` that must be reached is not. */
export const OVERTIME = 4;
export const SHRINK_WORK = 2_400_000;

export const GAUGE_WORK = 1 / 6;
export const RUN_WORK = 30;
export const RESET_WORK = 10;
export const ENGINE_WORK = 400;
/** In ticks of the same game. */
export const BOT_TICKS = 3;
export const VIEW_TICKS = 8;

const BYTES_PER_UNIT = 65_536;
export const VALUES_PER_UNIT = 256;

/** The cost of calling this many systems or properties on a world. */
export const callWork = (calls: number, entities: number): number => (calls * (16 + entities)) / 1000;

export const tickWork = ({ game, store }: Engine): number => 1 + callWork(game.systems.length, store.highestId);

export const hashWork = ({ store }: Engine, entities = store.highestId): number => 0.5 + entities / 64;

/** The cost of reading a world out as plain data. */
export const saveWork = ({ store }: Engine): number => 2 + store.highestId / 2;

/** The cost of a snapshot or a restore. */
export const copyWork = ({ store }: Engine): number => store.arena.bytes.length / BYTES_PER_UNIT;

/** A guess, before a game has been played, at the cost of comparing one tick system by system. */
export const closeLookWork = (engine: Engine): number =>
  engine.game.systems.length * hashWork(engine, engine.store.capacity / 4) + copyWork(engine);
