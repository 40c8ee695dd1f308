// Questions about a world that the systems, the view and the bot share.
import type { Entity } from 'tickproof';
import type { SeenWorld } from './schema.js';

/** Whether she has neither won nor lost. */
export function isPlaying({ state }: SeenWorld): boolean {
  return state.wonAtTick === 0 && state.lostAtTick === 0;
}

export function foodsOf({ Energy, Pepita, query, not }: SeenWorld): readonly Entity[] {
  return query(Energy, not(Pepita));
}

function isWith({ Position, Pepita, single }: SeenWorld, other: Entity): boolean {
  const pepita = single(Pepita);
  return Position.x[pepita] === Position.x[other] && Position.y[pepita] === Position.y[other];
}

export function isOnNest(world: SeenWorld): boolean {
  return isWith(world, world.single(world.Nest));
}

export function isCaught(world: SeenWorld): boolean {
  return isWith(world, world.single(world.Silvestre));
}

export function isExhausted({ Energy, Pepita, single }: SeenWorld): boolean {
  return Energy.value[single(Pepita)] <= 0;
}

export function outcomeOf({ state, data, tick }: SeenWorld): 'won' | 'lost' | undefined {
  const endTick = state.wonAtTick || state.lostAtTick;
  if (endTick === 0 || tick < endTick + data.phase.farewellTicks) return undefined;
  return state.wonAtTick > 0 ? 'won' : 'lost';
}
