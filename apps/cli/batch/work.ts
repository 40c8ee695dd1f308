import { setImmediate } from 'node:timers/promises';
import type { Game, Simulation } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { createBlankSimulation, Runner } from '../../../core/play/internal.js';
import { type GameSource, loadSource } from '../load-game.js';
import { resultOf } from '../result.js';
import type { Work } from '../tasks/kind.js';
import type { Row } from './rows.js';
import type { BatchTask, Chunk } from './task.js';

/** One world, which is reset for each seed. */
class SeedPlayer {
  progress: Float64Array = new Float64Array(2);
  private readonly simulation: Simulation;
  private readonly runner: Runner;

  constructor(game: Game, { options, bots, ticks }: BatchTask) {
    const simulation = createBlankSimulation(game, options);
    this.simulation = simulation;
    this.runner = new Runner(simulation, { bots, ticks });
    simulation.subscribe(() => {
      this.progress[1] = simulation.tick + 1;
    });
  }

  play(first: number, index: number): Row {
    this.progress[1] = 0;
    this.progress[0] = index + 1;
    try {
      this.simulation.reset(first + index);
      this.runner.play();
      return resultOf(this.simulation);
    } catch (error) {
      return this.errorRow(first + index, messageOf(error));
    }
  }

  errorRow(seed: number, error: string): Row {
    const { game, tick } = this.simulation;
    return { game: game.name, seed, tick, outcome: null, hash: null, state: null, error };
  }
}

/** What a thread does for `tickproof batch`. */
export async function startBatch(source: GameSource): Promise<Work<BatchTask, Chunk>> {
  const game = await loadSource(source);
  const rejections: unknown[] = [];
  process.on('unhandledRejection', (reason) => rejections.push(reason));
  /** A promise that nobody handles is heard of only once the thread is idle. */
  const takeRejections = async (): Promise<unknown[]> => {
    await setImmediate();
    return rejections.splice(0);
  };
  let kept: { key: string; player: SeedPlayer } | undefined;

  return async (task, progress) => {
    const { first, count, options, bots, ticks } = task;
    const key = JSON.stringify([options, bots, ticks]);
    if (kept?.key !== key) kept = { key, player: new SeedPlayer(game, task) };
    const { player } = kept;
    const start = performance.now();
    player.progress = progress;
    const rows = Array.from({ length: count }, (_, index) => player.play(first, index));
    if ((await takeRejections()).length > 0) {
      for (let index = 0; index < count; index++) {
        player.play(first, index);
        for (const reason of (await takeRejections()).slice(0, 1)) {
          rows[index] = player.errorRow(first + index, `${game.name}: a promise was rejected: ${messageOf(reason)}`);
        }
      }
    }
    // The watchdog must not blame a seed for the time that the answer waits to be read.
    progress[0] = 0;
    return { rows, milliseconds: performance.now() - start };
  };
}
