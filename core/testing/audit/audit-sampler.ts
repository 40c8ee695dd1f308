import { captureSave } from '../../files/save.js';
import { playHolds } from '../../play/run-loop.js';
import { type Budget, ITEM_COSTS, WORLD_COSTS } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, DETERMINISM, faultOf, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { RunObserver, SearchRun } from '../harness/run-observer.js';
import type { Audit } from './audit.js';
import { dataFault } from './reruns.js';
import { Trace } from './trace.js';

/** The shares of all work that go to whole audits, and to playing a run just once more. */
const AUDIT_SHARE = 0.1;
const REPEAT_SHARE = 0.04;
/** About how many times an audit plays its run. */
const AUDIT_PLAYINGS = 10;
/** Runs are traced as they are first played until the check has done this much work, each for at most so many ticks. */
const TRACING_WORK = 300_000;
const TRACED_TICKS = 2048;
/** A hidden value that shows in one run may have been left by another, so this many earlier ones are kept. */
const RECENT_RUNS = 8;

/** A share of all the work that is done. */
class Allowance {
  private used = 0;

  constructor(
    private readonly budget: Budget,
    private readonly share: number,
  ) {}

  /** It may run into debt, or the short runs would always use up what the long ones need. */
  covers(work: number, generosity = 1): boolean {
    const earned = this.share * this.budget.spent;
    const left = generosity * earned - this.used;
    return left > 0 && work < left + earned;
  }

  spend<Result>(task: () => Result): Result {
    const before = this.budget.spent;
    const result = task();
    this.used += this.budget.spent - before;
    return result;
  }
}

/** Chooses which of a search's runs go through the audit. */
export class AuditSampler implements RunObserver {
  private readonly audits: Allowance;
  private readonly repeats: Allowance;
  /** If set, the present run is noted in it, from the world with `firstHash`. */
  private trace: Trace | undefined = undefined;
  private firstHash = '';
  private lastTracingWork = 0;
  /** The latest first. */
  private recent: readonly (() => TestCase)[] = [];

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly audit: Audit,
  ) {
    this.audits = new Allowance(instrumented.budget, AUDIT_SHARE);
    this.repeats = new Allowance(instrumented.budget, REPEAT_SHARE);
  }

  /**
   * Traces the run if the search is young. That is when most things happen for the first time, and a flag in a module
   * that flips only once has to be caught in the act.
   */
  start({ engine, firstTick }: SearchRun): void {
    const { instrumented } = this;
    const focus = { from: firstTick + 1, to: firstTick + TRACED_TICKS };
    const isYoung = !instrumented.host.isSequel && instrumented.budget.spent < TRACING_WORK;
    this.trace = isYoung ? new Trace(instrumented, focus) : undefined;
    this.lastTracingWork = instrumented.budget.spent + TRACING_WORK / 4;
    if (this.trace) this.firstHash = engine.hash();
  }

  tick({ engine }: SearchRun, advance: () => void): void {
    const { trace } = this;
    // One traced run of a large game could take the whole budget.
    if (this.instrumented.budget.spent > this.lastTracingWork) trace?.endFocus(engine.tick);
    if (trace?.isInFocus(engine.tick + 1)) trace.record(engine, engine.tick + 1, advance);
    else advance();
    if (trace?.error) throw trace.error;
  }

  end(run: SearchRun, runWork: number, isNovel: boolean): Counterexample | undefined {
    const { recent } = this;
    this.recent = [run.keep(), ...recent].slice(0, RECENT_RUNS);
    const found = this.sample(run, runWork, isNovel);
    if (found?.fault.property !== DETERMINISM || found.fault.rerun !== undefined) return found;
    for (const earlier of recent) {
      const located = this.audit.examine(earlier());
      if (located?.fault.property === DETERMINISM && located.fault.system !== undefined) return located;
    }
    return found;
  }

  private sample(run: SearchRun, runWork: number, isNovel: boolean): Counterexample | undefined {
    const { audit, audits, repeats } = this;
    const { engine } = run;
    const playingWork = engine.tick * WORLD_COSTS.tick(engine);
    const generosity = isNovel ? 2 : 1;
    const isDue = audits.covers(AUDIT_PLAYINGS * playingWork, generosity);
    const change = isDue || 8 * run.data.size * ITEM_COSTS.dataValue < runWork ? run.data.change() : undefined;
    if (change !== undefined) {
      this.instrumented.deadline.lift();
      const testCase = run.testCase();
      return audit.examine(testCase) ?? { fault: dataFault(change, engine.tick, undefined, 'twin'), testCase };
    }
    let second: Counterexample | boolean = true;
    if (this.trace) second = this.playAgain(run);
    else if (repeats.covers(playingWork, generosity)) second = repeats.spend(() => this.playAgain(run));
    if (second === true && !isDue) return undefined;
    if (second !== true) this.instrumented.deadline.lift();
    const counterexample = audits.spend(() => audit.examine(run.testCase(), captureSave(engine)));
    return typeof second === 'object' && counterexample?.fault.system === undefined ? second : counterexample;
  }

  /**
   * Plays straight through a run that was pieced together from snapshots. Returns whether it ends alike or, if it leaves
   * its trace, the place.
   */
  private playAgain(run: SearchRun): Counterexample | boolean {
    const { instrumented } = this;
    const { engine } = run;
    const testCase = run.testCase();
    const ending = engine.snapshot();
    const lastHash = engine.hash();
    let trace: Trace | undefined;
    const fault = faultOf(() => {
      instrumented.begin(engine, testCase);
      playHolds(engine, testCase.inputs, (input) => {
        const advance = (): void => instrumented.step(engine, input);
        // If the run differs before its trace begins, the trace would blame the wrong system.
        if (engine.tick === run.firstTick && engine.hash() === this.firstHash) trace = this.trace;
        if (trace?.isInFocus(engine.tick + 1)) trace.compare(engine, engine.tick + 1, advance, 'twin');
        else advance();
      });
    });
    const isAlike = fault === undefined && engine.hash() === lastHash;
    engine.restore(ending);
    return fault?.property === DETERMINISM ? counterexampleOf(fault, testCase) : isAlike;
  }
}
