import type { Scene } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { foodShapesOf, nestOf, pointersOf, wallsOf } from './board.js';
import { cameraOf } from './camera.js';
import { catOf, swallowOf } from './cast.js';
import { farewellOf, mealOf } from './effects.js';
import { hudOf } from './hud.js';
import { SKY, sceneryOf } from './scenery.js';

export function view(world: SeenWorld): Scene {
  const camera = cameraOf(world);
  const shapes = [
    ...sceneryOf(world, camera),
    ...wallsOf(world, camera),
    nestOf(world, camera),
    ...foodShapesOf(world, camera),
    ...catOf(world, camera),
    swallowOf(world, camera),
    ...farewellOf(world, camera),
    ...mealOf(world, camera),
    ...pointersOf(world, camera),
  ];
  return { width: camera.width, height: camera.height, background: SKY, shapes, hud: [hudOf(world)] };
}
