// A search through Pepita's near future, for the bot. It knows the rules, but not where food will appear.
import type { Entity } from 'tickproof';
import { isOnBoard, isPerch, NO_WAY } from '../board/terrain.js';
import { DIRECTIONS, DROP_TICKS, ENERGY_PER_CELL } from '../data.js';
import { foodsOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';

type Data = SeenWorld['data'];
export type Direction = (typeof DIRECTIONS)[number];

/** The ticks from one flight to the next: five flights a second, or as fast as one key can be pressed. */
export const PACE = { calm: 12, hurried: 2 } as const;
/** Keeps calm flights off the ticks of drops, where a climb would not show. */
const BEAT_OFFSET = 6;

interface Meal {
  readonly cell: number;
  readonly earlier: Meal | undefined;
}

/** Where a line of play leaves her. */
interface Prospect {
  cell: number;
  energy: number;
  meals: Meal | undefined;
  /** The flight in the coming tick that leads here, if any. */
  readonly first: Direction | undefined;
  /** Whether she can act on her next beat. After any pause, she starts again on a calm one. */
  readonly isAlert: boolean;
}

interface Plans {
  /** The soonest way to the nest, or the most promising way if the search was cut short. */
  readonly home?: Prospect;
  /** Failing that, the best place to wait, which may be where she is. */
  readonly rest?: Prospect;
  /** And the best place to wait after eating something. */
  readonly restAfterMeal?: Prospect;
}

/** Bounds the work of one search. It is reached only on large maps. */
const MOST_PROSPECTS = 12_000;
/** Climbing first keeps her away from Silvestre among ways that are equally good. */
export const FLIGHTS: readonly Direction[] = [DIRECTIONS[2], DIRECTIONS[1], DIRECTIONS[0], DIRECTIONS[3]];
const ONLY_WAITING = [undefined];
const CHOICES = [...ONLY_WAITING, ...FLIGHTS];

/** The first tick from this one on at which she acts, at a pace. */
export function beatFrom(tick: number, paceTicks: number): number {
  return BEAT_OFFSET + Math.ceil((tick - BEAT_OFFSET) / paceTicks) * paceTicks;
}

/** The cell that a flight leads to, or `NO_WAY` if it is blocked or fatal. */
export function cellAfter({ board, terrain }: Data, cell: number, flight: Direction): number {
  const x = (cell % board.width) + flight.x;
  const y = Math.floor(cell / board.width) + flight.y;
  const to = x + y * board.width;
  return isOnBoard(board, x, y) && terrain.cellsToNest[to] !== NO_WAY ? to : NO_WAY;
}

function worthOf({ terrain }: Data, { cell, energy }: Prospect): number {
  return energy - ENERGY_PER_CELL * terrain.cellsToNest[cell];
}

function better(data: Data, best: Prospect | undefined, other: Prospect): Prospect {
  return best && worthOf(data, best) >= worthOf(data, other) ? best : other;
}

function isHome({ terrain, phase }: Data, { cell, energy }: Prospect): boolean {
  return terrain.cellsToNest[cell] === 0 && (phase.hasStakes || energy > 0);
}

function feed(prospect: Prospect, foodAt: Float64Array): void {
  const { cell, meals } = prospect;
  if (foodAt[cell] === 0) return;
  for (let meal = meals; meal; meal = meal.earlier) if (meal.cell === cell) return;
  prospect.energy += foodAt[cell];
  prospect.meals = { cell, earlier: meals };
}

/**
 * Searches beat by beat. A cell is visited again at the same point in the cycle of gravity only with more energy,
 * which keeps the search small and makes the first way home the soonest.
 */
export function plan(world: SeenWorld, paceTicks: number): Plans {
  const { Position, Energy, Pepita, single, data } = world;
  const { width, height } = data.board;
  const cellOf = (entity: Entity): number => Position.x[entity] + Position.y[entity] * width;
  const foodAt = new Float64Array(width * height);
  for (const food of foodsOf(world)) foodAt[cellOf(food)] = Energy.value[food];
  const pepita = single(Pepita);
  const firstTick = world.tick + 1;
  const isAlert = beatFrom(firstTick, paceTicks) === firstTick;
  const mostEnergy = new Map<number, number>();
  let layer: Prospect[] = [
    { cell: cellOf(pepita), energy: Energy.value[pepita], meals: undefined, first: undefined, isAlert },
  ];
  let rest: Prospect | undefined;
  let restAfterMeal: Prospect | undefined;

  for (let tick = firstTick, count = 0; layer.length > 0; count += layer.length) {
    if (count > MOST_PROSPECTS) return { home: layer.reduce((best, other) => better(data, best, other)) };
    const nextTick = beatFrom(tick + 1, paceTicks);
    const hasDrop = Math.ceil(tick / DROP_TICKS) * DROP_TICKS < nextTick;
    const isCalmNext = beatFrom(nextTick, PACE.calm) === nextTick;
    const next: Prospect[] = [];
    for (const from of layer) {
      for (const flight of from.isAlert ? CHOICES : ONLY_WAITING) {
        const to: Prospect = {
          cell: flight ? cellAfter(data, from.cell, flight) : from.cell,
          energy: flight ? from.energy - ENERGY_PER_CELL : from.energy,
          meals: from.meals,
          first: tick === firstTick ? flight : from.first,
          isAlert: isCalmNext || flight !== undefined,
        };
        if (to.cell === NO_WAY) continue;
        if (from.isAlert) feed(to, foodAt);
        if (hasDrop && to.energy > 0 && !isHome(data, to) && !isPerch(data, to.cell)) {
          to.cell -= width;
          if (data.phase.hasForaging) feed(to, foodAt);
        }
        if (isHome(data, to)) return { home: to };
        const situation = (2 * to.cell + Number(to.isAlert)) * DROP_TICKS + (nextTick % DROP_TICKS);
        if (data.terrain.cellsToNest[to.cell] === NO_WAY || to.energy <= (mostEnergy.get(situation) ?? 0)) continue;
        mostEnergy.set(situation, to.energy);
        next.push(to);
        if (!isPerch(data, to.cell)) continue;
        rest = better(data, rest, to);
        if (to.meals) restAfterMeal = better(data, restAfterMeal, to);
      }
    }
    layer = next;
    tick = nextTick;
  }
  return { rest, restAfterMeal };
}
