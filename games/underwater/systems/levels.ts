import { BANNER_TICKS, LEVELS } from '../data.js';
import type { GameWorld } from '../schema.js';
import { fillRoster } from './enemies.js';
import { restartHero, spawnHero } from './hero.js';

export function setup(world: GameWorld): void {
  world.state.lives = world.options.lives;
  spawnHero(world);
  startLevel(world, world.options.level);
}

export function passLevel(world: GameWorld): void {
  const { level, lives, kills } = world.state;
  if (kills >= LEVELS[level - 1].quota && lives > 0 && level < LEVELS.length) startLevel(world, level + 1);
}

function startLevel(world: GameWorld, level: number): void {
  const { Hero, state, query, not, single, spawn, despawn } = world;
  state.level = level;
  state.kills = 0;
  for (const entity of query(not(Hero))) despawn(entity);
  restartHero(world, single(Hero));
  fillRoster(world);
  spawn({ Banner: {}, Lifetime: { ticksLeft: BANNER_TICKS } });
}
