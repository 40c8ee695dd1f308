// A worker thread of `tickproof batch`. It builds one world, and resets it for each seed.
import { Piscina } from 'piscina';
import { games } from 'tickproof/games';
import { readControllers } from '../../../core/controllers.js';
import { Engine } from '../../../core/engine.js';
import { messageOf } from '../../../core/errors.js';
import { planRun } from '../../../core/run.js';
import { importGame } from '../load-game.js';
import { resultOf } from '../result.js';
import type { BatchPlan, Chunk } from './pool.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';

const { name, code, options, bots, ticks: givenTicks } = Piscina.workerData as BatchPlan;
const game = code === undefined ? games[name] : await importGame(code, name);
const engine = new Engine(game, options);
const { controllers, ticks } = planRun(engine, { bots, ticks: givenTicks });

function play(seed: number): Row {
  try {
    engine.reset(seed);
    while (engine.tick < ticks && engine.outcome === undefined) engine.step(...readControllers(controllers));
    return resultOf(engine);
  } catch (error) {
    return {
      game: game.name,
      seed,
      tick: engine.tick,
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
