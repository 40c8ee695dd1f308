import { setMaxListeners } from 'node:events';
import type { Piscina } from 'piscina';
import { describeEndless, OUT_OF_MEMORY } from '../../../core/internal.js';
import type { GameSource } from '../load-game.js';
import { passOn } from '../output.js';
import { deathOf, RESOURCE_LIMITS, watchThread } from '../threads/watchdog.js';
import { FINISH, PROGRESS_LENGTH } from './kind.js';
import { KINDS, type KindName, type ResultOf, type TaskOf } from './kinds.js';
import { type Outcome, unwrap } from './outcome.js';
import { PROGRESS_MS, type TaskRunner, type TaskWatch } from './runner.js';

export interface ThreadData {
  readonly kind: KindName;
  readonly source: GameSource;
}

export interface ThreadTask {
  readonly task: unknown;
  readonly progress: Float64Array;
}

type Pool = Piscina<ThreadTask, Outcome<unknown>>;

/** Ties a task's progress to its watcher, and returns the way to stop. */
function follow(progress: Float64Array, { finish, onProgress }: TaskWatch): () => void {
  const ask = (): void => {
    progress[FINISH] = Number(finish?.aborted === true);
  };
  ask();
  if (finish) setMaxListeners(0, finish);
  finish?.addEventListener('abort', ask);
  const timer = onProgress && setInterval(() => onProgress([...progress.subarray(0, PROGRESS_LENGTH)]), PROGRESS_MS);
  return () => {
    finish?.removeEventListener('abort', ask);
    clearInterval(timer);
  };
}

/** Runs tasks on this machine's threads. Each kind has its own, so instrumented code never slows or traps plain code. */
export class LocalRunner implements TaskRunner {
  readonly taskMs = 40;
  private readonly pools = new Map<KindName, Promise<Pool>>();
  private isClosed = false;

  constructor(
    private readonly source: GameSource,
    readonly threads: number,
  ) {}

  async ready(): Promise<void> {}

  async run<Name extends KindName>(
    name: Name,
    task: TaskOf<Name>,
    signal: AbortSignal,
    watch: TaskWatch = {},
  ): Promise<ResultOf<Name>> {
    const kind = KINDS[name];
    const pool = await this.poolOf(name);
    signal.throwIfAborted();
    const progress = new Float64Array(new SharedArrayBuffer(8 * (FINISH + 1)));
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    setMaxListeners(0, signal);
    signal.addEventListener('abort', abort);
    let stall: string | undefined;
    const seconds = kind.patience?.(task.timeoutSeconds) ?? task.timeoutSeconds;
    const unwatch = watchThread(
      () => kind.position(progress),
      seconds,
      (reason) => {
        stall = reason === OUT_OF_MEMORY ? reason : describeEndless(task.timeoutSeconds);
        abort();
      },
    );
    const unfollow = follow(progress, watch);
    let outcome: Outcome<unknown>;
    try {
      outcome = await pool.run({ task, progress }, { signal: stop.signal }).finally(() => {
        unwatch();
        unfollow();
        signal.removeEventListener('abort', abort);
      });
    } catch (thrown) {
      signal.throwIfAborted();
      if (this.isClosed || kind.position(progress) === undefined) throw thrown;
      const death = { progress: progress.slice(), reason: stall ?? deathOf(thrown) };
      return kind.recover(task, death, (other) => this.run(name, other, signal, watch));
    }
    return unwrap(outcome) as ResultOf<Name>;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.pools.values()].map(async (pool) => (await pool).destroy()));
  }

  private poolOf(kind: KindName): Promise<Pool> {
    if (this.isClosed) throw new Error('the threads have been stopped');
    const pool = this.pools.get(kind) ?? this.startPool(kind);
    this.pools.set(kind, pool);
    return pool;
  }

  private async startPool(kind: KindName): Promise<Pool> {
    const { Piscina } = await import('piscina');
    const pool: Pool = new Piscina({
      filename: new URL('task-thread.js', import.meta.url).href,
      workerData: { kind, source: this.source } satisfies ThreadData,
      minThreads: this.threads,
      maxThreads: this.threads,
      // Or a task that finds no free thread goes to the back.
      stricterFIFO: true,
      resourceLimits: RESOURCE_LIMITS,
    });
    // A thread that dies rejects its task, which is where the error is raised.
    return pool.on('error', () => {}).on('message', (text) => passOn(String(text)));
  }
}
