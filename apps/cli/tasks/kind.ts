import type { GenericSchema } from 'valibot';
import type { GameSource } from '../load-game.js';

/** How many numbers a task's progress holds. They start at 0, and what they mean is up to its kind. */
export const PROGRESS_LENGTH = 8;
/** The index after those, which is 1 once the task has been asked to end with what it has. */
export const FINISH = PROGRESS_LENGTH;

/** What a thread does for one task. `progress` is memory that the thread shares with its watchdog. */
export type Work<Task, Result> = (task: Task, progress: Float64Array) => Result | Promise<Result>;

/** A task that stalled or killed its thread. */
export interface Death {
  /** As the thread left it, or all 0 if a worker's whole process died. */
  readonly progress: Float64Array;
  /** In the words of an error, such as "it did not end within 5 s". */
  readonly reason: string;
}

/** One kind of task. Tasks and results are plain data that name no path, since they may travel to another machine. */
export interface TaskKind<Task extends { readonly timeoutSeconds: number }, Result> {
  readonly task: GenericSchema<unknown, Task>;
  readonly result: GenericSchema<unknown, Result>;
  /**
   * Called once on each thread, which then serves this kind alone. It loads the game as the kind needs it, and imports
   * its code with `import()`, so that no other kind pays for that.
   */
  start(source: GameSource): Promise<Work<Task, Result>>;
  /** A value that changes while the thread gets on, or undefined while the game's code is not running. */
  position(progress: Float64Array): number | string | undefined;
  /** How many seconds the position may stay the same, if not the task's `timeoutSeconds`. */
  patience?(timeoutSeconds: number): number;
  /** The result of a task that stalled or died at a position. `run` does a task on another thread. */
  recover(task: Task, death: Death, run: (task: Task) => Promise<Result>): Result | Promise<Result>;
  /** Does a task in parts if it has any. That finds the part that kills a process, which leaves no progress to go by. */
  divide?(task: Task, run: (task: Task) => Promise<Result>): Promise<Result> | undefined;
}
