import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import type { Random } from '../../random.js';
import { OVERTIME } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, faultOf } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { RunObserver } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import type { Statistics } from '../harness/statistics.js';
import { sampler, seeds, styles } from '../inputs/arbitraries.js';
import type { Style } from '../inputs/styles.js';
import type { Explorer } from './explorer.js';
import { OptionSets } from './option-sets.js';
import { STRATEGIES, type Strategy, type Turn } from './strategies.js';

/** The most of the budget that one run may take, unless the caller has set the length of runs. */
const RUN_SHARE = 0.04;

/** Looks for a run that breaks a property, by giving each strategy its share of the budget. */
export class Search {
  private readonly random: Random;
  private readonly drawSeed: () => number;
  private readonly drawStyle: () => Style;
  private readonly optionSets: OptionSets;
  private readonly accounts: { readonly strategy: Strategy; work: number }[];
  private readonly workAtStart: number;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    private readonly statistics: Statistics,
    private readonly work: number,
    private readonly observer?: RunObserver,
  ) {
    this.random = drawFrom(new RandomStream(`check ${settings.seed}`));
    this.drawSeed = sampler(seeds, this.random);
    this.drawStyle = sampler(styles, this.random);
    this.optionSets = new OptionSets(instrumented, settings, statistics, this.random);
    this.accounts = STRATEGIES.filter(({ applies }) => applies?.(settings, this.optionSets) ?? true).map(
      (strategy) => ({ strategy, work: 0 }),
    );
    this.workAtStart = instrumented.budget.spent;
  }

  /** The next failing run. Called again, it goes on with what is left of the budget. */
  find(): Counterexample | undefined {
    let counterexample: Counterexample | undefined;
    // Faults within a run come back as counterexamples, so this one comes from putting options to the game.
    const fault = faultOf(() => {
      while (!counterexample && !this.isOver()) counterexample = this.playNext();
    });
    return fault ? { fault, testCase: { seed: 1, options: this.optionSets.latest, inputs: [] } } : counterexample;
  }

  private get spent(): number {
    return this.instrumented.budget.spent - this.workAtStart;
  }

  private isOver(): boolean {
    const { settings, statistics, spent, work } = this;
    const { runs, until } = settings;
    statistics.announce('searching');
    if (runs !== undefined || until) return statistics.runs >= (runs ?? Infinity) || until?.() === true;
    return spent >= work && (spent >= OVERTIME * work || statistics.missing() === undefined);
  }

  private playNext(): Counterexample | undefined {
    const { statistics, optionSets } = this;
    const { budget } = this.instrumented;
    const account = this.accounts.reduce((a, b) => (b.work / b.strategy.share < a.work / a.strategy.share ? b : a));
    const workBefore = budget.spent;
    const explorer = account.strategy.explorer?.(optionSets) ?? optionSets.pick();
    const { runner, archive } = explorer;
    const { discoveries, situations } = archive;
    const fault = faultOf(() => {
      account.strategy.run(this.turnIn(explorer));
      if (archive.discoveries > discoveries || statistics.runs % 8 === 0) explorer.draw();
    });
    const isNovel = archive.discoveries > discoveries || runner.reached.some((index) => !statistics.reached[index]);
    statistics.add(runner, explorer.firstTick);
    statistics.situations += archive.situations - situations;
    budget.chargeItems('run');
    const runWork = budget.spent - workBefore;
    account.work += runWork;
    return fault ? counterexampleOf(fault, explorer.testCase()) : this.observer?.end(explorer, runWork, isNovel);
  }

  private turnIn(explorer: Explorer): Turn {
    const { random, settings, observer, spent } = this;
    const lastWork = settings.hasLength ? Infinity : spent + RUN_SHARE * Math.max(this.work, spent);
    const isOver = (): boolean => this.isOver() || this.spent > lastWork;
    const begin = (): void => {
      explorer.begin(this.drawSeed());
      observer?.start(explorer);
    };
    const branch = (isLate: boolean): boolean => {
      const hasBranched = explorer.branch(isLate);
      if (hasBranched) observer?.start(explorer);
      else begin();
      return hasBranched;
    };
    const play: Turn['play'] = (ticks, bots = []) =>
      explorer.play({ ticks, style: this.drawStyle(), bots }, isOver, observer);
    return { settings, random, explorer, begin, branch, play, isOver };
  }
}
