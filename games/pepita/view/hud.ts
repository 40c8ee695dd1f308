import { findAt } from 'tickproof';
import { NO_WAY } from '../board/terrain.js';
import { ENERGY_PER_CELL, NEW_FOOD, TICKS_PER_SECOND } from '../data.js';
import { foodsOf, isCaught, isExhausted, isOnNest } from '../lookups.js';
import type { SeenWorld } from '../schema.js';

/** One segment for each flight that she has left, which at the start is all of them. */
const GAUGE_SEGMENTS = 12;

export function hudOf(world: SeenWorld): string {
  const { Energy, Pepita, single, options, data } = world;
  const energy = Energy.value[single(Pepita)];
  const flights = Math.max(0, Math.ceil(energy / ENERGY_PER_CELL));
  const segments = '■'.repeat(Math.min(flights, GAUGE_SEGMENTS)).padEnd(GAUGE_SEGMENTS, '·');
  const gauge = `Energy ${String(energy).padStart(3)} ${segments}${flights > GAUGE_SEGMENTS ? '+' : ' '}`;
  return [`Phase ${options.phase}`, ...(data.phase.hasEffort ? [gauge] : []), newsOf(world)].join('  ');
}

function newsOf(world: SeenWorld): string {
  const { Position, Pepita, single, state, data, tick } = world;
  if (state.wonAtTick > 0) return 'Home at last!';
  if (isExhausted(world)) return 'Out of energy';
  const { hasStakes, hasEffort } = data.phase;
  if (isCaught(world)) return hasStakes ? 'Caught by Silvestre!' : 'Silvestre is harmless until phase 3';
  if (isOnNest(world)) return 'The nest wins only from phase 3';
  const pepita = single(Pepita);
  const foods = foodsOf(world);
  if (findAt(world, foods, Position.x[pepita], Position.y[pepita])) return 'Food here: eat it';
  if (!hasStakes) return `Practice, with no win: ${hasEffort ? 'eat to keep flying' : 'fly anywhere'}`;
  const cells = data.terrain.cellsToNest[Position.x[pepita] + Position.y[pepita] * data.board.width];
  const goal = cells === NO_WAY ? 'Nest cut off' : `Nest ${cells} away`;
  if (!data.phase.hasForaging || foods.length >= NEW_FOOD.most) return goal;
  const seconds = Math.ceil((NEW_FOOD.periodTicks - (tick % NEW_FOOD.periodTicks)) / TICKS_PER_SECOND);
  return `${goal}  Food in ${seconds} s`;
}
