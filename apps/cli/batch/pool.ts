import { clamp } from 'tickproof';
import type { OptionValue } from '../../../core/internal.js';
import type { GameBundle } from '../bundle-game.js';
import { deathOf, RESOURCE_LIMITS, watchThread } from '../threads/watchdog.js';
import type { Row } from './rows.js';
import type { SeedRange } from './seeds.js';

/** What every worker is told once. */
export interface BatchPlan {
  /** A built-in game's name, or the path that `bundle` was made from. */
  readonly name: string;
  readonly bundle: GameBundle | undefined;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly bots: readonly string[] | undefined;
  readonly ticks: number | undefined;
  /** The game's own name. */
  readonly game: string;
  /** How long one tick may take. */
  readonly timeoutSeconds: number;
}

/** A range of seeds, and memory in which its worker shows how many it has begun, and which tick it is playing. */
export interface Task extends SeedRange {
  readonly progress: Int32Array;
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
  const pool = new Piscina<Task, Chunk>({
    filename: new URL('batch-worker.js', import.meta.url).href,
    workerData: plan,
    minThreads: jobs,
    maxThreads: jobs,
    resourceLimits: RESOURCE_LIMITS,
  });
  // A worker that dies rejects its task, which is where the error is raised.
  pool.on('error', () => {});
  const stop = (): void => void pool.destroy();
  signal.addEventListener('abort', stop);

  /** A seed that stalls or kills its worker gets an error row, and those around it are played by other workers. */
  const play = async ({ first, count }: SeedRange): Promise<Chunk> => {
    if (count === 0) return { rows: [], milliseconds: 0 };
    const progress = new Int32Array(new SharedArrayBuffer(8));
    const stall = new AbortController();
    const position = (): string | undefined => (progress[0] === 0 ? undefined : progress.join());
    const unwatch = watchThread(position, plan.timeoutSeconds, (reason) => stall.abort(reason));
    try {
      return await pool.run({ first, count, progress }, { signal: stall.signal }).finally(unwatch);
    } catch (thrown) {
      const [begun, tick] = progress;
      if (begun === 0 || isOver || signal.aborted) throw thrown;
      const { game } = plan;
      const seed = first + begun - 1;
      const error = `${game}, tick ${tick}: ${stall.signal.reason ?? deathOf(thrown)}`;
      const [before, after] = await Promise.all([
        play({ first, count: begun - 1 }),
        play({ first: seed + 1, count: count - begun }),
      ]);
      const row = { game, seed, tick, outcome: null, hash: null, state: null, error };
      return { rows: [...before.rows, row, ...after.rows], milliseconds: 1000 * plan.timeoutSeconds };
    }
  };

  let isOver = false;
  const pending: Promise<Chunk>[] = [];
  let sent = 0;
  let size = 1;
  try {
    while (sent < seeds.count || pending.length > 0) {
      while (sent < seeds.count && pending.length < jobs * CHUNKS_PER_WORKER && !signal.aborted) {
        const count = Math.min(size, Math.ceil((seeds.count - sent) / (2 * jobs)));
        const task = play({ first: seeds.first + sent, count });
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
    isOver = true;
    signal.removeEventListener('abort', stop);
    await pool.destroy();
  }
}
