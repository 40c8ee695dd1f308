import type { KindName, ResultOf, TaskOf } from './kinds.js';

/** On one machine. */
export const MOST_THREADS = 1024;
/** How often a task's progress is told. */
export const PROGRESS_MS = 200;

/** For a long task. */
export interface TaskWatch {
  /** Asks the task to end soon with what it has, by setting its progress at `FINISH`. */
  readonly finish?: AbortSignal;
  readonly onProgress?: (progress: readonly number[]) => void;
}

/** Runs the tasks of one game, on local threads or on the workers of a queue. */
export interface TaskRunner {
  /** How many tasks run at once. On a queue it changes as workers come and go. Further tasks wait, in order. */
  readonly threads: number;
  /** A task that lasts this long hides the cost of handing it over. */
  readonly taskMs: number;
  /** Waits until there is a thread. Only a caller that plans by `threads` needs to. */
  ready(signal: AbortSignal): Promise<void>;
  /** Rejects with the signal's reason once it aborts, and the task is then stopped wherever it is. */
  run<Name extends KindName>(
    kind: Name,
    task: TaskOf<Name>,
    signal: AbortSignal,
    watch?: TaskWatch,
  ): Promise<ResultOf<Name>>;
  /** Stops all tasks. The process cannot end before this is called. */
  close(): Promise<void>;
}
