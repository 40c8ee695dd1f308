import { wholeNumberText } from '../output.js';
import { createProgressLine } from '../progress-line.js';
import type { TaskRunner } from '../tasks/runner.js';
import type { Mutant } from './mutation.js';
import { type Result, tallyOf } from './results.js';
import { describeTally } from './show-results.js';
import type { Judgement, MutateTask } from './task.js';

export type Refusal = Extract<Judgement, { status: 'refused' }>;

const PROGRESS_MS = 200;

/** The results so far, in the mutants' order, once all are judged or `stop` has aborted. An error aborts it. */
export async function judgeAll(
  runner: TaskRunner,
  plan: Omit<MutateTask, 'mutant'>,
  mutants: readonly Mutant[],
  stop: AbortController,
  errorOf: (refusal: Refusal) => Error,
): Promise<Result[]> {
  const results = new Map<Mutant, Result>();
  const progress = createProgressLine();
  const describe = (): string => {
    const judged = `${wholeNumberText(results.size)} of ${wholeNumberText(mutants.length)} mutants`;
    const state = results.size === 0 ? 'checking the game unmutated' : describeTally(tallyOf([...results.values()]));
    return `${judged}: ${state}, ${Math.floor(process.uptime())} s`;
  };
  const timer = setInterval(() => progress.show(describe), PROGRESS_MS);
  const judge = async (mutant: Mutant): Promise<void> => {
    const verdict = await runner.run('mutate', { ...plan, mutant: mutant.id }, stop.signal);
    if (verdict.status !== 'refused') results.set(mutant, { mutant, verdict });
    else if (!stop.signal.aborted) throw errorOf(verdict);
  };
  // A task waits for each thread, so that none is idle, and no more, since each has a watchdog.
  const running = new Set<Promise<unknown>>();
  for (const mutant of mutants) {
    while (running.size >= 2 * Math.max(1, runner.threads)) await Promise.race(running);
    if (stop.signal.aborted) break;
    const task: Promise<unknown> = judge(mutant)
      .catch((error) => stop.abort(error))
      .finally(() => running.delete(task));
    running.add(task);
  }
  await Promise.all(running);
  clearInterval(timer);
  progress.clear();
  return mutants.flatMap((mutant) => results.get(mutant) ?? []);
}
