import { captureSave, type Save } from '../files/save.js';
import { ticksOf } from '../files/script.js';
import { type Attempt, DETERMINISM, Fault, type Finding, faultOf, findingOf, type Trial } from './fault.js';
import type { Plan } from './plan.js';
import type { Probe } from './probe.js';
import { contrast, type Focus } from './trace.js';
import { Trials } from './trials.js';

const TRIALS: readonly Trial[] = ['twin', 'rewind', 'reload', 'watched'];
const EVERY_TICK: Focus = { from: 0, to: Number.POSITIVE_INFINITY };
/** How far around a difference the audit looks closely. One that comes by chance may move between playings. */
const FOCUS_TICKS = 100;
/** Then it looks closely at the whole run, again and again: a counter in a module may take many playings to come round. */
const CLOSER_LOOKS = 24;
const LOCATING_WORK = 600_000;

const around = (tick: number): Focus => ({ from: tick - FOCUS_TICKS, to: tick + FOCUS_TICKS });

/** The determinism audit. */
export class Audit {
  /** How many ticks went through every trial. */
  ticks = 0;
  private readonly openings: { readonly attempt: Attempt; readonly trials: Trials }[] = [];

  constructor(
    private readonly probe: Probe,
    private readonly plan: Plan,
  ) {}

  /**
   * Audits a run that has never been played, system by system. A flag in a module may flip only once in the life of a
   * process, so there may be no second chance to see where.
   */
  open(attempt: Attempt): Finding | undefined {
    const fault = faultOf(() => {
      const trials = new Trials(this.probe, this.plan, attempt, EVERY_TICK, false);
      this.openings.push({ attempt, trials });
      this.hold(trials, TRIALS);
    });
    return fault && findingOf(this.locate(fault, attempt), attempt);
  }

  /** Plays the opening runs once more, to see whether the runs since have left something behind. */
  close(): Finding | undefined {
    for (const { attempt, trials } of this.openings) {
      const fault = faultOf(() => trials.twin());
      if (fault) return findingOf(fault, attempt);
    }
    return undefined;
  }

  /** Audits a run. `ending` is the state in which the search, by way of snapshots, saw it end. */
  examine(attempt: Attempt, ending?: Save): Finding | undefined {
    const fault = faultOf(() => {
      const trials = new Trials(this.probe, this.plan, attempt, undefined, false);
      const difference = ending && contrast(ending, captureSave(trials.engine));
      this.hold(trials, TRIALS);
      if (!difference) return;
      this.hold(new Trials(this.probe, this.plan, attempt, EVERY_TICK, true), ['watched']);
      throw unrepeatable(`in the search ${difference} in a replay of the same run`, ending.tick);
    });
    return fault && findingOf(this.locate(fault, attempt), attempt);
  }

  /** Looks for the fault of one trial in a run that is thought to end in it. */
  retry(attempt: Attempt, trial: Trial): Fault | undefined {
    const lastTick = (attempt.start?.tick ?? 0) + ticksOf(attempt.inputs);
    return this.lookClosely(around(lastTick), attempt, trial);
  }

  private hold(trials: Trials, which: readonly Trial[]): void {
    for (const trial of which) trials[trial]();
    if (which === TRIALS) this.ticks += trials.ticks;
    if (trials.trace.error) throw trials.trace.error;
  }

  private lookClosely(focus: Focus, attempt: Attempt, trial: Trial): Fault | undefined {
    return faultOf(() => this.hold(new Trials(this.probe, this.plan, attempt, focus, true), [trial]));
  }

  /** The same fault with its system and field, if playing the run again can show them. */
  private locate(seen: Fault, attempt: Attempt): Fault {
    const { trial } = seen;
    const lastWork = this.probe.work + LOCATING_WORK;
    let fault = seen;
    for (let look = 0; trial && look < CLOSER_LOOKS && this.probe.work < lastWork && !fault.system; look++) {
      const closer = this.lookClosely(look < 2 ? around(fault.tick) : EVERY_TICK, attempt, trial);
      if (closer?.property === DETERMINISM) fault = closer;
    }
    return fault;
  }
}

/** The fault of a run that went one way in the search and another when it was played again. */
export function unrepeatable(evidence: string, tick: number): Fault {
  const advice = 'Look for a value that a system, bot or property keeps outside the world, in a module or a closure.';
  return new Fault(DETERMINISM, `${evidence}. ${advice}`, tick);
}
