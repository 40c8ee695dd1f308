import type { Engine } from '../../engine/engine.js';
import type { Hold } from '../../holds.js';
import { type Input, NO_INPUT } from '../../input.js';
import type { Random, Seed } from '../../random.js';
import type { Corpus } from '../guide/corpus.js';
import type { Guide, GuidedRun } from '../guide/guide.js';
import type { DataGuard } from '../harness/data-guard.js';
import { DETERMINISM, Fault, type OptionSet, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame, NamedBot } from '../harness/instrumented-game.js';
import { PropertyRunner } from '../harness/property-runner.js';
import type { RunObserver, SearchRun } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import { InputLog, type LoggedRun, testCaseOf } from '../inputs/input-log.js';
import { playInStyle, type Style } from '../inputs/styles.js';
import { Archive, type BranchPoint, type Dimension } from './archive.js';
import { legalPlay } from './legal-play.js';
import { type Signal, signalsFor } from './signals.js';

/** A part of a run in one style. */
export interface Segment {
  readonly ticks: number;
  readonly style: Style;
  /** For each player, a bot to play instead. */
  readonly bots: readonly (NamedBot | undefined)[];
}

/** What the explorers of one search share. Without probes there is no guide. */
export interface Findings {
  readonly guide: Guide | undefined;
  readonly corpus: Corpus;
}

/** The share of the branches that goes to what the probes have shown. */
const PROBED_WEIGHT = 6;

/** How often a run asks whether the search is over. */
const PAUSE_TICKS = 128;
const PAUSE_WORK = 20_000;

/** The game under one set of options: a simulation, the run being played in it, and the situations seen so far. */
export class Explorer implements SearchRun, GuidedRun {
  readonly engine: Engine;
  readonly runner: PropertyRunner;
  readonly data: DataGuard;
  readonly archive: Archive;
  /** The tick at which the present run began or branched. */
  firstTick = 0;
  /** Whether it began under a seed of its own. */
  hasBegun = false;
  private readonly inputLog = new InputLog();
  private readonly sometimes: Dimension;
  private readonly probed: Dimension;
  private readonly hasRoom: boolean;
  private signals: readonly Signal[] | undefined = undefined;
  private isReadingSignals = true;
  private reachedCount = 0;
  /** The present run, if it has been asked for since its last tick. */
  private run: LoggedRun | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    options: OptionSet,
    private readonly random: Random,
    archiveBytes: number,
    private readonly findings: Findings,
  ) {
    this.runner = new PropertyRunner(instrumented, settings.properties, options);
    const { engine } = this.runner;
    this.engine = engine;
    this.hasRoom = archiveBytes > 0;
    this.data = instrumented.guardData(engine);
    this.archive = new Archive(instrumented, engine, random, archiveBytes, () => this.inputLog.lastHold());
    this.sometimes = this.archive.addDimension(2);
    this.probed = this.archive.addDimension(PROBED_WEIGHT);
  }

  /** The present run, from setup. */
  testCase(): TestCase {
    return testCaseOf(this.logged());
  }

  logged(): LoggedRun {
    const { seed, options } = this.engine;
    this.run ??= { seed, options, lastHold: this.inputLog.lastHold() };
    return this.run;
  }

  begin(seed: Seed): void {
    this.findings.guide?.skip();
    this.rewind(seed, true);
    this.start(true);
    this.findings.guide?.read(this);
  }

  /** Starts a run from an earlier situation, and says whether there was one. */
  branch(isLate: boolean): boolean {
    const branchPoint = this.archive.choose(isLate);
    if (branchPoint === undefined) return false;
    this.findings.guide?.skip();
    this.rewind(branchPoint);
    this.start(true);
    return true;
  }

  /** Goes to a branch point, or to tick 0 of a seed. */
  rewind(to: BranchPoint | Seed, isNewSeed = false): void {
    const isPoint = typeof to === 'object';
    this.run = undefined;
    this.hasBegun = isNewSeed;
    this.firstTick = isPoint ? to.snapshot.tick : 0;
    this.inputLog.startFrom(isPoint ? to.lastHold : undefined);
    if (isPoint) this.runner.resume(to.snapshot);
    else this.runner.begin({ seed: to });
  }

  keep(): () => TestCase {
    const run = this.logged();
    return () => testCaseOf(run);
  }

  mark(): BranchPoint {
    return { snapshot: this.instrumented.snapshot(this.engine), lastHold: this.inputLog.lastHold() };
  }

  /** Plays a tick that has been checked before. */
  skip(input: Input): void {
    this.run = undefined;
    this.firstTick++;
    this.inputLog.add(input);
    this.instrumented.step(this.engine, input);
  }

  /** Lets a run start here. One that is steered by the probes does without the other signals, which cost more than its ticks. */
  start(hasSignals: boolean): void {
    this.reachedCount = this.runner.reached.length;
    this.isReadingSignals = hasSignals;
    this.signals ??= this.hasRoom ? signalsFor(this.instrumented, this.engine, this.archive) : [];
    if (hasSignals) for (const signal of this.signals) signal.look(false);
  }

  play({ ticks, style, bots }: Segment, isOver: () => boolean, observer: RunObserver | undefined): void {
    const { engine, settings, findings } = this;
    const seats = Array.from({ length: engine.players }, (_, player) => this.seatFor(bots[player], player));
    const holds = playInStyle(style, findings.guide?.controls ?? settings.game.schema, engine.players);
    const seat = (input: Input): Input => input.map((own, player) => seats[player]?.(own) ?? own);
    this.playHolds(holds, isOver, observer, ticks, seats.some(Boolean) ? seat : undefined);
  }

  playHolds(
    holds: Iterable<Hold>,
    isOver: () => boolean,
    observer: RunObserver | undefined,
    ticks = Number.POSITIVE_INFINITY,
    replace?: (input: Input) => Input,
  ): void {
    const { engine, runner, inputLog, settings } = this;
    const { guide } = this.findings;
    const lastTick = Math.min(settings.lastTick, engine.tick + ticks);
    const { budget } = this.instrumented;
    let pauseWork = budget.spent + PAUSE_WORK;
    let input: Input = NO_INPUT;
    const step = (): void => runner.step(input);
    const advance = guide ? () => guide.listen(step) : step;
    for (const hold of holds) {
      for (let left = hold.ticks; left > 0; left--) {
        if (engine.tick >= lastTick || engine.outcome !== undefined || guide?.hasLost) return;
        input = replace ? replace(hold.actions) : hold.actions;
        inputLog.add(input);
        this.run = undefined;
        if (observer) observer.tick(this, advance);
        else advance();
        this.readSignals();
        if (engine.tick % PAUSE_TICKS !== 0 && budget.spent < pauseWork) continue;
        if (isOver()) return;
        guide?.reconsider();
        pauseWork = budget.spent + PAUSE_WORK;
      }
    }
  }

  reach(situation: number): void {
    this.findings.corpus.addNovel(this.logged());
    if (this.canBranch()) this.archive.visit(this.probed, situation);
  }

  /** Lets the view draw the present tick. It is too slow for every tick, so it gets new situations and some endings. */
  draw(): void {
    const { instrumented } = this;
    const { engine } = this.runner;
    if (instrumented.game.view === undefined) return;
    const hash = engine.hash();
    instrumented.view(engine);
    if (engine.hash() === hash) return;
    throw new Fault(DETERMINISM, 'view changed the world', engine.tick, { system: 'view', rerun: 'watched' });
  }

  /** What takes the place of a player's made-up input, if anything does. */
  private seatFor(
    bot: NamedBot | undefined,
    player: number,
  ): ((madeUp: readonly string[]) => readonly string[]) | undefined {
    const { instrumented, engine } = this;
    if (bot === undefined) return instrumented.game.moves && legalPlay(instrumented, engine, player, this.random);
    const ask = instrumented.seat(engine, bot, player);
    // The answer is copied, since a bot may fill one list again and again.
    return () => ask().slice();
  }

  private canBranch(): boolean {
    const { engine } = this;
    return this.hasRoom && engine.outcome === undefined && engine.tick < this.settings.lastTick;
  }

  private readSignals(): void {
    const { archive, findings } = this;
    const { reached } = this.runner;
    const { discoveries } = archive;
    findings.guide?.read(this);
    if (!this.canBranch()) return;
    const probedDiscoveries = archive.discoveries;
    if (this.isReadingSignals) for (const signal of this.signals ?? []) signal.look(true);
    if (archive.discoveries > probedDiscoveries) findings.corpus.addFrontier(this.logged());
    for (; this.reachedCount < reached.length; this.reachedCount++) {
      archive.visit(this.sometimes, reached[this.reachedCount]);
    }
    if (archive.discoveries > discoveries) this.draw();
  }
}
