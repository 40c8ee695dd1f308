// Questions that the systems and the view share.
import { ENEMIES, LEVELS, SEA } from './data.js';
import type { SeenWorld } from './schema.js';

export function isInSea(x: number, y: number): boolean {
  return x >= 0 && x <= SEA.width && y >= 0 && y <= SEA.height;
}

export function countEnemies(world: SeenWorld, kind: number): number {
  return world.query(world[ENEMIES[kind].tag]).length;
}

export function outcomeOf({ state }: SeenWorld): string | undefined {
  if (state.lives <= 0) return 'lost';
  return state.level === LEVELS.length && state.kills >= LEVELS[state.level - 1].quota ? 'won' : undefined;
}
