import { type Counterexample, faultOf } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { PropertyRunner } from '../harness/property-runner.js';
import type { Statistics } from '../harness/statistics.js';

/** How many starts follow each run, and how many a default check plays at least, if their work allows. */
const STARTS_PER_RUN = 4;
const LEAST_STARTS = 5000;
/** The most work that starts may take, on top of the search's and as a share of it. */
const WORK_SHARE = 0.25;
/** A unit of work, in turns of a loop. The cost of a `setup` lies in its loops, not in the size of its world. */
const TURNS_PER_UNIT = 100;

/** Where `setup` draws random numbers, tries the properties at tick 0 of seeds 1, 2, 3 and so on. */
export class StartSweep {
  private seed = 0;
  private work = 0;
  private runner: PropertyRunner | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly statistics: Statistics,
  ) {}

  /** Plays a few starts in a runner whose run is over. */
  afterRun(runner: PropertyRunner, isOver: () => boolean): Counterexample | undefined {
    if (!runner.hasRandomStart) return undefined;
    this.runner = runner;
    return this.sweepTo(this.seed + STARTS_PER_RUN, isOver);
  }

  finish(isOver: () => boolean): Counterexample | undefined {
    return this.sweepTo(LEAST_STARTS, isOver);
  }

  private sweepTo(lastSeed: number, isOver: () => boolean): Counterexample | undefined {
    const { budget, guard } = this.instrumented;
    const { runner } = this;
    while (runner && this.seed < lastSeed && this.work < WORK_SHARE * budget.spent && !isOver()) {
      const testCase = { seed: ++this.seed, options: runner.engine.options, inputs: [] };
      const { turns } = guard;
      const [fault, work] = budget.aside(() => faultOf(() => runner.begin(testCase)));
      this.work += work + (guard.turns - turns) / TURNS_PER_UNIT;
      this.statistics.addStart(runner);
      if (fault) return { fault, testCase };
    }
    return undefined;
  }
}
