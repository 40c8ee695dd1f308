import type { Scene } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { drawDrops, drawEnemies, drawHero, drawShots } from './actors.js';
import { drawBanner } from './banner.js';
import { hudOf } from './hud.js';
import { backdrop, DEEP_WATER, floor } from './scenery.js';
import { drawSplashes } from './splashes.js';
import { HEIGHT, WIDTH } from './stage.js';

export function view(world: SeenWorld): Scene {
  return {
    width: WIDTH,
    height: HEIGHT,
    background: DEEP_WATER,
    shapes: [
      ...backdrop(world.tick),
      ...drawDrops(world),
      ...floor(world.tick),
      ...drawEnemies(world),
      ...(world.state.lives > 0 ? drawHero(world) : []),
      ...drawShots(world),
      ...drawSplashes(world),
      ...drawBanner(world),
    ],
    hud: [hudOf(world)],
  };
}
