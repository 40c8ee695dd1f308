import { setTimeout } from 'node:timers/promises';
import { clamp } from 'tickproof';
import * as v from 'valibot';
import type { CheckPart } from '../../../core/testing/internal.js';
import { integer } from '../tasks/fields.js';
import type { TaskRunner } from '../tasks/runner.js';
import { type Findings, ticksIn } from './findings.js';
import type { Searches } from './searches.js';
import type { CheckTask } from './task.js';

/** In how many rounds the default budget is spent. */
const ROUNDS = 2;
/** Under `--runs`, a round gives each search at most so many. Half of it is still far more than can be shared. */
const ROUND_RUNS = 20_000;
/** Under `--seconds`, a search lasts for half of the time, within these bounds. Each new one costs a second or two. */
const SLICE_SECONDS = { least: 20, most: 60 };
/** With less time left, a search would hardly get past its audit. */
const LAST_SECONDS = 0.5;
/** As on one thread, the time to load and the tenth in which a search closes are not taken from the time to search. */
const [LOADING_SECONDS, CLOSING_SHARE] = [2, 1.1];
const POLL_MS = 20;

export const SPENT = v.object({ searches: integer(0), rounds: integer(0), runs: integer(0), seconds: v.number() });

/** Decides which searches a check is made of. Its plan is a task for the whole check. */
export class Schedule {
  spent: v.InferOutput<typeof SPENT> = { searches: 0, rounds: 0, runs: 0, seconds: 0 };

  constructor(
    private readonly plan: CheckTask,
    private readonly runner: TaskRunner,
    private readonly searches: Searches,
    private readonly findings: Findings,
    private readonly interruption: AbortSignal,
  ) {}

  /** `onStep` is called whenever the check could be taken up again from its findings and what it has spent. */
  run(onStep: () => void): Promise<void> {
    const { seconds } = this.plan;
    return seconds === undefined ? this.runInRounds(onStep) : this.runAgainstClock(seconds, onStep);
  }

  private get isStopped(): boolean {
    return this.interruption.aborted || this.findings.hasFailingRun;
  }

  private get runsLeft(): number {
    return (this.plan.runs ?? Number.POSITIVE_INFINITY) - this.spent.runs;
  }

  /** The first search has the check's own seed, so that a proof is for the seed that was asked for. */
  private start(limits: Partial<CheckTask>, onFailure: (number: number) => void): Promise<CheckPart | undefined> {
    const { plan } = this;
    const number = this.spent.searches++;
    const seed = number === 0 ? plan.seed : `${plan.seed}/${number}`;
    return this.searches.run(number, { ...plan, ...limits, seed, isSequel: number > 0 }, () => onFailure(number));
  }

  /** A shared run that is played again counts as one of the runs. */
  private sharing(shared: CheckTask['corpus'], runs?: number): Partial<CheckTask> {
    if (runs !== undefined && runs <= shared.length) return { runs };
    return { corpus: [...this.plan.corpus, ...shared], runs: runs && runs - shared.length };
  }

  /** Nothing here depends on which search ends first, so the same seed and threads give the same report. */
  private async runInRounds(onStep: () => void): Promise<void> {
    const { plan, searches, findings } = this;
    while (!this.isStopped && (plan.runs === undefined ? this.spent.rounds < ROUNDS : this.runsLeft > 0)) {
      const shared = findings.shared();
      const count = Math.min(this.runner.threads, this.runsLeft);
      const roundRuns = Math.ceil(this.runsLeft / Math.ceil(this.runsLeft / (count * ROUND_RUNS)));
      const limitsOf = (index: number): Partial<CheckTask> =>
        plan.runs === undefined
          ? { ...this.sharing(shared), budgetShare: 1 / ROUNDS }
          : this.sharing(shared, Math.floor((roundRuns + index) / count));
      const stopLater = (failing: number): void => searches.stop((number) => number > failing);
      const parts = await Promise.all(
        Array.from({ length: count }, (_, index) => this.start(limitsOf(index), stopLater)),
      );
      for (const part of parts) if (part && !findings.hasFailingRun) findings.add(part);
      this.spent.rounds++;
      if (plan.runs !== undefined) this.spent.runs += roundRuns;
      if (!this.interruption.aborted) onStep();
    }
  }

  private async runAgainstClock(total: number, onStep: () => void): Promise<void> {
    const { plan, runner, searches, findings } = this;
    const startMs = performance.now() - 1000 * this.spent.seconds;
    const knownTicks = ticksIn(plan.corpus);
    let knownSeconds = 0;
    let promisedRuns = 0;
    let failing: number | undefined;
    /** For each thread that has come free, how long it has searched. */
    const clocks: number[] = [];
    const errors: unknown[] = [];

    const search = async (used: number, seconds: number): Promise<void> => {
      const share = Math.ceil((this.runsLeft - promisedRuns) / (runner.threads - searches.count));
      const runs = plan.runs && share;
      let own: number | undefined;
      promisedRuns += runs ?? 0;
      const part = await this.start({ ...this.sharing(findings.shared(), runs), seconds }, (number) => {
        own = number;
        failing ??= number;
        searches.stop((other) => other !== failing);
      });
      promisedRuns -= runs ?? 0;
      // If its worker died while it shrank, the next may not have come as far.
      if (own === failing) failing = undefined;
      if (part === undefined) return;
      findings.add(part);
      clocks.push(used + seconds);
      this.spent.runs += clamp(part.report.runs - plan.corpus.length, 0, runs ?? 0);
      knownSeconds = (seconds * knownTicks) / Math.max(1, part.report.ticks);
      onStep();
    };

    do {
      const elapsed = (performance.now() - startMs) / 1000;
      this.spent.seconds = elapsed;
      while (
        !this.isStopped &&
        failing === undefined &&
        searches.count < runner.threads &&
        this.runsLeft > promisedRuns
      ) {
        const used = clamp(clocks.pop() ?? elapsed, (elapsed - LOADING_SECONDS) / CLOSING_SHARE, elapsed);
        const left = total - used;
        if (left < Math.min(LAST_SECONDS, total / 2) && this.spent.searches > 0) break;
        const slice = Math.max(clamp(total / 2, SLICE_SECONDS.least, SLICE_SECONDS.most), 4 * knownSeconds);
        search(used, left < 1.5 * slice ? Math.max(left, total / 1000) : slice).catch((error) => errors.push(error));
      }
      if (elapsed > total && findings.parts > 0) searches.stopIdle(true);
      if (searches.count === 0) break;
      await setTimeout(POLL_MS);
    } while (errors.length === 0);
    if (errors.length > 0) throw errors[0];
  }
}
