import type { Failure, Progress, Report } from 'tickproof/testing';
import * as v from 'valibot';
import { type CheckPart, normalizeSeed } from '../../../core/testing/internal.js';
import type { GameSource } from '../load-game.js';
import { warn, wholeNumberText } from '../output.js';
import { identityOf } from '../queue/fingerprint.js';
import { ResumeFile } from '../queue/resume-file.js';
import { openRunner, type RunnerFlags } from '../tasks/open-runner.js';
import { Findings, SAVED_FINDINGS } from './findings.js';
import { Schedule, SPENT } from './schedule.js';
import { Searches } from './searches.js';
import type { CheckTask } from './task.js';

const POLL_MS = 50;
const SAVE_MS = 1000;

const SAVED = v.object({ findings: SAVED_FINDINGS, spent: SPENT });

export interface Onlooker {
  isInterrupted(): boolean;
  onProgress(progress: Progress): void;
}

/** Does a check as several searches, on threads or on a queue. Undefined if it was interrupted before any had begun. */
export async function checkInParts(
  source: GameSource,
  plan: CheckTask,
  flags: RunnerFlags,
  onlooker: Onlooker,
): Promise<CheckPart | undefined> {
  const runner = await openRunner(source, flags, plan.runs);
  const interruption = new AbortController();
  const { signal } = interruption;
  const searches = new Searches(runner, source, signal);
  const findings = new Findings(source);
  const schedule = new Schedule(plan, runner, searches, findings, signal);

  // An interrupted check adds to its `--corpus`, and is still the same check.
  const file = flags.queue ? new ResumeFile('check', [identityOf(source), { ...plan, corpus: [] }]) : undefined;
  const saved = file?.load(SAVED);
  if (saved) {
    findings.restore(saved.findings);
    schedule.spent = saved.spent;
    warn(`Going on after the ${wholeNumberText(findings.merged?.report.runs ?? 0)} runs that were finished.`);
  }
  let savedMs = Number.NEGATIVE_INFINITY;
  const save = (): void => {
    if (findings.hasFailingRun || (performance.now() - savedMs < SAVE_MS && searches.count > 0)) return;
    savedMs = performance.now();
    file?.save({ findings: findings.save(), spent: schedule.spent });
  };

  const look = (): void => {
    if (onlooker.isInterrupted()) interruption.abort();
    if (signal.aborted) searches.stopIdle(false);
    const { phase, runs, ticks } = searches.progress;
    const done = findings.merged?.report ?? { runs: 0, ticks: 0 };
    onlooker.onProgress({ phase, runs: done.runs + runs, ticks: done.ticks + ticks });
  };
  const timer = setInterval(look, POLL_MS);
  look();
  try {
    await runner.ready(signal);
    await schedule.run(save);
  } catch (error) {
    if (error !== signal.reason) throw error;
  } finally {
    clearInterval(timer);
    await runner.close();
  }
  if (!signal.aborted || findings.hasFailingRun) file?.remove();
  const whole = findings.whole();
  if (whole === undefined) return undefined;
  const failure = signal.aborted && !findings.hasFailingRun ? undefined : failureOf(whole.report, plan.isStrict);
  return { ...whole, report: { ...whole.report, seed: normalizeSeed(plan.seed), failure } };
}

/** A strict check fails for the warnings of the whole, which are not those of any one search. */
function failureOf({ failure, warnings: [warning] }: Report, isStrict = false): Failure | undefined {
  if (failure && failure.property !== 'little played') return failure;
  return isStrict && warning ? { property: warning.kind, message: warning.message } : undefined;
}
