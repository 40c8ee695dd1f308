import { captureSave } from '../files/save.js';
import type { Audit } from './audit.js';
import { DETERMINISM, type Finding, faultOf, findingOf } from './fault.js';
import type { Probe } from './probe.js';
import type { Region } from './region.js';
import { Trace } from './trace.js';
import { dataFault } from './trials.js';
import { tickWork, VALUES_PER_UNIT } from './work.js';

/** The shares of all work that go to whole audits, and to playing a run just once more. */
const AUDIT_SHARE = 0.1;
const REPEAT_SHARE = 0.04;
/** About how many times an audit plays its run. */
const AUDIT_PLAYINGS = 10;
/** Runs are traced as they are first played until the check has done this much work, each for at most so many ticks. */
const TRACING_WORK = 300_000;
const TRACED_TICKS = 2048;

/** A share of all the work that is done. */
class Allowance {
  private used = 0;

  constructor(
    private readonly probe: Probe,
    private readonly share: number,
  ) {}

  /** It may run into debt, or the short runs would always use up what the long ones need. */
  covers(work: number, generosity = 1): boolean {
    const earned = this.share * this.probe.work;
    const left = generosity * earned - this.used;
    return left > 0 && work < left + earned;
  }

  spend<Result>(task: () => Result): Result {
    const before = this.probe.work;
    const result = task();
    this.used += this.probe.work - before;
    return result;
  }
}

/** Chooses which of a search's runs go through the audit. */
export class SpotChecks {
  private readonly audits: Allowance;
  private readonly repeats: Allowance;

  constructor(
    private readonly probe: Probe,
    private readonly audit: Audit,
  ) {
    this.audits = new Allowance(probe, AUDIT_SHARE);
    this.repeats = new Allowance(probe, REPEAT_SHARE);
  }

  /**
   * A trace for the run that starts at this tick, if the search is young. That is when most things happen for the first
   * time, and a flag in a module that flips only once has to be caught in the act.
   */
  traceFrom(tick: number): Trace | undefined {
    const { probe } = this;
    return probe.work < TRACING_WORK ? new Trace(probe, { from: tick + 1, to: tick + TRACED_TICKS }) : undefined;
  }

  /** Looks at the run that has just ended. One that is notable went where none had been. */
  review(region: Region, runWork: number, isNotable: boolean): Finding | undefined {
    const { audit, audits, repeats } = this;
    const { engine } = region.referee;
    const playingWork = engine.tick * tickWork(engine);
    const generosity = isNotable ? 2 : 1;
    const isDue = audits.covers(AUDIT_PLAYINGS * playingWork, generosity);
    const change = isDue || 8 * region.data.size < runWork * VALUES_PER_UNIT ? region.data.change() : undefined;
    if (change !== undefined) {
      const attempt = region.attempt();
      return audit.examine(attempt) ?? { fault: dataFault(change, engine.tick, undefined, 'twin'), attempt };
    }
    let second: Finding | boolean = true;
    if (region.trace) second = this.playAgain(region);
    else if (repeats.covers(playingWork, generosity)) second = repeats.spend(() => this.playAgain(region));
    if (second === true && !isDue) return undefined;
    const finding = audits.spend(() => audit.examine(region.attempt(), captureSave(engine)));
    return typeof second === 'object' && finding?.fault.system === undefined ? second : finding;
  }

  /**
   * Plays straight through a run that was pieced together from snapshots. Returns whether it ends alike or, if it leaves
   * its trace, the place.
   */
  private playAgain(region: Region): Finding | boolean {
    const { probe } = this;
    const { engine } = region.referee;
    const attempt = region.attempt();
    const ending = engine.snapshot();
    const lastHash = engine.hash();
    let trace: Trace | undefined;
    const fault = faultOf(() => {
      probe.begin(engine, attempt);
      for (const { ticks, actions } of attempt.inputs) {
        const advance = (): void => probe.step(engine, actions);
        for (let left = ticks; left > 0; left--) {
          // If the run differs before its trace begins, the trace would blame the wrong system.
          if (engine.tick === region.firstTick && engine.hash() === region.firstHash) trace = region.trace;
          if (trace?.isInFocus(engine.tick + 1)) trace.compare(engine, engine.tick + 1, advance, 'twin');
          else advance();
        }
      }
    });
    const isAlike = fault === undefined && engine.hash() === lastHash;
    engine.restore(ending);
    return fault?.property === DETERMINISM ? findingOf(fault, attempt) : isAlike;
  }
}
