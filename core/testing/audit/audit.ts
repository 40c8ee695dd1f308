import { configure } from '../../engine/configure.js';
import { captureSave, type Save } from '../../files/save.js';
import { ticksOf } from '../../holds.js';
import { resolveOptions } from '../../options.js';
import {
  type Counterexample,
  counterexampleOf,
  DETERMINISM,
  Fault,
  faultOf,
  NO_ERRORS,
  type RerunKind,
  type TestCase,
} from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { Settings } from '../harness/settings.js';
import { auditNaN } from './nan-audit.js';
import { openingRuns } from './opening-runs.js';
import { Reruns } from './reruns.js';
import { contrast, type Focus } from './trace.js';

const RERUNS: readonly RerunKind[] = ['twin', 'rewind', 'reload', 'watched', 'nudged'];
const EVERY_TICK: Focus = { from: 0, to: Number.POSITIVE_INFINITY };
/** How far around a difference the audit looks closely. One that comes by chance may move between playings. */
const FOCUS_TICKS = 100;
/** Then it looks closely at the whole run, again and again: a counter in a module may take many playings to come round. */
const CLOSER_LOOKS = 24;
const LOCATING_WORK = 600_000;

const around = (tick: number): Focus => ({ from: tick - FOCUS_TICKS, to: tick + FOCUS_TICKS });

/** The determinism audit. */
export class Audit {
  /** How many ticks went through every rerun. */
  ticks = 0;
  private readonly openings: { readonly testCase: TestCase; readonly reruns: Reruns }[] = [];

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
  ) {}

  /**
   * Audits a silent run and two busy ones, system by system, before anything else has played the game. A flag in a
   * module may flip only once in the life of a process, so there may be no second chance to see where.
   */
  open(): Counterexample | undefined {
    let testCases: TestCase[] = [];
    const options = resolveOptions(this.settings.game.schema.options, this.settings.fixedOptions);
    const refusal = faultOf(() => {
      testCases = openingRuns(this.instrumented.create(options), this.settings);
    });
    // Whatever `data` throws about the caller's own options is bad input, as it is everywhere else.
    if (refusal?.property === NO_ERRORS && !refusal.stall) configure(this.settings.game, options);
    if (refusal) return { fault: refusal, testCase: { seed: 1, options, inputs: [] } };
    if (this.instrumented.host.isSequel) return undefined;
    for (const testCase of testCases) {
      const fault = faultOf(() => {
        const reruns = new Reruns(this.instrumented, this.settings, testCase, EVERY_TICK, false);
        this.openings.push({ testCase, reruns });
        this.perform(reruns, RERUNS);
        auditNaN(this.instrumented, reruns.engine, () => testCase);
      });
      if (fault) return counterexampleOf(this.locate(fault, testCase), testCase);
    }
    return undefined;
  }

  /** Plays the opening runs once more, to see whether the runs since have left something behind. */
  close(): Counterexample | undefined {
    for (const { testCase, reruns } of this.openings) {
      const fault = faultOf(() => reruns.twin());
      if (fault) return counterexampleOf(fault, testCase);
    }
    return undefined;
  }

  /** Audits a run. `ending` is the state in which the search, by way of snapshots, saw it end. */
  examine(testCase: TestCase, ending?: Save): Counterexample | undefined {
    const fault = faultOf(() => {
      const reruns = new Reruns(this.instrumented, this.settings, testCase, undefined, false);
      const difference = ending && contrast(ending, captureSave(reruns.engine));
      if (difference) this.instrumented.deadline.lift();
      this.perform(reruns, RERUNS);
      if (!difference) return auditNaN(this.instrumented, reruns.engine, () => testCase);
      this.perform(new Reruns(this.instrumented, this.settings, testCase, EVERY_TICK, true), ['watched']);
      throw unrepeatable(`in the search ${difference} in a replay of the same run`, ending.tick);
    });
    return fault && counterexampleOf(this.locate(fault, testCase), testCase);
  }

  /** Looks for the fault of one rerun in a run that is thought to end in it. */
  retry(testCase: TestCase, rerun: RerunKind): Fault | undefined {
    const lastTick = (testCase.start?.tick ?? 0) + ticksOf(testCase.inputs);
    return this.lookClosely(around(lastTick), testCase, rerun);
  }

  private perform(reruns: Reruns, which: readonly RerunKind[]): void {
    for (const rerun of which) reruns[rerun]();
    if (which === RERUNS) this.ticks += reruns.ticks;
    if (reruns.trace.error) throw reruns.trace.error;
  }

  private lookClosely(focus: Focus, testCase: TestCase, rerun: RerunKind): Fault | undefined {
    return faultOf(() => this.perform(new Reruns(this.instrumented, this.settings, testCase, focus, true), [rerun]));
  }

  /** The same fault with its system and field, if playing the run again can show them. */
  private locate(seen: Fault, testCase: TestCase): Fault {
    const { rerun } = seen;
    this.instrumented.deadline.lift();
    const lastWork = this.instrumented.budget.spent + LOCATING_WORK;
    let fault = seen;
    for (
      let look = 0;
      rerun && look < CLOSER_LOOKS && this.instrumented.budget.spent < lastWork && !fault.system;
      look++
    ) {
      const closer = this.lookClosely(look < 2 ? around(fault.tick) : EVERY_TICK, testCase, rerun);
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
