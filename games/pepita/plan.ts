// A search through Pepita's near future, for the bot. It knows the rules, but not where food will appear.
import { DIRECTIONS, DROP_TICKS, ENERGY_PER_CELL } from './data.js';
import type { SeenWorld } from './schema.js';
import { foodsOf } from './situation.js';
import { isOnBoard, NO_WAY } from './terrain.js';

export type Direction = (typeof DIRECTIONS)[number];

/** She acts only on beats: the ticks that leave `offset` when divided by `periodTicks`. */
export interface Pace {
  readonly periodTicks: number;
  readonly offset: number;
}

interface Meal {
  readonly cell: number;
  readonly earlier: Meal | undefined;
}

/** Where a line of play leaves her. */
export interface Prospect {
  readonly cell: number;
  readonly energy: number;
  readonly meals: Meal | undefined;
  /** The flight in the coming tick that leads here, if any. */
  readonly first: Direction | undefined;
}

export interface Plans {
  /** The soonest way to the nest. */
  readonly home?: Prospect;
  /** Failing that, the best place to wait, which may be where she is. */
  readonly rest?: Prospect;
  /** And the best place to wait after eating something. */
  readonly restAfterMeal?: Prospect;
}

/** Bounds the work of one search. It is reached only on large maps with food to spare. */
const MOST_PROSPECTS = 12_000;
/** Climbing first keeps her away from Silvestre among ways that are equally good. */
export const FLIGHTS: readonly Direction[] = [DIRECTIONS[2], DIRECTIONS[1], DIRECTIONS[0], DIRECTIONS[3]];
const CHOICES = [undefined, ...FLIGHTS];

export function isBeat({ periodTicks, offset }: Pace, tick: number): boolean {
  return tick % periodTicks === offset;
}

export function isPerch({ board, terrain }: SeenWorld['data'], cell: number): boolean {
  return cell < board.width || terrain.isWall[cell - board.width] === 1;
}

/** The cell that a flight leads to, or `NO_WAY` if it is blocked or fatal. */
export function cellAfter({ board, terrain }: SeenWorld['data'], cell: number, flight: Direction): number {
  const x = (cell % board.width) + flight.x;
  const y = Math.floor(cell / board.width) + flight.y;
  const to = x + y * board.width;
  return isOnBoard(board, x, y) && terrain.cellsToNest[to] !== NO_WAY ? to : NO_WAY;
}

function hasEaten(meals: Meal | undefined, cell: number): boolean {
  for (let meal = meals; meal; meal = meal.earlier) if (meal.cell === cell) return true;
  return false;
}

/**
 * Searches beat by beat. A cell is visited again at the same point in the cycle of gravity only with more energy,
 * which keeps the search small and makes the first way home the soonest.
 */
export function plan(world: SeenWorld, pace: Pace): Plans {
  const { Position, Energy, Pepita, single, data } = world;
  const { board, phase } = data;
  const { cellsToNest } = data.terrain;
  const pepita = single(Pepita);
  const foodAt = new Map<number, number>();
  for (const food of foodsOf(world)) foodAt.set(Position.x[food] + Position.y[food] * board.width, Energy.value[food]);

  const arrive = (
    from: Prospect,
    cell: number,
    cost: number,
    mayEat: boolean,
    first: Direction | undefined,
  ): Prospect => {
    const food = mayEat ? foodAt.get(cell) : undefined;
    if (food === undefined || hasEaten(from.meals, cell)) {
      return { cell, energy: from.energy - cost, meals: from.meals, first };
    }
    return { cell, energy: from.energy - cost + food, meals: { cell, earlier: from.meals }, first };
  };
  const isHome = ({ cell, energy }: Prospect): boolean => cellsToNest[cell] === 0 && (phase.hasStakes || energy > 0);
  const worth = ({ cell, energy }: Prospect): number => energy - ENERGY_PER_CELL * cellsToNest[cell];
  const better = (best: Prospect | undefined, other: Prospect): Prospect =>
    best && worth(best) >= worth(other) ? best : other;

  const mostEnergy = new Map<number, number>();
  const start = Position.x[pepita] + Position.y[pepita] * board.width;
  let layer: Prospect[] = [{ cell: start, energy: Energy.value[pepita], meals: undefined, first: undefined }];
  let rest: Prospect | undefined;
  let restAfterMeal: Prospect | undefined;

  for (let tick = world.tick + 1, count = 0; layer.length > 0; count += layer.length) {
    if (count > MOST_PROSPECTS) return { home: layer.reduce(better) };
    const nextTick = tick + pace.periodTicks - ((tick + pace.periodTicks - pace.offset) % pace.periodTicks);
    const hasDrop = Math.ceil(tick / DROP_TICKS) * DROP_TICKS < nextTick;
    const mayAct = isBeat(pace, tick);
    const next: Prospect[] = [];
    for (const from of layer) {
      for (const flight of CHOICES) {
        const cell = flight === undefined ? from.cell : mayAct ? cellAfter(data, from.cell, flight) : NO_WAY;
        if (cell === NO_WAY) continue;
        const first = tick === world.tick + 1 ? flight : from.first;
        let to = arrive(from, cell, flight ? ENERGY_PER_CELL : 0, mayAct, first);
        if (isHome(to)) return { home: to };
        if (to.energy <= 0) continue;
        if (hasDrop && !isPerch(data, cell)) {
          to = arrive(to, cell - board.width, 0, phase.hasForaging, first);
          if (cellsToNest[to.cell] === NO_WAY) continue;
          if (isHome(to)) return { home: to };
        }
        const key = to.cell * DROP_TICKS + (nextTick % DROP_TICKS);
        if (to.energy <= (mostEnergy.get(key) ?? 0)) continue;
        mostEnergy.set(key, to.energy);
        next.push(to);
        if (!isPerch(data, to.cell)) continue;
        rest = better(rest, to);
        if (to.meals) restAfterMeal = better(restAfterMeal, to);
      }
    }
    layer = next;
    tick = nextTick;
  }
  return { rest, restAfterMeal };
}
