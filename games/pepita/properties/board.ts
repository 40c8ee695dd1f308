import { type Entity, readGrid } from 'tickproof';
import { MAPS } from '../board/maps.js';
import type { SeenWorld } from '../schema.js';
import { GRAMS, PHASE, SILVESTRE_LEAST_X } from './manual.js';
import { type Claim, cellOf, herCell, isOpen, isSame, type Step, staysPut } from './readings.js';

const TAGS = { P: 'Pepita', N: 'Nest', '#': 'Wall', A: 'Apple' } as const;

function drawingOf({ options }: SeenWorld): string {
  const word = options.map.trim().toLowerCase();
  const name = word === 'auto' ? (options.phase < PHASE.foraging ? 'meadow' : 'garden') : word;
  return Object.hasOwn(MAPS, name) ? MAPS[name] : options.map;
}

function isDrawnAs(world: SeenWorld, entity: Entity, mark: string): boolean {
  if (mark in TAGS) return world.has(entity, world[TAGS[mark as keyof typeof TAGS]]);
  const grams = mark === 'B' ? GRAMS.ofB : GRAMS.perDigit * Number(mark);
  return world.has(entity, world.Birdseed) && world.Energy.value[entity] === grams;
}

const startsAsDrawn: Claim = (world) => {
  const { Position, Silvestre, query, not, options, data } = world;
  const rows = readGrid(drawingOf(world), { source: 'map', marks: '.#PNAB456789' }).reverse();
  const laidOut = options.phase < PHASE.effort ? /[#PN]/ : /[^.]/;
  const things = query(Position, not(Silvestre));
  return (
    data.board.height === rows.length &&
    data.board.width === rows[0].length &&
    things.length === rows.flat().filter(({ mark }) => laidOut.test(mark)).length &&
    things.every((thing) => isDrawnAs(world, thing, rows[Position.y[thing]]?.[Position.x[thing]]?.mark ?? '.'))
  );
};

export const boardStates: Record<string, Claim> = {
  'Pepita is on the board and outside walls': (world) => isOpen(world, herCell(world)),

  'Silvestre is on the ground below her, and never left of x = 3': (world) =>
    isSame(cellOf(world, world.single(world.Silvestre)), { x: Math.max(SILVESTRE_LEAST_X, herCell(world).x), y: 0 }),

  'the board starts as its map is drawn, top row first': (world) => world.tick > 0 || startsAsDrawn(world),
};

export const boardSteps: Record<string, Step> = {
  'the nest and the walls stay put': (before, after) =>
    staysPut(before, after, before.single(before.Nest)) &&
    before.query(before.Wall).every((wall) => staysPut(before, after, wall)),
};
