import type { Scene } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { drawFoods, drawNest, drawPointers, drawWalls } from './board.js';
import { cameraOf } from './camera.js';
import { drawCat, drawSwallow } from './cast.js';
import { drawFarewell, drawMeal } from './effects.js';
import { hudOf } from './hud.js';
import { drawScenery, SKY } from './scenery.js';

export function view(world: SeenWorld): Scene {
  const camera = cameraOf(world);
  const shapes = [
    ...drawScenery(world, camera),
    ...drawWalls(world, camera),
    drawNest(world, camera),
    ...drawFoods(world, camera),
    ...drawCat(world, camera),
    drawSwallow(world, camera),
    ...drawFarewell(world, camera),
    ...drawMeal(world, camera),
    ...drawPointers(world, camera),
  ];
  return { width: camera.width, height: camera.height, background: SKY, shapes, hud: [hudOf(world)] };
}
