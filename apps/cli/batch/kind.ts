import type { TaskKind } from '../tasks/kind.js';
import type { Row } from './rows.js';
import { BATCH_TASK, type BatchTask, CHUNK, type Chunk } from './task.js';

/** Its progress is how many seeds have been begun, and the tick that is being played. */
export const batchKind: TaskKind<BatchTask, Chunk> = {
  task: BATCH_TASK,
  result: CHUNK,
  start: async (source) => (await import('./work.js')).startBatch(source),
  position: ([begun, tick]) => (begun === 0 ? undefined : `${begun} ${tick}`),
  // The seed gets an error row, and those around it are played by other threads.
  recover: async (task, { progress, reason }, run) => {
    const [begun, tick] = [Math.max(1, progress[0]), progress[1]];
    const rowsOf = async (first: number, count: number): Promise<readonly Row[]> =>
      count === 0 ? [] : (await run({ ...task, first, count })).rows;
    const { game } = task;
    const seed = task.first + begun - 1;
    const [before, after] = await Promise.all([rowsOf(task.first, begun - 1), rowsOf(seed + 1, task.count - begun)]);
    const row = { game, seed, tick, outcome: null, hash: null, state: null, error: `${game}, tick ${tick}: ${reason}` };
    return { rows: [...before, row, ...after], milliseconds: 1000 * task.timeoutSeconds };
  },
  divide: (task, run) => {
    if (task.count < 2) return undefined;
    const half = Math.ceil(task.count / 2);
    const parts = [
      { ...task, count: half },
      { ...task, first: task.first + half, count: task.count - half },
    ];
    return Promise.all(parts.map((part) => run(part))).then(([one, other]) => ({
      rows: [...one.rows, ...other.rows],
      milliseconds: one.milliseconds + other.milliseconds,
    }));
  },
};
