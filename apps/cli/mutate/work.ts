import { formatReplay, InputError } from 'tickproof';
import { quote } from '../../../core/internal.js';
import { Judge } from '../../../core/testing/internal.js';
import type { GameSource } from '../load-game.js';
import { withoutLogs } from '../output.js';
import type { Work } from '../tasks/kind.js';
import { loadMutants } from './load-mutants.js';
import { readMutation } from './mutation.js';
import type { Judgement, MutateTask } from './task.js';

/** What a thread does for `tickproof mutate`. It plays the baseline for itself, since snapshots cannot travel. */
export async function startMutate({ name }: GameSource): Promise<Work<MutateTask, Judgement>> {
  // What thousands of mutants log would bury the result, and a promise that one of them makes has caught it already.
  withoutLogs();
  process.on('unhandledRejection', () => {});
  const mutation = await readMutation(name);
  const mutants = await loadMutants(mutation, name);
  let kept: { key: string; judge: Judge } | undefined;

  return async ({ mutant, digest, seed, options, effort, timeoutSeconds }, calls) => {
    if (digest !== mutation.digest)
      throw new InputError('its source has changed since the mutants were listed', { source: name });
    const watch = { calls, timeoutSeconds };
    const key = JSON.stringify([seed, options]);
    if (kept?.key !== key) kept = { key, judge: await Judge.open(mutants, { seed, options }, watch) };
    const { failure } = kept.judge.report;
    if (failure) {
      const { property, message, replay } = failure;
      return {
        status: 'refused',
        reason: `${quote(property)} fails: ${message}`,
        replay: replay && formatReplay(replay),
      };
    }
    calls[2] = 1;
    return kept.judge.judge(mutant, effort, watch);
  };
}
