import { BANNER_TICKS, LEVELS } from '../data.js';
import type { ReadonlySea, Sea } from '../schema.js';
import { fillRoster } from './enemies.js';
import { restartHero, spawnHero } from './hero.js';

export function setup(world: Sea): void {
  world.state.lives = world.options.lives;
  spawnHero(world);
  startLevel(world, world.options.level);
}

export function passLevel(world: Sea): void {
  const { level, lives, kills } = world.state;
  if (kills >= LEVELS[level - 1].quota && lives > 0 && level < LEVELS.length) startLevel(world, level + 1);
}

export function outcome({ state }: ReadonlySea): string | undefined {
  if (state.lives <= 0) return 'lost';
  return state.level === LEVELS.length && state.kills >= LEVELS[state.level - 1].quota ? 'won' : undefined;
}

function startLevel(world: Sea, level: number): void {
  const { Hero, state, query, not, single, spawn, despawn } = world;
  state.level = level;
  state.kills = 0;
  for (const entity of query(not(Hero))) despawn(entity);
  restartHero(world, single(Hero));
  fillRoster(world);
  spawn({ Banner: {}, Lifetime: { ticksLeft: BANNER_TICKS } });
}
