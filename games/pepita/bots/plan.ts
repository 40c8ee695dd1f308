// A search through Pepita's near future, for the bot. It knows the rules, but not where food will appear.
import { isOnBoard, isPerch, NO_WAY } from '../board/terrain.js';
import { DIRECTIONS, DROP_TICKS, ENERGY_PER_CELL } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { FoodMap, type Meal } from './food-map.js';

type Data = SeenWorld['data'];
export type Direction = (typeof DIRECTIONS)[number];

/** The ticks from one flight to the next: five flights a second, or as fast as one key can be pressed. */
export const PACE = { calm: 12, hurried: 2 } as const;
/** Keeps calm flights off the ticks of drops, where a climb would not show. */
const BEAT_OFFSET = 6;

/** Where a line of play leaves her. */
interface Prospect {
  readonly cell: number;
  readonly energy: number;
  readonly meals: Meal | undefined;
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
const CHOICES = [undefined, ...FLIGHTS];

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

function isHome({ terrain, phase }: Data, cell: number, energy: number): boolean {
  return terrain.cellsToNest[cell] === 0 && (phase.hasStakes || energy > 0);
}

/**
 * Searches beat by beat. A cell is visited again at the same point in the cycle of gravity only with more energy,
 * which keeps the search small and makes the first way home the soonest.
 */
export function plan(world: SeenWorld, paceTicks: number): Plans {
  const { Position, Energy, Pepita, single, data } = world;
  const { width, height } = data.board;
  const { cellsToNest } = data.terrain;
  const foods = new FoodMap(world);
  const pepita = single(Pepita);
  const firstTick = world.tick + 1;
  // A cell gets a row of `mostEnergy` when it is first reached, with two places for each beat of the cycle.
  const rowLength = (2 * DROP_TICKS) / paceTicks;
  const rowOf = new Int32Array(width * height);
  const mostEnergy = [0];
  let layer: Prospect[] = [
    {
      // Positions are floats. As an integer, the cell spares every step below a float's remainder.
      cell: (Position.x[pepita] + Position.y[pepita] * width) | 0,
      energy: Energy.value[pepita],
      meals: undefined,
      first: undefined,
      isAlert: beatFrom(firstTick, paceTicks) === firstTick,
    },
  ];
  let rest: Prospect | undefined;
  let restAfterMeal: Prospect | undefined;

  for (let tick = firstTick, count = 0; layer.length > 0; count += layer.length) {
    if (count > MOST_PROSPECTS) return { home: layer.reduce((best, other) => better(data, best, other)) };
    const nextTick = beatFrom(tick + 1, paceTicks);
    const hasDrop = Math.ceil(tick / DROP_TICKS) * DROP_TICKS < nextTick;
    const isCalmNext = beatFrom(nextTick, PACE.calm) === nextTick;
    const beat = Math.floor((nextTick % DROP_TICKS) / paceTicks);
    const next: Prospect[] = [];
    for (let i = 0; i < layer.length; i++) {
      const from = layer[i];
      for (let choice = 0; choice < (from.isAlert ? CHOICES.length : 1); choice++) {
        const flight = CHOICES[choice];
        let cell = flight ? cellAfter(data, from.cell, flight) : from.cell;
        if (cell === NO_WAY) continue;
        const flownTo = cell;
        const eatenInFlight = from.isAlert ? foods.energyAt(cell, from.meals) : 0;
        let eatenInDrop = 0;
        let energy = (flight ? from.energy - ENERGY_PER_CELL : from.energy) + eatenInFlight;
        if (hasDrop && energy > 0 && !isHome(data, cell, energy) && !isPerch(data, cell)) {
          cell -= width;
          if (data.phase.hasForaging) eatenInDrop = foods.energyAt(cell, from.meals);
          energy += eatenInDrop;
        }
        if (cellsToNest[cell] === NO_WAY) continue;
        if (rowOf[cell] === 0) {
          rowOf[cell] = mostEnergy.length;
          for (let place = 0; place < rowLength; place++) mostEnergy.push(0);
        }
        const isAlert = isCalmNext || flight !== undefined;
        const situation = rowOf[cell] + 2 * beat + (isAlert ? 1 : 0);
        const hasArrived = isHome(data, cell, energy);
        // Most choices end here, so nothing is made for them before.
        if (!hasArrived && energy <= mostEnergy[situation]) continue;
        mostEnergy[situation] = energy;

        let { meals } = from;
        if (eatenInFlight !== 0) meals = foods.eat(flownTo, meals);
        if (eatenInDrop !== 0) meals = foods.eat(cell, meals);
        const to: Prospect = { cell, energy, meals, first: tick === firstTick ? flight : from.first, isAlert };
        if (hasArrived) return { home: to };
        next.push(to);
        if (!isPerch(data, cell)) continue;
        rest = better(data, rest, to);
        if (meals) restAfterMeal = better(data, restAfterMeal, to);
      }
    }
    layer = next;
    tick = nextTick;
  }
  return { rest, restAfterMeal };
}
