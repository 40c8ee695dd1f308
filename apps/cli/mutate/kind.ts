import * as v from 'valibot';
import { OUT_OF_MEMORY } from '../../../core/internal.js';
import { integer, OPTIONS, SECONDS } from '../tasks/fields.js';
import type { TaskKind } from '../tasks/kind.js';

const MUTATE_TASK = v.object({
  mutant: integer(0),
  /** Of the source that the mutants were numbered in. */
  digest: v.string(),
  seed: v.optional(v.string()),
  options: v.optional(OPTIONS),
  effort: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  timeoutSeconds: SECONDS,
  isRetry: v.boolean(),
});

const RUN = v.object({
  seed: v.union([v.number(), v.string()]),
  options: OPTIONS,
  tick: integer(0),
  script: v.pipe(v.array(v.string()), v.readonly()),
});

const JUDGEMENT = v.variant('status', [
  v.object({ status: v.literal('caught'), reason: v.string() }),
  v.object({ status: v.literal('quiet'), reason: v.string() }),
  v.object({ status: v.literal('missed'), reason: v.string(), run: RUN }),
  // The game fails its check unmutated. The replay is a file's text.
  v.object({ status: v.literal('refused'), reason: v.string(), replay: v.optional(v.string()) }),
]);

export type MutateTask = v.InferOutput<typeof MUTATE_TASK>;
export type Judgement = v.InferOutput<typeof JUDGEMENT>;

/** Its progress is a check's count of calls, 1 while those are watched, and 1 once the mutant is switched on. */
export const mutateKind: TaskKind<MutateTask, Judgement> = {
  task: MUTATE_TASK,
  result: JUDGEMENT,
  start: async (source) => (await import('./work.js')).startMutate(source),
  position: ([calls, isWatched]) => (isWatched ? calls : undefined),
  // A loop is stopped by the thread itself, which then need not play the baseline again.
  patience: (seconds) => 1.5 * seconds + 1,
  recover: (task, { progress: [, , isMutated], reason }, run) => {
    // Memory is measured for the whole process, so another thread's mutant may have been what filled it.
    if (reason === OUT_OF_MEMORY && !task.isRetry) return run({ ...task, isRetry: true });
    return { status: isMutated ? 'caught' : 'refused', reason: `"no errors" fails: ${reason}` };
  },
};
