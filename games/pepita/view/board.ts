import { clamp, type Entity, type Shape } from 'tickproof';
import { foodsOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { GOLD, INK, PAPER } from './art/colors.js';
import { APPLE, BIRDSEED, LEDGE, NEST, WALL } from './art/props.js';
import { type Camera, CELL, floorOf, isInView, type Point, standingOn } from './camera.js';

const ARROWS = ['↖↑↗', '← →', '↙↓↘'];

function placeOf({ Position }: SeenWorld, camera: Camera, entity: Entity): Point {
  return floorOf(camera, Position.x[entity], Position.y[entity]);
}

export function drawWalls(world: SeenWorld, camera: Camera): Shape[] {
  const { Position, Wall, query, data } = world;
  const walls = query(Wall).filter((wall) => isInView(camera, placeOf(world, camera, wall)));
  const { width, height } = data.board;
  return walls.flatMap((wall) => {
    const [x, y] = [Position.x[wall], Position.y[wall]];
    const sprite = data.terrain.isWall[x + (y + 1) * width] === 0 ? LEDGE : WALL;
    // A wall at the board's edge runs on into the margin, where a strip of sky would look like a way past.
    const columns = x === 0 ? [x, x - 1] : x === width - 1 ? [x, x + 1] : [x];
    const rows = y === height - 1 ? [y, y + 1] : [y];
    const floors = rows.flatMap((row) => columns.map((column) => floorOf(camera, column, row)));
    return floors.map(
      (floor): Shape => ({ kind: 'sprite', sprite, ...standingOn(floor, CELL.width, CELL.height), glyph: '#' }),
    );
  });
}

export function drawNest(world: SeenWorld, camera: Camera): Shape {
  const box = standingOn(placeOf(world, camera, world.single(world.Nest)), 8, 4);
  return { kind: 'sprite', sprite: NEST, ...box, glyph: '\\_N_/' };
}

export function drawFoods(world: SeenWorld, camera: Camera): Shape[] {
  return foodsOf(world).flatMap((food): Shape[] => {
    const floor = placeOf(world, camera, food);
    if (!isInView(camera, floor)) return [];
    if (world.has(food, world.Apple))
      return [{ kind: 'sprite', sprite: APPLE, ...standingOn(floor, 4, 4), glyph: '(A)' }];
    const grams = String(world.Energy.value[food]);
    return [
      { kind: 'sprite', sprite: BIRDSEED, ...standingOn(floor, 6, 3), glyph: `B${grams}` },
      { kind: 'label', text: `${grams} g`, x: floor.x, y: floor.y - 3.6, size: 1.1, color: INK, detail: true },
    ];
  });
}

/** Signs at the edge of the picture for the nest when it is out of sight, and for the nearest food when all of it is. */
export function drawPointers(world: SeenWorld, camera: Camera): Shape[] {
  const { Position } = world;
  const distanceTo = (entity: Entity): number =>
    Math.abs(Position.x[entity] - camera.focus.x) + Math.abs(Position.y[entity] - camera.focus.y);
  const isHidden = (entity: Entity): boolean => !isInView(camera, placeOf(world, camera, entity));
  const pointer = (entity: Entity, noun: string, background: string): Shape => {
    const floor = placeOf(world, camera, entity);
    const across = floor.x < 0 ? 0 : floor.x > camera.width ? 2 : 1;
    const down = floor.y <= 0 ? 0 : floor.y > camera.height ? 2 : 1;
    const text = `${noun} ${ARROWS[down][across]}`;
    const x = across === 1 ? clamp(floor.x, 7, camera.width - 7) : clamp(floor.x, 1, camera.width - 1);
    const y = clamp(floor.y - CELL.height / 2, 1.5, camera.height - 1.5);
    const align = (['left', 'center', 'right'] as const)[across];
    return { kind: 'label', text, x, y, size: 1.4, align, color: INK, background };
  };
  const nest = world.single(world.Nest);
  const pointers = isHidden(nest) ? [pointer(nest, 'nest', PAPER)] : [];
  const foods = foodsOf(world);
  if (foods.length === 0 || !foods.every(isHidden)) return pointers;
  const nearest = foods.reduce((best, food) => (distanceTo(food) < distanceTo(best) ? food : best));
  return [...pointers, pointer(nearest, `food ${Math.round(distanceTo(nearest))}`, GOLD)];
}
