import { quote } from '../../errors.js';
import { formatHold } from '../../files/script.js';
import type { Game } from '../../game.js';
import { changedOptions, resolveOptions } from '../../options.js';
import { Audit } from '../audit/audit.js';
import { ComparedGame, SAME_AS_BEFORE } from '../compare/compared-game.js';
import { refusalDifference } from '../compare/refusals.js';
import { SEARCH_WORK } from '../harness/budget.js';
import { type Counterexample, faultOf, type TestCase } from '../harness/fault.js';
import type { Host } from '../harness/host.js';
import { resolveSettings, type Settings } from '../harness/settings.js';
import { Statistics } from '../harness/statistics.js';
import { Search } from '../search/search.js';
import { StartSweep } from '../search/start-sweep.js';
import { Shrinker } from '../shrink/shrinker.js';
import { ExhaustivePass } from '../solve/exhaustive-pass.js';
import type { Baseline } from './baseline.js';
import { type Goal, goalsOf } from './goals.js';
import { MomentPlayer } from './moment-player.js';
import type { Moment } from './moment-sampler.js';
import type { TurnLimit } from './turn-limit.js';
import type { Verdict } from './verdict.js';

/** At an effort of 1, the work for a mutant's own moments, for the common ones, for all, for a search, and for shrinking. */
const WORK = { own: 30_000, common: 30_000, all: 60_000, search: SEARCH_WORK / 30, shrink: 20_000 };
/** How many ticks are played from a moment, in one round after another. Most faults show at once. */
const ROUNDS = [4, 64, 512];
/** A run is audited, as a check would, if it is no longer than this. */
const AUDITED_TICKS = 2000;
/** A mutant can make a tick slow, and the budget cannot see that. So many turns of loops count as a unit of work. */
const TURNS_PER_UNIT = 400;

/** What all trials of a game have in common. */
export interface TrialSetup {
  readonly baseline: Baseline;
  readonly turnLimit: TurnLimit;
  readonly effort: number;
  readonly host: Host & { readonly calls: Float64Array };
}

/** Thrown as soon as the mutant is caught. */
class Caught {
  constructor(readonly reason: string) {}
}

/** The judging of one mutant. It depends on the baseline, and on nothing that was judged before. */
export class Trial {
  private readonly settings: Settings;
  private readonly game: ComparedGame;
  private readonly player: MomentPlayer;
  private readonly statistics: Statistics;
  private difference: Counterexample | undefined = undefined;
  /** Whether a property failed from a moment that the mutant does not come to by the same input. */
  private isSuspect = false;
  private lastWork = 0;
  private isShrinking = false;
  private readonly isOver = (): boolean => this.spent >= this.lastWork;

  constructor(
    private readonly setup: TrialSetup,
    original: Game,
    mutated: Game,
  ) {
    this.settings = { ...resolveSettings(mutated, setup.baseline.given), until: this.isOver };
    const isInterrupted = (): boolean => this.isShrinking && this.isOver();
    this.game = new ComparedGame(mutated, original, { ...setup.host, isInterrupted });
    this.player = new MomentPlayer(this.game, this.settings.properties);
    this.statistics = new Statistics(this.settings);
  }

  /** The `sometimes` that the check needs. This is asked of the unmutated game, to see what a mutant's search can reach. */
  findGoals(): readonly Goal[] {
    const { baseline, effort } = this.setup;
    this.game.isComparing = false;
    this.watching(() => this.startSearch().find());
    return goalsOf(baseline, this.settings, this.statistics, effort * WORK.search, effort);
  }

  judge(mutant: number, goals: readonly Goal[]): Verdict {
    const { baseline, effort } = this.setup;
    const { settings, game } = this;
    try {
      return this.watching(() => {
        const options = resolveOptions(settings.game.schema.options, settings.fixedOptions);
        const fault = faultOf(() => game.create(options));
        if (fault) this.hear({ fault, testCase: { seed: 1, options, inputs: [] } });
        this.playMoments(baseline.momentsOf(mutant), effort * WORK.own);
        this.playMoments(baseline.common, effort * WORK.common);
        // A constant has no moments of its own, and may matter in few ticks.
        if (baseline.isOfModule(mutant) && !this.difference) this.playMoments(baseline.all, effort * WORK.all, [1]);
        // Properties share the rules' constants, and a moment's world was made with the old ones.
        if (baseline.isOfModule(mutant)) this.isSuspect = false;
        const search = this.startSearch();
        this.search(search);
        this.difference ??= refusalDifference(game, this.statistics);
        game.isComparing = false;
        if (baseline.report.proof) this.visitEveryState();
        if (this.difference === undefined) return { status: 'quiet', reason: 'no run changed' };
        for (const goal of goals) this.requireGoal(goal, search);
        return this.explain(this.difference);
      });
    } catch (thrown) {
      if (thrown instanceof Caught) return { status: 'caught', reason: thrown.reason };
      throw thrown;
    }
  }

  private watching<Result>(work: () => Result): Result {
    const removeTraps = this.game.traps.set();
    try {
      return this.game.watching(() => {
        this.setup.turnLimit.watch(this.setup.host.calls);
        return work();
      });
    } finally {
      removeTraps();
    }
  }

  private get spent(): number {
    return this.game.budget.spent + this.game.guard.turns / TURNS_PER_UNIT;
  }

  private allow(work: number): void {
    this.lastWork = this.spent + work;
  }

  private playMoments(moments: readonly Moment[], work: number, rounds = ROUNDS): void {
    const { player, game } = this;
    for (const ticks of rounds) {
      this.allow(work / rounds.length);
      // New worlds get at most half, or a game with many options would have no work left for ticks.
      const halfway = this.lastWork - work / rounds.length / 2;
      for (const moment of moments) {
        if (this.isOver()) break;
        if (this.spent > halfway && !player.isReadyFor(moment)) continue;
        // Once there is a difference, only a much earlier one is of interest.
        game.isComparing = 2 * (moment.tick + ticks) < (this.difference?.fault.tick ?? Number.POSITIVE_INFINITY);
        let found = player.play(moment, ticks, this.isOver).counterexample;
        if (found?.fault.property === SAME_AS_BEFORE) {
          this.hear(found);
          found = player.play(moment, ticks, this.isOver).counterexample;
        }
        if (found === undefined) continue;
        // The mutant may have left the run before that moment, and only a whole run of its own counts.
        this.replay(found.testCase);
        this.isSuspect = true;
      }
    }
    game.isComparing = this.difference === undefined;
  }

  private replay(testCase: TestCase): void {
    const { counterexample } = this.player.replay(testCase);
    if (counterexample) this.hear(counterexample, testCase);
  }

  /** Notes a difference, after which there is no need to compare. Any other fault catches the mutant. */
  private hear(found: Counterexample, wholeRun = found.testCase): void {
    const { property, message } = found.fault;
    if (property !== SAME_AS_BEFORE) throw new Caught(`${quote(property)} fails: ${message}`);
    this.difference = found;
    this.game.isComparing = false;
    // The difference has hidden whatever else went wrong from its tick on.
    this.replay(wholeRun);
  }

  private startSearch(): Search {
    const { game, settings, statistics } = this;
    const work = Math.max(this.setup.effort * WORK.search, this.isSuspect ? SEARCH_WORK : 0);
    this.allow(work);
    return new Search(game, settings, statistics, work, undefined, new StartSweep(game, statistics));
  }

  private search(search: Search): void {
    for (let found = search.find(); found; found = search.find()) this.hear(found);
  }

  /** The game has few states, so the mutant gets as much of the exhaustive pass as a whole check would give it. */
  private visitEveryState(): void {
    const pass = new ExhaustivePass(this.game, this.settings, this.statistics);
    const [found] = this.game.budget.aside(() => {
      // Its budget is a share of what has been spent.
      this.game.budget.chargeItems('branchPoint', SEARCH_WORK);
      return pass.find();
    });
    if (found) this.hear(found);
  }

  /** Catches the mutant if a `sometimes` that the check needs seems out of its reach. */
  private requireGoal({ index, name, isHard, patience }: Goal, search: Search): void {
    const { statistics } = this;
    if (statistics.reached[index] > 0) return;
    const { moments, ticks } = this.setup.baseline.witnessesOf(index);
    const reaches = (moment: Moment): boolean => this.player.play(moment, ticks).reached.includes(index);
    if (moments.some((moment) => (isHard || moment.before === undefined) && reaches(moment))) return;
    for (const lastWork = this.spent + patience; statistics.reached[index] === 0; this.search(search)) {
      if (this.spent >= lastWork) throw new Caught(`${quote(name)} fails: no run reached it`);
      this.allow(WORK.search / 4);
    }
  }

  private explain(found: Counterexample): Verdict {
    const { game, statistics } = this;
    const settings = { ...this.settings, properties: { always: [], steps: [], sometimes: [] } };
    this.allow(this.setup.effort * WORK.shrink);
    this.isShrinking = game.isComparing = true;
    const { fault, testCase } = new Shrinker(game, new Audit(game, settings), settings, statistics, found).shrink();
    this.isShrinking = game.isComparing = false;
    const audited = fault.tick <= AUDITED_TICKS && fault.tick > 0 && new Audit(game, this.settings).examine(testCase);
    if (audited) this.hear(audited);
    const options = changedOptions(settings.game.schema.options, testCase.options);
    const run = { seed: testCase.seed, options, tick: fault.tick, script: testCase.inputs.map(formatHold) };
    return { status: 'missed', reason: fault.message, run };
  }
}
