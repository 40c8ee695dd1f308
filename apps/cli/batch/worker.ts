// A worker thread of `tickproof batch`. It builds one world, and resets it for each seed.
import { Piscina } from 'piscina';
import { games } from 'tickproof/games';
import { messageOf } from '../../../core/internal.js';
import { createBlankSimulation, Runner } from '../../../core/play/internal.js';
import { importGame } from '../load-game.js';
import { resultOf } from '../result.js';
import type { BatchPlan, Chunk } from './pool.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';

const { name, code, options, bots, ticks } = Piscina.workerData as BatchPlan;
const game = code === undefined ? games[name] : await importGame(code, name);
const simulation = createBlankSimulation(game, options);
const runner = new Runner(simulation, { bots, ticks });

function play(seed: number): Row {
  try {
    simulation.reset(seed);
    runner.play();
    return resultOf(simulation);
  } catch (error) {
    return {
      game: game.name,
      seed,
      tick: simulation.tick,
      outcome: null,
      hash: null,
      state: null,
      error: messageOf(error),
    };
  }
}

export default function playAll({ first, count }: SeedRange): Chunk {
  const start = performance.now();
  const rows = Array.from({ length: count }, (_, index) => play(first + index));
  return { rows, milliseconds: performance.now() - start };
}
