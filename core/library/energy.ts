import type { Entity, World } from '../world.js';
import type { Having } from './having.js';

/** What a creature has to spend, or what a food gives. */
export const Energy = { value: 'f64' } as const;

type Feeding = World<Having<{ Energy: typeof Energy }>>;

/** Gives the eater the food's `Energy` and despawns the food. Returns false if another eater already took it. */
export function consume({ Energy, exists, despawn }: Feeding, eater: Entity, food: Entity): boolean {
  if (!exists(food)) return false;
  Energy.value[eater] += Energy.value[food];
  despawn(food);
  return true;
}
