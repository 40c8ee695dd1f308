import { OUT_OF_MEMORY } from '../../../core/internal.js';
import type { TaskKind } from '../tasks/kind.js';
import { patience } from '../threads/watchdog.js';
import { JUDGEMENT, type Judgement, MUTATE_TASK, type MutateTask } from './task.js';

/** Its progress is a check's count of calls, 1 while those are watched, and 1 once the mutant is switched on. */
export const mutateKind: TaskKind<MutateTask, Judgement> = {
  task: MUTATE_TASK,
  result: JUDGEMENT,
  start: async (source) => (await import('./work.js')).startMutate(source),
  position: ([calls, isWatched]) => (isWatched ? calls : undefined),
  patience,
  recover: async (task, { progress: [calls, , hasBegun], reason }, run) => {
    // Memory is measured for the whole process, so another thread's mutant may have been what filled it.
    if (reason === OUT_OF_MEMORY && !task.isRetry) return run({ ...task, isRetry: true });
    // A worker's process that dies leaves no progress. If the game itself is to blame, another mutant fares no better.
    const other = { ...task, mutant: Number(task.mutant === 0), isRetry: true };
    const isMutated = calls === 0 && !task.isRetry ? (await run(other)).status !== 'refused' : hasBegun;
    return { status: isMutated ? 'caught' : 'refused', reason: `"no errors" fails: ${reason}` };
  },
};
