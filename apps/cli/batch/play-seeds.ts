import { clamp } from 'tickproof';
import type { TaskRunner } from '../tasks/runner.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';
import { type BatchTask, type Chunk, LARGEST_CHUNK } from './task.js';

/** What all the tasks of a batch share. */
export type BatchPlan = Omit<BatchTask, keyof SeedRange>;

/** Long enough to hide the cost of a message, and short enough that Ctrl-C loses little and threads end together. */
const CHUNK_MS = 40;
/** How far threads may run ahead of a slow seed. It bounds the rows that wait in memory. */
const CHUNKS_PER_THREAD = 8;

/** Plays the seeds, and yields their rows in seed order until all are done or the signal aborts. */
export async function* playSeeds(
  runner: TaskRunner,
  plan: BatchPlan,
  seeds: SeedRange,
  signal: AbortSignal,
): AsyncGenerator<readonly Row[]> {
  const pending: Promise<Chunk>[] = [];
  let sent = 0;
  let size = 1;
  try {
    while (sent < seeds.count || pending.length > 0) {
      while (sent < seeds.count && pending.length < runner.threads * CHUNKS_PER_THREAD && !signal.aborted) {
        const count = Math.min(size, Math.ceil((seeds.count - sent) / (2 * runner.threads)));
        const task = runner.run('batch', { ...plan, first: seeds.first + sent, count }, signal);
        task.catch(() => {});
        pending.push(task);
        sent += count;
      }
      const chunk = await pending.shift();
      if (chunk === undefined) return;
      const fitting = Math.floor((CHUNK_MS * chunk.rows.length) / chunk.milliseconds);
      size = clamp(fitting, 1, Math.min(2 * size, LARGEST_CHUNK));
      yield chunk.rows;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
