import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import type { Random } from '../../random.js';
import { OVERTIME } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, type Fault, faultOf } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { RunObserver } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import type { Statistics } from '../harness/statistics.js';
import { sampler, seeds, styles } from '../inputs/arbitraries.js';
import type { Style } from '../inputs/styles.js';
import type { Explorer } from './explorer.js';
import { OptionSets } from './option-sets.js';
import type { StartSweep } from './start-sweep.js';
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
    private readonly sweep?: StartSweep,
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
      if (!this.isBounded) counterexample ??= this.sweep?.finish(() => this.isOutOfTime());
    });
    return fault ? { fault, testCase: { seed: 1, options: this.optionSets.latest, inputs: [] } } : counterexample;
  }

  private get spent(): number {
    return this.instrumented.budget.spent - this.workAtStart;
  }

  /** Whether the caller has replaced the default budget. */
  private get isBounded(): boolean {
    const { runs, until } = this.settings;
    return (
      runs !== undefined ||
      until !== undefined ||
      (this.observer !== undefined && this.instrumented.host.seconds !== undefined)
    );
  }

  private isOutOfTime(): boolean {
    const { deadline } = this.instrumented;
    // The time is for the first search, which plays something however short it is, and not for those of the shrinker.
    const isTimed = this.observer !== undefined && this.statistics.runs > 0;
    return (isTimed ? deadline.isPast(1) : deadline.isInterrupted) || this.settings.until?.() === true;
  }

  private isOver(): boolean {
    const { settings, statistics, spent, work } = this;
    statistics.announce('searching');
    if (statistics.runs >= (settings.runs ?? Infinity) || this.isOutOfTime()) return true;
    return !this.isBounded && spent >= work && (spent >= OVERTIME * work || statistics.missing() === undefined);
  }

  private playNext(): Counterexample | undefined {
    const { statistics, optionSets } = this;
    const { budget } = this.instrumented;
    const account = this.accounts.reduce((a, b) => (b.work / b.strategy.share < a.work / a.strategy.share ? b : a));
    const workBefore = budget.spent;
    const explorer = account.strategy.explorer?.(optionSets) ?? optionSets.pick();
    const { runner, archive } = explorer;
    const { discoveries, situations } = archive;
    let fault: Fault | undefined;
    let isNovel: boolean;
    try {
      fault = faultOf(() => {
        account.strategy.run(this.turnIn(explorer));
        if (archive.discoveries > discoveries || statistics.runs % 8 === 0) explorer.draw();
      });
    } finally {
      // A run that the deadline cuts short still counts.
      isNovel = archive.discoveries > discoveries || runner.reached.some((index) => !statistics.reached[index]);
      statistics.add(runner, explorer.firstTick);
      statistics.situations += archive.situations - situations;
      statistics.searchWork += budget.spent - workBefore;
    }
    budget.chargeItems('run');
    const runWork = budget.spent - workBefore;
    account.work += runWork;
    if (fault) return counterexampleOf(fault, explorer.testCase());
    return this.observer?.end(explorer, runWork, isNovel) ?? this.sweep?.afterRun(runner, () => this.isOutOfTime());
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
