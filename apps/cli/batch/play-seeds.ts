import { clamp, InputError } from 'tickproof';
import type { TaskRunner } from '../tasks/runner.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';
import { type BatchTask, type Chunk, LARGEST_CHUNK } from './task.js';

/** What all the tasks of a batch share. */
export type BatchPlan = Omit<BatchTask, keyof SeedRange>;

/** How far threads may run ahead of a slow seed. It bounds the rows that wait in memory. */
const CHUNKS_PER_THREAD = 8;
/** The same bound for a queue with very many threads. */
const MOST_PENDING_SEEDS = 500_000;

async function playChunk(runner: TaskRunner, task: BatchTask, signal: AbortSignal): Promise<Chunk> {
  const { game, first, count } = task;
  const chunk = await runner.run('batch', task, signal);
  if (chunk.rows.length === count && chunk.rows.every((row, index) => row.seed === first + index && row.game === game))
    return chunk;
  throw new InputError(`a worker was asked for the seeds ${first}..${first + count - 1}, and sent other rows`);
}

/** Plays the seeds, and yields their rows in seed order until all are done or the signal aborts. */
export async function* playSeeds(
  runner: TaskRunner,
  plan: BatchPlan,
  seeds: SeedRange,
  signal: AbortSignal,
): AsyncGenerator<readonly Row[]> {
  const pending: Promise<Chunk>[] = [];
  let sent = 0;
  let done = 0;
  let size = 1;
  const hasRoom = (): boolean =>
    pending.length < runner.threads * CHUNKS_PER_THREAD && sent - done < MOST_PENDING_SEEDS;
  try {
    while (sent < seeds.count || pending.length > 0) {
      while (sent < seeds.count && hasRoom() && !signal.aborted) {
        const count = Math.min(size, Math.ceil((seeds.count - sent) / (2 * runner.threads)));
        const task = playChunk(runner, { ...plan, first: seeds.first + sent, count }, signal);
        task.catch(() => {});
        pending.push(task);
        sent += count;
      }
      const chunk = await pending.shift();
      if (chunk === undefined) return;
      const fitting = Math.floor((runner.taskMs * chunk.rows.length) / (chunk.milliseconds || 1));
      size = clamp(fitting, 1, Math.min(2 * size, LARGEST_CHUNK));
      done += chunk.rows.length;
      yield chunk.rows;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
