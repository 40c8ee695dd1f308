// The workloads that only tickproof has: its snapshots, hashes and views, and its games.
import {
  createSimulation,
  defineSchema,
  type Game,
  gridOf,
  run,
  type Scene,
  type Simulation,
  sceneOf,
  type World,
} from 'tickproof';
import { games } from 'tickproof/games';
import { createGame, skirmish } from './game/tickproof.js';
import { broadPhase, seekerOnLargeMap, twoLoops } from './library.js';
import { worstFrame } from './net.js';
import type { Workload } from './workload.js';

const REWIND_TICKS = 8;
const GRID_SIDE = 100;

const repeating = (step: () => unknown): Workload => ({ step, checksum: () => 0 });

/** Work on the 30-entity game in mid-run. `rewind` goes to and fro across eight ticks, with a respawn among them. */
function onSkirmish(
  work: (parts: { simulation: Simulation; snapshot(): void; rewind(): void; reset(): void }) => unknown,
  capacity?: number,
): () => Workload {
  return () => {
    const simulation: Simulation = createSimulation(capacity ? { ...skirmish, capacity } : skirmish);
    run(simulation, { ticks: 205 });
    const earlier = simulation.snapshot();
    run(simulation, { ticks: REWIND_TICKS });
    const ends = [earlier, simulation.snapshot()];
    const spare = simulation.snapshot();
    let count = 0;
    const parts = {
      simulation,
      snapshot: () => simulation.snapshot(spare),
      rewind: () => simulation.restore(ends[count++ & 1]),
      reset: () => simulation.reset(count++),
    };
    return repeating(() => work(parts));
  };
}

const ofCapacity = (capacity: number): [string, () => Workload][] =>
  (['snapshot', 'rewind', 'reset'] as const).map((name) => [
    `${name} ${capacity}`,
    onSkirmish((parts) => parts[name](), capacity),
  ]);

function inTurn(count: number): Workload {
  const worlds = Array.from({ length: count }, () => createGame(30).step);
  let next = 0;
  return repeating(() => worlds[next++ % count]());
}

/** A tick that changes one cell, so that the grid has to be copied, and then a snapshot. */
function gridSnapshot(side: number): Workload {
  const schema = defineSchema({ state: { tiles: gridOf('u8') } });
  const simulation = createSimulation({
    name: 'grid',
    schema,
    ticksPerSecond: 60,
    capacity: 0,
    setup: ({ state }: World<typeof schema>) => state.tiles.resize(side, side),
    systems: [({ state, tick }: World<typeof schema>) => state.tiles.set(0, 0, tick)],
  });
  const spare = simulation.snapshot();
  return repeating(() => {
    simulation.step();
    simulation.snapshot(spare);
  });
}

function copyBytes(): Workload {
  const [from, to] = [0, 1].map(() => new Uint8Array(GRID_SIDE * GRID_SIDE).fill(1));
  return repeating(() => to.set(from));
}

const ownView: NonNullable<typeof skirmish.view> = ({ Position, Bullet, query, has }): Scene => ({
  width: 1024,
  height: 1024,
  background: '#000',
  shapes: query(Position).map((entity) => ({
    kind: 'ellipse',
    x: Position.x[entity],
    y: Position.y[entity],
    width: 32,
    height: 32,
    color: has(entity, Bullet) ? '#ffd166' : '#4cc9f0',
  })),
  hud: [],
});

function drawing(game: Game): Workload {
  const simulation = createSimulation(game, { options: { size: 5000 } });
  return repeating(() => sceneOf(simulation));
}

export const OPERATIONS: Readonly<Record<string, () => Workload>> = {
  tick: () => createGame(30),
  'tick, eight worlds': () => inTurn(8),
  'snapshot and restore': onSkirmish(({ snapshot, rewind }) => {
    snapshot();
    rewind();
  }),
  hash: onSkirmish(({ simulation }) => simulation.hash()),
  'new simulation': () => repeating(() => createSimulation(skirmish)),
  ...Object.fromEntries([64, 100_000].flatMap(ofCapacity)),
  'large grid': () => gridSnapshot(GRID_SIDE),
  'tiny grid': () => gridSnapshot(1),
  'copy bytes': copyBytes,
  'plain view': () => drawing(skirmish),
  'own view': () => drawing({ ...skirmish, view: ownView } as Game),
  'broad phase': broadPhase,
  'two loops': twoLoops,
  seeker: seekerOnLargeMap,
  ...Object.fromEntries(Object.keys(games).map((name) => [`rollback ${name}`, () => worstFrame(name)])),
};

/** One tick of a built-in game, fed what its best bot played, over and over. */
export function createBuiltIn(name: string): Workload {
  const game = games[name];
  const simulation = createSimulation(game, { seed: 7 });
  const start = simulation.snapshot();
  const { inputs } = run(simulation, { bots: Object.keys(game.bots ?? {}).slice(0, 1) });
  const ticks = inputs.flatMap((hold) => Array.from({ length: hold.ticks }, () => hold.actions[0]));
  return {
    step: () => {
      if (simulation.tick === ticks.length) simulation.restore(start);
      simulation.step(ticks[simulation.tick]);
    },
    checksum: () => simulation.tick,
  };
}
