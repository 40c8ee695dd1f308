import {
  createBotController,
  createSimulation,
  defineSchema,
  type Entity,
  Hitbox,
  overlappingPairs,
  overlaps,
  Position,
  type ReadonlyWorld,
  type World,
} from 'tickproof';
import { pepita } from 'tickproof/games';
import type { Workload } from './workload.js';

const FIELD = { width: 1280, height: 720 };
const BULLETS = { count: 2000, size: 4 };
const ENEMIES = { count: 200, size: 16 };
/** Steps take scenes in turn, so that the processor cannot learn the branches of one. */
const SCENES = 16;

const schema = defineSchema({ components: { Position, Hitbox, Bullet: {}, Enemy: {} } });
type Field = ReadonlyWorld<typeof schema>;
type FindPairs = (world: Field, ones: readonly Entity[], others: readonly Entity[]) => readonly (readonly Entity[])[];

function scatter({ spawn, random }: World<typeof schema>): void {
  const box = (size: number) => ({
    Position: { x: random.float() * FIELD.width, y: random.float() * FIELD.height },
    Hitbox: { width: size, height: size },
  });
  for (let i = 0; i < BULLETS.count; i++) spawn({ Bullet: {}, ...box(BULLETS.size) });
  for (let i = 0; i < ENEMIES.count; i++) spawn({ Enemy: {}, ...box(ENEMIES.size) });
}

function collisions(findPairs: FindPairs): Workload {
  const capacity = BULLETS.count + ENEMIES.count;
  const game = { name: 'collisions', schema, ticksPerSecond: 60, capacity, setup: scatter, systems: [] };
  const worlds = Array.from({ length: SCENES }, (_, seed) => createSimulation(game, { seed }).world);
  let steps = 0;
  let sum = 0;
  return {
    step: () => {
      const world = worlds[steps++ % SCENES];
      for (const pair of findPairs(world, world.query(world.Bullet), world.query(world.Enemy))) {
        sum = (Math.imul(sum, 31) + pair[0] * capacity + pair[1]) | 0;
      }
    },
    checksum: () => sum,
  };
}

/** Finds which of 2,000 bullets touch which of 200 enemies. */
export const broadPhase = (): Workload => collisions(overlappingPairs);

/** The same, by trying every pair. */
export const twoLoops = (): Workload =>
  collisions((world, ones, others) => {
    const pairs: Entity[][] = [];
    for (let i = 0; i < ones.length; i++) {
      for (let j = 0; j < others.length; j++) if (overlaps(world, ones[i], others[j])) pairs.push([ones[i], others[j]]);
    }
    return pairs;
  });

/** Pepita's seeker chooses a flight on the largest map, with an apple on every other cell. */
export function seekerOnLargeMap(): Workload {
  const size = 200;
  const rows = Array.from({ length: size }, (_, y) => (y % 2 === 0 ? 'A.' : '.A').repeat(size / 2));
  rows[0] = `P${rows[0].slice(1, -1)}N`;
  const simulation = createSimulation(pepita, { options: { map: rows.join('\n') } });
  const bot = createBotController(simulation, ['seeker']);
  // She searches on one tick in twelve. This stops just before the first.
  while (bot.read()[0].length === 0) simulation.step();
  let sum = 0;
  return {
    step: () => {
      sum += bot.read()[0].join().length;
    },
    checksum: () => sum,
  };
}
