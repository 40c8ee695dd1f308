import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import type { Random } from '../../random.js';
import { Corpus } from '../guide/corpus.js';
import { Guide } from '../guide/guide.js';
import { GAINING_OVERTIME, ITEM_COSTS, OVERTIME } from '../harness/budget.js';
import { type Counterexample, counterexampleOf, type Fault, faultOf, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { RunObserver } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import type { Statistics } from '../harness/statistics.js';
import { sampler, seeds, styles } from '../inputs/arbitraries.js';
import type { Style } from '../inputs/styles.js';
import type { Explorer } from './explorer.js';
import { GuidedStrategy } from './guided-strategy.js';
import { OptionSets } from './option-sets.js';
import type { StartSweep } from './start-sweep.js';
import { STRATEGIES, type Strategy, type Turn } from './strategies.js';
import { SubgoalStrategy } from './subgoal-strategy.js';

/** The most of the budget that one run may take, unless the caller has set the length of runs. */
const RUN_SHARE = 0.04;

/** Looks for a run that breaks a property, by giving each strategy its share of the budget. */
export class Search {
  private readonly random: Random;
  private readonly drawSeed: () => number;
  private readonly drawStyle: () => Style;
  private readonly optionSets: OptionSets;
  private readonly accounts: { readonly strategy: Strategy; work: number }[];
  private readonly guide: Guide | undefined;
  private readonly guided: GuidedStrategy | undefined;
  private readonly corpus = new Corpus();
  private workAtStart: number;
  /** How many of the runs were those of a corpus. */
  private knownRuns = 0;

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
    const { probes, budget } = instrumented;
    const guide = probes && !settings.isUnguided ? new Guide(instrumented, probes) : undefined;
    this.guide = guide;
    this.optionSets = new OptionSets(instrumented, settings, statistics, this.random, { guide, corpus: this.corpus });
    this.guided = guide && new GuidedStrategy(guide, budget, this.random);
    const strategies = STRATEGIES.filter(({ applies }) => applies?.(settings, this.optionSets) ?? true);
    if (guide && this.guided) strategies.push(this.guided, new SubgoalStrategy(guide, budget, this.random));
    this.accounts = strategies.map((strategy) => ({ strategy, work: 0 }));
    this.workAtStart = budget.spent;
  }

  /** Plays runs from an earlier search, outside the budget, so that this one goes on from what they reach. */
  startFrom(corpus: readonly TestCase[]): Counterexample | undefined {
    return this.findWith(() => {
      for (const { seed, options, inputs } of corpus) {
        if (this.isOutOfTime()) break;
        const explorer = this.optionSets.under(options);
        this.knownRuns++;
        this.statistics.announce('searching');
        this.guide?.decide(true);
        const counterexample = this.playRun(explorer, () => {
          explorer.begin(seed);
          this.observer?.start(explorer);
          explorer.playHolds(inputs, () => this.isOutOfTime(), this.observer);
        });
        this.corpus.clear();
        if (counterexample) return counterexample;
      }
      this.workAtStart = this.instrumented.budget.spent;
      return undefined;
    });
  }

  /** The runs that are worth adding to a corpus. */
  newRuns(corpus: readonly TestCase[]): TestCase[] {
    return this.corpus.runs(this.guide?.goals ?? [], corpus);
  }

  /** The next failing run. Called again, it goes on with what is left of the budget. */
  find(): Counterexample | undefined {
    return this.findWith(() => {
      let counterexample: Counterexample | undefined;
      while (!counterexample && !this.isOver()) counterexample = this.playNext();
      return counterexample ?? (this.isBounded ? undefined : this.sweep?.finish(() => this.isOutOfTime()));
    });
  }

  private findWith(play: () => Counterexample | undefined): Counterexample | undefined {
    let counterexample: Counterexample | undefined;
    // Faults within a run come back as counterexamples, so this one comes from putting options to the game.
    const fault = faultOf(() => {
      counterexample = play();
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

  /** Whether the search goes on past its budget for no other reason than that a hard goal is giving way. */
  private get isOnlyGaining(): boolean {
    return !this.isBounded && this.spent >= this.work && this.statistics.missing() === undefined;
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
    if (statistics.runs - this.knownRuns >= (settings.runs ?? Infinity) || this.isOutOfTime()) return true;
    if (this.isBounded || spent < work) return false;
    const isGaining = this.instrumented.budget.spent - (this.guided?.lastHardGain ?? 0) < work / 2;
    return spent >= work * (statistics.missing() !== undefined ? OVERTIME : isGaining ? GAINING_OVERTIME : 1);
  }

  private playNext(): Counterexample | undefined {
    const { optionSets } = this;
    const { budget } = this.instrumented;
    const ready = this.accounts.filter(({ strategy }) => strategy.isReady?.() ?? true);
    const guided = ready.filter(({ strategy }) => strategy === this.guided);
    const account = (this.isOnlyGaining && guided.length > 0 ? guided : ready).reduce((a, b) =>
      b.work / b.strategy.share < a.work / a.strategy.share ? b : a,
    );
    const workBefore = budget.spent;
    const explorer = account.strategy.explorer?.(optionSets) ?? optionSets.pick();
    const play = (): void => {
      this.guide?.decide(false);
      try {
        account.strategy.run(this.turnIn(explorer));
      } finally {
        account.work += budget.spent - workBefore + ITEM_COSTS.run;
      }
    };
    return this.playRun(explorer, play, workBefore);
  }

  /** Counts a run, and lets the view, the observer and the sweep have their turns after it. */
  private playRun(
    explorer: Explorer,
    play: () => void,
    workBefore = this.instrumented.budget.spent,
  ): Counterexample | undefined {
    const { statistics, guide } = this;
    const { budget } = this.instrumented;
    const { runner, archive } = explorer;
    const { discoveries, situations } = archive;
    const branchFinds = guide?.branchFinds;
    let fault: Fault | undefined;
    let isNews: boolean;
    try {
      fault = faultOf(() => {
        play();
        if (archive.discoveries > discoveries || statistics.runs % 8 === 0) explorer.draw();
      });
    } finally {
      // A run that the deadline cuts short still counts.
      guide?.endRun(false);
      isNews = statistics.isNews(runner);
      if (isNews && !fault) this.corpus.addNovel(explorer.logged());
      statistics.add(runner, explorer.firstTick, explorer.hasBegun);
      statistics.situations += archive.situations - situations;
      statistics.searchWork += budget.spent - workBefore;
    }
    if (guide?.branchFinds !== branchFinds) {
      this.optionSets.favor(explorer.engine.options);
    }
    budget.chargeItems('run');
    if (fault) return counterexampleOf(fault, explorer.testCase());
    const isNovel = isNews || archive.discoveries > discoveries;
    return (
      this.observer?.end(explorer, budget.spent - workBefore, isNovel) ??
      this.sweep?.afterRun(runner, () => this.isOutOfTime())
    );
  }

  private turnIn(explorer: Explorer): Turn {
    const { random, settings, statistics, observer, spent } = this;
    const lastWork = spent + RUN_SHARE * Math.max(this.work, spent);
    let [hasStarted, hasTrials] = [false, false];
    const isOver = (): boolean => this.isOver() || ((hasTrials || !settings.hasLength) && this.spent > lastWork);
    const start = (): void => {
      hasStarted = true;
      observer?.start(explorer);
    };
    const begin = (): void => {
      explorer.begin(this.drawSeed());
      start();
    };
    const branch = (isLate: boolean): boolean => {
      const hasBranched = explorer.branch(isLate);
      if (hasBranched) start();
      else begin();
      return hasBranched;
    };
    return {
      settings,
      random,
      explorer,
      begin,
      branch,
      isOver,
      startTrial: (hasSignals = false) => {
        hasTrials = true;
        explorer.start(hasSignals);
        start();
      },
      endTrial: () => {
        statistics.addTicks(explorer.engine, explorer.firstTick);
        if (hasStarted) observer?.drop?.(explorer);
      },
      play: (ticks, bots = []) => explorer.play({ ticks, style: this.drawStyle(), bots }, isOver, observer),
      playHolds: (holds) => explorer.playHolds(holds, isOver, observer),
      hasNews: () => statistics.isNews(explorer.runner),
    };
  }
}
