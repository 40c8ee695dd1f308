import type { TaskKind } from '../tasks/kind.js';
import { patience } from '../threads/watchdog.js';
import { CHECK_TASK, type CheckTask, PACKED_PART, type PackedPart } from './task.js';

export const checkKind: TaskKind<CheckTask, PackedPart> = {
  task: CHECK_TASK,
  result: PACKED_PART,
  start: async (source) => (await import('./work.js')).startCheck(source),
  position: ([calls, isWatched]) => (isWatched ? calls : undefined),
  patience,
  // The search is deterministic, so it comes to the same call, and fails there without making it.
  recover: (task, { progress: [call], reason }, run) => {
    if (task.death || call === 0) throw new Error(`the check stopped in the game's code, and ${reason}`);
    return run({ ...task, death: { call, reason } });
  },
};
