import type { Shape } from 'tickproof';
import { boardOf, levelOf, tilesOf, trailCubes } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { SHIELD_COLORS } from './art/hopper.js';
import { JUMP_SPRITE, SWITCH_SPRITE } from './art/sprites.js';
import { type Camera, PITCH, type Point } from './camera.js';
import { oval, polygon, shifted, standing } from './shapes.js';

/** For each level: the tops when unpainted, half done and finished, and the lit and the shaded side. */
const THEMES = [
  { tops: ['#6a78cf', '#b5adac', '#ffe28a'], lit: '#3f4699', shaded: '#262862' },
  { tops: ['#4b98a0', '#a5c0a6', '#ffe9ad'], lit: '#2b6470', shaded: '#193e4d' },
  { tops: ['#8c6bb0', '#aab1c1', '#c9f7d2'], lit: '#5a3d82', shaded: '#382459' },
  { tops: ['#8a667c', '#d9a05f', '#fff3cc'], lit: '#613f57', shaded: '#3d253b' },
  { tops: ['#64728f', '#84bfa9', '#fff0a8'], lit: '#404b69', shaded: '#272e47' },
];
export const TOP_GLYPHS = ['-', '+', '#'];

/** Half the height of a cube's top. */
const RISE = 2.25;
const diamond = (scale: number): number[][] => [
  [0, -RISE * scale],
  [PITCH * scale, 0],
  [0, RISE * scale],
  [-PITCH * scale, 0],
];
const side = (edge: number): number[][] => [
  [edge, 0],
  [0, -1],
  [0, PITCH],
  [edge, PITCH - RISE],
];
const [TOP, INLAY, LIT_SIDE, SHADED_SIDE] = [diamond(1), diamond(0.82), side(-PITCH), side(PITCH)];
/** On a coarse display, tops that touch would run together into a band. */
const BLUNT_TOP = [
  [0, -RISE],
  [4.4, -0.27],
  [4.4, 0.27],
  [0, RISE],
  [-4.4, 0.27],
  [-4.4, -0.27],
];

/** A cube's colour as a row of `tops`, whichever the number of landings it takes. */
export function stageOf(value: number, finalColor: number): number {
  return value >= finalColor ? 2 : value;
}

export function themeOf({ state }: SeenWorld): (typeof THEMES)[number] {
  return THEMES[state.level - 1];
}

function drawPoison(at: Point, tick: number): Shape[] {
  const bubbles = [-1.6, 0.3, 1.8].map((x, index) => {
    const age = ((tick + 17 * index) % 50) / 50;
    return oval(shifted(at, x, 0.3 - 2 * age), 0.7, 0.7, '#c4ff5e', { opacity: 1 - age, detail: true });
  });
  return [
    oval(at, 7.6, 3, '#1fa83a', { glyph: '~' }),
    oval(shifted(at, -0.5, 0), 3.6, 1.3, '#8df03c', { glyph: '~' }),
    ...bubbles,
  ];
}

function drawIce(at: Point): Shape[] {
  const shard = (x: number, height: number): number[][] => [
    [x - 0.7, 0.5],
    [x, 0.5 - height],
    [x + 0.7, 0.5],
  ];
  return [
    polygon(at, INLAY, '#5fcdff', { glyph: '^' }),
    ...[shard(-1.5, 2), shard(1.5, 2.8)].map((points) => polygon(at, points, '#ffffff', { glyph: '^' })),
  ];
}

export function drawCubes(world: SeenWorld, camera: Camera): Shape[] {
  const { board, finalColor } = levelOf(world);
  const { tops, lit, shaded } = themeOf(world);
  const tiles = tilesOf(world);
  const shapes: Shape[] = [];
  for (const [index, cube] of board.cubes.entries()) {
    if (!camera.isInSight(cube)) continue;
    const at = camera.project(cube);
    const stage = stageOf(world.TileColor.value[tiles[index]], finalColor);
    shapes.push(
      polygon(at, LIT_SIDE, lit, { glyph: ' ' }),
      polygon(at, SHADED_SIDE, shaded, { glyph: ' ' }),
      polygon(at, BLUNT_TOP, tops[stage], { glyph: TOP_GLYPHS[stage] }),
      polygon(at, TOP, tops[stage], { detail: true }),
      polygon(at, INLAY, '#ffffff', { opacity: stage === 2 ? 0.35 : 0.08, detail: true }),
    );
  }
  return shapes;
}

/** What lies flat on the cubes or is fixed to them. */
export function drawSurfaces(world: SeenWorld, camera: Camera): Shape[] {
  const { cubes } = boardOf(world);
  const { TileColor, tick } = world;
  const tiles = tilesOf(world);
  const pointsOf = (some: number[]): Point[] =>
    some
      .map((cube) => cubes[cube])
      .filter(camera.isInSight)
      .map(camera.project);
  const fixtures = cubes.flatMap((cube, index) => {
    if (cube.isOrdinary || !camera.isInSight(cube)) return [];
    const flipX = TileColor.value[tiles[index]] > 0;
    return standing(cube.mark === 'J' ? JUMP_SPRITE : SWITCH_SPRITE, camera.project(cube), { glyph: cube.mark, flipX });
  });
  return [
    ...pointsOf(trailCubes(world, 'ice')).flatMap(drawIce),
    ...pointsOf(trailCubes(world, 'poison')).flatMap((at) => drawPoison(at, tick)),
    ...fixtures,
  ];
}

/** A Color Platform: rings whose colours run outward. */
export function drawPlatform(at: Point, tick: number): Shape[] {
  const ring = (width: number, height: number, index: number): Shape =>
    oval(at, width, height, SHIELD_COLORS[(Math.floor(tick / 8) + index) % SHIELD_COLORS.length], { glyph: 'D' });
  return [oval(shifted(at, 0, 0.7), 8, 3, '#4a3f8f', { glyph: ' ' }), ring(8, 3, 0), ring(5.6, 2, 1), ring(2.4, 1, 2)];
}
