import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import type { Random } from '../../random.js';
import type { Snapshot } from '../../simulation.js';
import type { Counterexample, TestCase } from '../harness/fault.js';
import type { RunObserver, SearchRun } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import type { Reach } from './reach.js';

/** A tick of one of the unmutated game's runs. */
export interface Moment {
  /** Filled in when the run has ended. */
  readonly run: { testCase: TestCase };
  readonly tick: number;
  /** The world before that tick. Tick 0, which is `data` and `setup`, has none. */
  readonly before: Snapshot | undefined;
  /** Drawn at random. Each mutant keeps its lowest, so it gets a fair sample, and mutants share most of their snapshots. */
  readonly rank: number;
}

/** Where one mutant would have done something else, or one `sometimes` became true. */
export interface Moments {
  earliest: Moment | undefined;
  /** By rank. */
  readonly sample: Moment[];
  /** How many ticks the search had played by the first. */
  ticksToFirst: number;
}

const MOST_SAMPLED = 48;
/** For all snapshots, if about four mutants share each. */
const SAMPLE_BYTES = 4 * 128 * 1024 * 1024;

/** Looks on while the unmutated game is searched, and keeps moments for each mutant and then for each `sometimes`. */
export class MomentSampler implements RunObserver {
  readonly moments: readonly Moments[];
  ticks = 0;
  private readonly random: Random;
  private readonly firstGoal: number;
  private wasTrue: boolean[] = [];
  private run = {} as Moment['run'];
  private isRunKept = false;
  private spare: Snapshot | undefined = undefined;

  constructor(
    private readonly settings: Settings,
    private readonly reach: Reach,
    private readonly inner: RunObserver,
  ) {
    this.moments = Array.from(reach.isReached, () => ({ earliest: undefined, sample: [], ticksToFirst: 0 }));
    this.random = drawFrom(new RandomStream(`mutate ${settings.seed}`));
    this.firstGoal = reach.isReached.length - settings.properties.sometimes.length;
    this.open(0);
  }

  start(run: SearchRun): void {
    this.run = {} as Moment['run'];
    this.isRunKept = false;
    this.wasTrue = [];
    this.noteGoals(run);
    if (run.engine.tick === 0) this.keep(run, undefined);
    this.inner.start(run);
  }

  tick(run: SearchRun, advance: () => void): void {
    const { engine } = run;
    this.ticks++;
    this.spare = engine.snapshot(this.spare);
    this.open(engine.tick + 1);
    this.inner.tick(run, advance);
    this.noteGoals(run);
    if (this.keep(run, this.spare)) this.spare = undefined;
  }

  drop(run: SearchRun): void {
    if (this.isRunKept) this.run.testCase = run.testCase();
    this.open(0);
  }

  end(run: SearchRun, work: number, isNovel: boolean): Counterexample | undefined {
    if (this.isRunKept) this.run.testCase = run.testCase();
    const counterexample = this.inner.end(run, work, isNovel);
    this.open(0);
    return counterexample;
  }

  private open(tick: number): void {
    const { reach } = this;
    if (reach.wanted.size > 0) reach.wanted.clear();
    reach.tick = tick;
    // A run has many ticks and one start, and the starts must not all be outranked.
    reach.rank = this.random.float() / (tick === 0 ? 16 : 1);
  }

  private noteGoals({ engine }: SearchRun): void {
    for (const [index, { test }] of this.settings.properties.sometimes.entries()) {
      if (this.wasTrue[index]) continue;
      this.wasTrue[index] = test(engine.world, engine.world) === true;
      if (this.wasTrue[index]) this.reach.note(this.firstGoal + index);
    }
  }

  /** Says whether the moment was wanted. */
  private keep(run: SearchRun, before: Snapshot | undefined): boolean {
    const { wanted, tick, rank, earliestTick, highestRank } = this.reach;
    if (wanted.size === 0) return false;
    const moment = { run: this.run, tick, before, rank };
    const room = Math.min(MOST_SAMPLED, Math.ceil(SAMPLE_BYTES / (run.engine.byteLength * this.moments.length)));
    for (const index of wanted) {
      const moments = this.moments[index];
      const { sample } = moments;
      if (moments.earliest === undefined) moments.ticksToFirst = this.ticks;
      if (tick < earliestTick[index]) [moments.earliest, earliestTick[index]] = [moment, tick];
      if (rank >= highestRank[index]) continue;
      sample.splice(sample.findLastIndex((other) => other.rank < rank) + 1, 0, moment);
      sample.splice(room);
      if (sample.length === room) highestRank[index] = sample[room - 1].rank;
    }
    this.isRunKept = true;
    return true;
  }
}
