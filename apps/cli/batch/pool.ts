import { clamp } from 'tickproof';
import type { OptionValue } from '../../../core/internal.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';

/** What every worker is told once. */
export interface BatchPlan {
  /** A built-in game's name, or the path that `code` was bundled from. */
  readonly name: string;
  readonly code: string | undefined;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly bots: readonly string[] | undefined;
  readonly ticks: number | undefined;
}

/** A worker's answer for a range of seeds. */
export interface Chunk {
  readonly rows: readonly Row[];
  readonly milliseconds: number;
}

/** Long enough to hide the cost of a message, and short enough that Ctrl-C loses little and workers end together. */
const CHUNK_MS = 40;
const LARGEST_CHUNK = 2000;
/** How far workers may run ahead of a slow seed. It bounds the rows that wait in memory. */
const CHUNKS_PER_WORKER = 8;

/** Plays the seeds on worker threads, and yields their rows in seed order until all are done or the signal aborts. */
export async function* playSeeds(
  plan: BatchPlan,
  seeds: SeedRange,
  jobs: number,
  signal: AbortSignal,
): AsyncGenerator<readonly Row[]> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<SeedRange, Chunk>({
    filename: new URL('batch-worker.js', import.meta.url).href,
    workerData: plan,
    minThreads: jobs,
    maxThreads: jobs,
    // A worker holds its next chunk already, so it never waits for the main thread.
    concurrentTasksPerWorker: 2,
  });
  // A worker that dies rejects its task, which is where the error is raised.
  pool.on('error', () => {});
  const stop = (): void => void pool.destroy();
  signal.addEventListener('abort', stop);

  const pending: Promise<Chunk>[] = [];
  let sent = 0;
  let size = 1;
  try {
    while (sent < seeds.count || pending.length > 0) {
      while (sent < seeds.count && pending.length < jobs * CHUNKS_PER_WORKER && !signal.aborted) {
        const count = Math.min(size, Math.ceil((seeds.count - sent) / (2 * jobs)));
        const task = pool.run({ first: seeds.first + sent, count });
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
  } finally {
    signal.removeEventListener('abort', stop);
    await pool.destroy();
  }
}
