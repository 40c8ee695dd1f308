import { ENERGY_PER_CELL } from './data.js';
import type { SeenWorld } from './schema.js';

/** Finer bands spread a search over too many situations, and it finds wins later. */
const FLIGHTS_PER_BAND = 6;

/** Her cell, and roughly how far she can still fly. Every lost game is the same situation. */
export function explore({ Position, Energy, Pepita, single, state }: SeenWorld): string {
  if (state.lostAtTick > 0) return 'lost';
  const pepita = single(Pepita);
  const band = Math.ceil(Energy.value[pepita] / (FLIGHTS_PER_BAND * ENERGY_PER_CELL));
  return `${Position.x[pepita]} ${Position.y[pepita]} ${band}`;
}
