import { configure } from '../../engine/configure.js';
import { changedOptions, resolveOptions } from '../../options.js';
import type { Seed } from '../../random.js';
import { SEARCH_WORK } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, faultOf, type OptionSet, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { PropertyRunner } from '../harness/property-runner.js';
import type { Settings } from '../harness/settings.js';
import type { Statistics } from '../harness/statistics.js';
import { isEnumerable } from './choices.js';
import type { Problem } from './problem.js';
import { Solver } from './solver.js';

/** That no run breaks a property, under one seed and one set of options. */
export interface Proof {
  readonly seed: Seed;
  /** Those that are not at their defaults. */
  readonly options: OptionSet;
  readonly states: number;
  /** Whether the runs are only those that keep to the game's `moves`. */
  readonly isOfLegalMoves: boolean;
}

/** Of the work that the check has done before, for the search without hints and for the one with them. */
const [SHARE, HINTED_SHARE] = [0.2, 0.1];
/** Of that, for a game that reads the tick. Few of those have an end of states. */
const CLOCK_SHARE = 0.25;
/** A hint that throws is for `solve` to report. No replay would show it. */
const HINTS: readonly unknown[] = ['the key', 'the estimate'];
const MOST_BYTES = 128 * 1024 * 1024;

/** Visits a game's states breadth-first, for as long as its share of a check's budget lasts. */
export class ExhaustivePass {
  proof: Proof | undefined = undefined;
  /** The ways to the `sometimes` that only it has reached. */
  readonly witnesses: TestCase[] = [];

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    private readonly statistics: Statistics,
  ) {}

  find(): Counterexample | undefined {
    const { instrumented, settings } = this;
    const { game, seed, lastTick } = settings;
    const options = resolveOptions(game.schema.options, settings.fixedOptions);
    if (lastTick === 0 || !isEnumerable(game, configure(game, options).players)) return undefined;
    const { spent } = instrumented.budget;
    // Overtime for a `sometimes` does not lengthen it, and nor does an `until`, whose time is already up.
    const isLengthened = settings.runs !== undefined || instrumented.host.seconds !== undefined;
    const work = isLengthened ? spent : Math.min(spent, SEARCH_WORK);
    const { counterexample, states } = this.search({ options }, SHARE * work);
    if (counterexample) return counterexample;
    if (states !== undefined) {
      const changed = changedOptions(game.schema.options, options);
      this.proof = { seed, options: changed, states, isOfLegalMoves: game.moves !== undefined };
      return undefined;
    }
    if (game.hints === undefined) return undefined;
    // Hints can prove nothing, but a failing run that they lead to is as real as any.
    const { key, period, estimate: given } = game.hints;
    const estimate = typeof given === 'object' ? Object.values(given)[0] : given;
    const hinted = this.search({ options, key, period, estimate }, HINTED_SHARE * work).counterexample;
    return HINTS.includes(hinted?.fault.system) ? undefined : hinted;
  }

  /** Gives the count of states if it visited all. */
  private search(
    given: Pick<Problem, 'options' | 'key' | 'period' | 'estimate'>,
    work: number,
  ): { counterexample?: Counterexample; states?: number } {
    const { instrumented, settings, statistics } = this;
    const { game, seed, lastTick } = settings;
    const sometimes = settings.properties.sometimes.filter((_, index) => statistics.reached[index] === 0);
    const firstWork = instrumented.budget.spent;
    const isOver = (): boolean => {
      statistics.announce('searching');
      const hasClock = solver.traversal.counted.tick !== undefined && given.period === undefined;
      return instrumented.budget.spent - firstWork > (hasClock ? CLOCK_SHARE * work : work);
    };
    const solver: Solver = new Solver(
      instrumented,
      { ...given, game, seed, properties: { ...settings.properties, sometimes }, isAll: false },
      { states: Number.POSITIVE_INFINITY, bytes: MOST_BYTES, lastTick, isOver },
    );
    solver.search();
    const { ending, table, witnesses } = solver.traversal;
    // What it has found must not be lost for lack of time.
    if (ending === 'fault' || ending === 'exhausted') instrumented.deadline.lift();
    let counterexample = solver.counterexample();
    for (const way of witnesses.values()) counterexample ??= this.count(solver.play(way));
    return { counterexample, states: ending === 'exhausted' ? table.size : undefined };
  }

  /** Plays a way to a `sometimes` as one of the check's runs. */
  private count(testCase: TestCase): Counterexample | undefined {
    const runner = new PropertyRunner(this.instrumented, this.settings.properties, testCase.options);
    const fault = faultOf(() => runner.play(testCase));
    this.statistics.add(runner, 0);
    this.witnesses.push(testCase);
    return fault && counterexampleOf(fault, testCase);
  }
}
