// The workloads that only tickproof has: its snapshots and hashes, and its games.
import { createSimulation, run } from 'tickproof';
import { games } from 'tickproof/games';
import { skirmish } from './game/tickproof.js';
import type { Workload } from './workload.js';

const REWIND_TICKS = 8;

export const OPERATIONS = ['snapshot and restore', 'snapshot', 'hash', 'reset', 'new world'] as const;

/** One operation on the 30-entity game. */
export function createOperation(name: (typeof OPERATIONS)[number]): Workload {
  const simulation = createSimulation(skirmish);
  run(simulation, { ticks: 205 });
  const earlier = simulation.snapshot();
  run(simulation, { ticks: REWIND_TICKS });
  const ends = [earlier, simulation.snapshot()];
  const spare = simulation.snapshot();
  let count = 0;
  const steps = {
    // To and fro between two states eight ticks apart, with a respawn between them.
    'snapshot and restore': () => {
      simulation.snapshot(spare);
      simulation.restore(ends[count++ & 1]);
    },
    snapshot: () => simulation.snapshot(spare),
    hash: () => {
      count += simulation.hash().length;
    },
    reset: () => simulation.reset(count++),
    'new world': () => createSimulation(skirmish, { seed: count++ }),
  };
  return { step: steps[name], checksum: () => simulation.tick };
}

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
