import { checkPart } from '../../../core/testing/internal.js';
import type { GameSource } from '../load-game.js';
import { withoutLogs } from '../output.js';
import { FINISH, type Work } from '../tasks/kind.js';
import { loadInstrumented } from './load-instrumented.js';
import { packPart } from './packing.js';
import { type CheckTask, IS_SHRINKING, type PackedPart, RUNS, TICKS } from './task.js';

/** What a thread does for `check --jobs` and `check --queue`. */
export async function startCheck(source: GameSource): Promise<Work<CheckTask, PackedPart>> {
  // A promise that a system made has already failed the check.
  process.on('unhandledRejection', () => {});
  // The command has shown once what the game logs as it loads.
  const restoreLogs = withoutLogs();
  const { game, variants, traps } = await loadInstrumented(source.name, source.bundle).finally(restoreLogs);

  return ({ seed, runs, ticks, options, bots, ...host }, progress) => {
    const part = checkPart(
      game,
      {
        ...{ seed, runs, ticks, options, bots },
        onProgress: (now) => {
          progress[RUNS] = now.runs;
          progress[TICKS] = now.ticks;
          if (now.phase === 'shrinking') progress[IS_SHRINKING] = 1;
        },
      },
      { ...host, traps, variants, calls: progress, isInterrupted: () => progress[FINISH] !== 0 },
    );
    return packPart(part, source);
  };
}
