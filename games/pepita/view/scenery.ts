import type { Shape } from 'tickproof';
import { isPerch } from '../board/terrain.js';
import { SILVESTRE_LEAST_X } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { type Camera, CELL, floorOf, type Point } from './camera.js';

export const SKY = '#8ed4fc';
const HORIZON = '#e2fffc';
/** Keeps scenery out of the way where there is no colour. */
const BLANK = ' ';
const HAZE_BANDS = 20;
const CLOUD = '#e8f6fe';
const GROUND = { grass: '#58b043', blades: '#8fd65a', path: '#e0b877', pebbles: '#b98d52', soil: '#6e4a2c' };

/** Far to near. A nearer range slides faster as the camera moves. */
const HILLS = [
  { color: '#96cfdb', span: 46, share: 0.4, depth: 0.15, shift: 14 },
  { color: '#8cc9a0', span: 34, share: 0.22, depth: 0.35, shift: 3 },
];
const HILL_POINTS = 60;

/** Places and sizes are shares of the sky, and speeds are in units a tick. */
const CLOUDS = [
  { x: 0.3, y: 0.13, size: 0.34, speed: 0.012 },
  { x: 0.62, y: 0.34, size: 0.25, speed: 0.007 },
  { x: 0.08, y: 0.44, size: 0.2, speed: 0.005 },
];

const BARK = '#a08c6c';
/** Each tuft of leaves: its corner, measured from the nest, its size and its colour. */
const CROWN = [
  [-7, -7, 15, 9, '#6fb87d'],
  [3, -9, 15, 12, '#6fb87d'],
  [2, -1, 15, 7, '#6fb87d'],
  [-3, -8.5, 12, 6, '#86cb86'],
  [7, -6, 9, 6, '#86cb86'],
] as const;

const wrap = (value: number, span: number): number => ((value % span) + span) % span;

/** All that lies behind the board. */
export function drawScenery({ data, tick }: SeenWorld, camera: Camera): Shape[] {
  const { nest, width } = data.board;
  const holder = isPerch(data, nest.x + nest.y * width) ? [] : tree(floorOf(camera, nest.x, nest.y), camera);
  return [...haze(camera), ...clouds(camera, tick), ...hills(camera), ...holder, ...ground(camera)];
}

function haze({ width, height }: Camera): Shape[] {
  return Array.from({ length: HAZE_BANDS }, (_, band): Shape => {
    const y = (height * (band + 2)) / (HAZE_BANDS + 2);
    return { kind: 'rectangle', x: 0, y, width, height: height - y, color: HORIZON, opacity: 0.02 + band / 400 };
  });
}

function clouds(camera: Camera, tick: number): Shape[] {
  const climb = Math.max(0, camera.groundY - camera.height);
  return CLOUDS.flatMap(({ x: across, y: down, size, speed }): Shape[] => {
    const width = size * camera.height;
    const x = wrap(across * camera.width + speed * tick + camera.left / 5 + width, camera.width + width) - width;
    const y = wrap(down * camera.height + climb / 5 + width, camera.height + width) - width;
    const puff = (left: number, top: number, wide: number, high: number): Shape => ({
      kind: 'ellipse',
      x: x + left * width,
      y: y + top * width,
      width: wide * width,
      height: high * width,
      color: CLOUD,
      glyph: BLANK,
    });
    return [puff(0, 0, 1, 0.2), puff(0.15, -0.12, 0.4, 0.28), puff(0.42, -0.07, 0.38, 0.24)];
  });
}

function hills({ width, height, left, groundY }: Camera): Shape[] {
  return HILLS.map(({ color, span, share, depth, shift }): Shape => {
    const foot = Math.min(groundY, height + (groundY - height) * depth + CELL.height);
    const ridge = Array.from({ length: HILL_POINTS + 1 }, (_, index): [number, number] => {
      const x = (width * index) / HILL_POINTS;
      const along = x - left * depth + shift;
      const rise = 0.35 + 0.45 * swell(along / span) + 0.2 * swell(along / (0.61 * span));
      return [x, foot - share * height * rise];
    });
    const bottom = Math.max(foot, height);
    return { kind: 'polygon', points: [[0, bottom], ...ridge, [width, bottom]], color, glyph: BLANK };
  });
}

/** A smooth wave from 0 to 1 and back, once in each whole number. */
function swell(phase: number): number {
  const ramp = 1 - Math.abs(2 * wrap(phase, 1) - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

/** What holds up a nest that has nothing under it. It is pale, so that nobody takes it for a wall. */
function tree({ x, y }: Point, { groundY }: Camera): Shape[] {
  const wood = (...points: [number, number][]): Shape => ({ kind: 'polygon', points, color: BARK, glyph: BLANK });
  return [
    wood([x + 8, y], [x + 10, y], [x + 10.5, groundY - 2], [x + 12, groundY], [x + 6, groundY], [x + 7.5, groundY - 2]),
    ...CROWN.map(([across, down, width, height, color]): Shape => {
      return { kind: 'ellipse', x: x + across, y: y + down, width, height, color, glyph: BLANK };
    }),
    wood([x - 5, y - 0.6], [x + 3, y - 0.4], [x + 9, y + 6], [x + 9, y + 8.5], [x + 2.5, y + 1]),
  ];
}

/** Grass where she is safe, and a bare path where Silvestre walks. */
function ground({ width, height, left, groundY: y }: Camera): Shape[] {
  if (y >= height) return [];
  const pathX = Math.max(0, left + SILVESTRE_LEAST_X * CELL.width);
  const shapes: Shape[] = [
    { kind: 'rectangle', x: 0, y, width, height: height - y, color: GROUND.soil, glyph: BLANK },
    { kind: 'rectangle', x: pathX, y, width: width - pathX, height: 2, color: GROUND.path, glyph: '=' },
    { kind: 'rectangle', x: 0, y, width: pathX, height: 2, color: GROUND.grass, glyph: '"' },
  ];
  for (let x = wrap(left, CELL.width) - CELL.width; x < width; x += CELL.width / 2) {
    if (x + 2 > pathX) {
      const low = wrap(Math.round(x - left), CELL.width) === 0 ? 0.4 : 1.1;
      shapes.push({
        kind: 'ellipse',
        x: x + 1,
        y: y + low,
        width: 0.9,
        height: 0.45,
        color: GROUND.pebbles,
        detail: true,
      });
    } else {
      const tuft = [
        [0.6, 0.5],
        [0.5, -0.8],
        [1.1, 0],
        [1.4, -1.2],
        [1.7, 0],
        [2.3, -0.7],
        [2.1, 0.5],
      ];
      const points = tuft.map(([across, down]): [number, number] => [x + across, y + down]);
      shapes.push({ kind: 'polygon', points, color: GROUND.blades, detail: true });
    }
  }
  return shapes;
}
