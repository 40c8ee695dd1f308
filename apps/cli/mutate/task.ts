import * as v from 'valibot';
import { integer, OPTIONS, SECONDS } from '../tasks/fields.js';

export const MUTATE_TASK = v.object({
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

export const JUDGEMENT = v.variant('status', [
  v.object({ status: v.literal('caught'), reason: v.string() }),
  v.object({ status: v.literal('quiet'), reason: v.string() }),
  v.object({ status: v.literal('missed'), reason: v.string(), run: RUN }),
  // The game fails its check unmutated. The replay is a file's text.
  v.object({ status: v.literal('refused'), reason: v.string(), replay: v.optional(v.string()) }),
]);

export type MutateTask = v.InferOutput<typeof MUTATE_TASK>;
export type Judgement = v.InferOutput<typeof JUDGEMENT>;
