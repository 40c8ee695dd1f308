import type { KindName, ResultOf, TaskOf } from './kinds.js';

/** Runs the tasks of one game, on local threads or on the workers of a queue. */
export interface TaskRunner {
  /** How many tasks run at once. On a queue it changes as workers come and go. Further tasks wait, in order. */
  readonly threads: number;
  /** Rejects with the signal's reason once it aborts, and the task is then stopped wherever it is. */
  run<Name extends KindName>(kind: Name, task: TaskOf<Name>, signal: AbortSignal): Promise<ResultOf<Name>>;
  /** Stops all tasks. The process cannot end before this is called. */
  close(): Promise<void>;
}
