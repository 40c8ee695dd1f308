import type { Progress } from 'tickproof/testing';
import type { CheckPart } from '../../../core/testing/internal.js';
import type { GameSource } from '../load-game.js';
import type { TaskRunner } from '../tasks/runner.js';
import { unpackPart } from './packing.js';
import { type CheckTask, IS_SHRINKING, RUNS, TICKS } from './task.js';

/** A search that has begun tells its progress several times a second, unless its worker has gone. */
const SILENCE_MS = 3000;

interface Running {
  readonly stop: AbortController;
  progress: readonly number[];
  hasBegun: boolean;
  /** When it was handed out or, once it has begun, last heard of. */
  heardMs: number;
}

/** The searches of a check that are under way, by their numbers. */
export class Searches {
  private readonly running = new Map<number, Running>();

  constructor(
    private readonly runner: TaskRunner,
    private readonly source: GameSource,
    /** Asks each to end with what it has. */
    private readonly finish: AbortSignal,
  ) {}

  get count(): number {
    return this.running.size;
  }

  get progress(): Progress {
    const sum = (index: number): number =>
      [...this.running.values()].reduce((total, { progress }) => total + (progress[index] ?? 0), 0);
    return { phase: sum(IS_SHRINKING) > 0 ? 'shrinking' : 'searching', runs: sum(RUNS), ticks: sum(TICKS) };
  }

  /** Its part, or undefined if it was stopped. `onFailure` is called once it has a failing run, before that is shrunk. */
  async run(number: number, task: CheckTask, onFailure: () => void): Promise<CheckPart | undefined> {
    const search: Running = { stop: new AbortController(), progress: [], hasBegun: false, heardMs: performance.now() };
    const { signal } = search.stop;
    const onProgress = (progress: readonly number[]): void => {
      search.progress = progress;
      search.hasBegun ||= progress[0] > 0;
      if (search.hasBegun) search.heardMs = performance.now();
      if (progress[IS_SHRINKING] && !signal.aborted) onFailure();
    };
    this.running.set(number, search);
    try {
      const packed = await this.runner.run('check', task, signal, { finish: this.finish, onProgress });
      if (signal.aborted) return undefined;
      const part = unpackPart(packed, this.source);
      if (part.report.failure?.replay) onFailure();
      return part;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      this.running.delete(number);
    }
  }

  stop(isToStop: (number: number) => boolean): void {
    for (const [number, { stop }] of this.running) if (isToStop(number)) stop.abort();
  }

  /** Stops those that do not begin, or have gone silent. One that is known to fail can be left for another worker. */
  stopIdle(isFailureAwaited: boolean): void {
    for (const { stop, heardMs, progress } of this.running.values()) {
      if (performance.now() - heardMs > SILENCE_MS && !(isFailureAwaited && progress[IS_SHRINKING])) stop.abort();
    }
  }
}
