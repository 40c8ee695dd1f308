// A worker thread of `tickproof batch`. It builds one world, and resets it for each seed.
import { setImmediate } from 'node:timers/promises';
import { Piscina } from 'piscina';
import { games } from 'tickproof/games';
import { messageOf } from '../../../core/internal.js';
import { createBlankSimulation, Runner } from '../../../core/play/internal.js';
import { importGame, refuseExit } from '../load-game.js';
import { resultOf } from '../result.js';
import type { BatchPlan, Chunk, Task } from './pool.js';
import type { Row } from './rows.js';

const { name, bundle, options, bots, ticks } = Piscina.workerData as BatchPlan;
const game = bundle === undefined ? games[name] : await importGame(bundle, name);
const simulation = createBlankSimulation(game, options);
const runner = new Runner(simulation, { bots, ticks });
refuseExit();

let progress: Int32Array = new Int32Array(2);
simulation.subscribe(() => {
  progress[1] = simulation.tick + 1;
});

const rejections: unknown[] = [];
process.on('unhandledRejection', (reason) => rejections.push(reason));

function errorRow(seed: number, error: string): Row {
  return { game: game.name, seed, tick: simulation.tick, outcome: null, hash: null, state: null, error };
}

function play(first: number, index: number): Row {
  progress[1] = 0;
  progress[0] = index + 1;
  try {
    simulation.reset(first + index);
    runner.play();
    return resultOf(simulation);
  } catch (error) {
    return errorRow(first + index, messageOf(error));
  }
}

/** A promise that nobody handles is heard of only once the thread is idle. */
async function takeRejections(): Promise<unknown[]> {
  await setImmediate();
  return rejections.splice(0);
}

export default async function playAll(task: Task): Promise<Chunk> {
  const { first, count } = task;
  const start = performance.now();
  progress = task.progress;
  const rows = Array.from({ length: count }, (_, index) => play(first, index));
  if ((await takeRejections()).length > 0) {
    for (let index = 0; index < count; index++) {
      play(first, index);
      for (const reason of (await takeRejections()).slice(0, 1)) {
        rows[index] = errorRow(first + index, `${game.name}: a promise was rejected: ${messageOf(reason)}`);
      }
    }
  }
  // The watchdog must not blame a seed for the time that the answer waits to be read.
  progress[0] = 0;
  return { rows, milliseconds: performance.now() - start };
}
