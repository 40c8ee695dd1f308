import { type Action, findAt } from 'tickproof';
import { isPerch, NO_WAY } from '../board/terrain.js';
import { DROP_TICKS, NEW_FOOD } from '../data.js';
import { foodsOf, isPlaying } from '../lookups.js';
import type { SeenWorld, schema } from '../schema.js';
import { beatFrom, cellAfter, type Direction, FLIGHTS, PACE, plan } from './plan.js';

type Actions = readonly Action<typeof schema>[];

const NOTHING: Actions = [];

/** Flies home by the soonest way that her energy allows, and waits on a perch for food when there is none. */
export function seeker(world: SeenWorld): Actions {
  const { Position, Pepita, LastMove, single, data, state } = world;
  const pepita = single(Pepita);
  const mayBeHurrying =
    data.phase.hasEffort && state.flights > 0 && world.tick + 1 === LastMove.tick[pepita] + PACE.hurried;
  if (!(isCalmBeat(world) || mayBeHurrying) || !isPlaying(world)) return NOTHING;

  const [x, y] = [Position.x[pepita], Position.y[pepita]];
  const cell = x + y * data.board.width;
  if (data.terrain.cellsToNest[cell] === NO_WAY) return NOTHING;
  const flight = data.phase.hasEffort ? chooseFlight(world, cell) : straightHome(world, cell);
  const actions: Actions = flight ? [flight.action] : NOTHING;
  if (data.phase.hasForaging) return actions;
  return findAt(world, foodsOf(world), x + (flight?.x ?? 0), y + (flight?.y ?? 0)) ? [...actions, 'eat'] : actions;
}

function isCalmBeat({ tick }: SeenWorld): boolean {
  return beatFrom(tick + 1, PACE.calm) === tick + 1;
}

/** A plan sets off within one cycle of gravity. After that, only a move or new food is worth another search. */
function hasNews({ LastMove, Pepita, single, tick }: SeenWorld): boolean {
  return Math.min(tick - LastMove.tick[single(Pepita)], tick % NEW_FOOD.periodTicks) <= DROP_TICKS + PACE.calm;
}

function chooseFlight(world: SeenWorld, cell: number): Direction | undefined {
  const { hasForaging } = world.data.phase;
  const isFoodComing = hasForaging && foodsOf(world).length < NEW_FOOD.most;
  const canWait = isFoodComing && isPerch(world.data, cell);
  if (canWait && !hasNews(world)) return undefined;

  const { home, rest, restAfterMeal } = plan(world, PACE.calm);
  if (home) return home.first;
  if (canWait) return rest?.first;
  // The faster she flies, the less height she has to win back from gravity.
  const dash = plan(world, PACE.hurried).home;
  if (dash) return dash.first;
  if (isFoodComing && rest) return rest.first;
  // Nothing new grows until something is eaten, so even a meal that costs more than it gives is worth having.
  if (hasForaging && restAfterMeal) return restAfterMeal.first;
  // All is lost. Trying anyway ends the game, where waiting would not.
  return isCalmBeat(world) ? straightHome(world, cell) : undefined;
}

function straightHome({ data }: SeenWorld, cell: number): Direction | undefined {
  const { cellsToNest } = data.terrain;
  return FLIGHTS.find((flight) => {
    const to = cellAfter(data, cell, flight);
    return to !== NO_WAY && cellsToNest[to] < cellsToNest[cell];
  });
}
