import type { Engine } from '../../engine/engine.js';
import { type Input, NO_INPUT } from '../../input.js';
import type { Random } from '../../random.js';
import type { DataGuard } from '../harness/data-guard.js';
import { DETERMINISM, Fault, type OptionSet, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame, NamedBot } from '../harness/instrumented-game.js';
import { PropertyRunner } from '../harness/property-runner.js';
import type { RunObserver, SearchRun } from '../harness/run-observer.js';
import type { Settings } from '../harness/settings.js';
import { playInStyle, type Style } from '../inputs/styles.js';
import { Archive, type Dimension } from './archive.js';
import { InputLog } from './input-log.js';
import { legalPlay } from './legal-play.js';
import { type Signal, signalsFor } from './signals.js';

/** A part of a run in one style. */
export interface Segment {
  readonly ticks: number;
  readonly style: Style;
  /** For each player, a bot to play instead. */
  readonly bots: readonly (NamedBot | undefined)[];
}

/** How often a run asks whether the search is over. */
const PAUSE_TICKS = 128;
const PAUSE_WORK = 20_000;

/** The game under one set of options: a simulation, the run being played in it, and the situations seen so far. */
export class Explorer implements SearchRun {
  readonly engine: Engine;
  readonly runner: PropertyRunner;
  readonly data: DataGuard;
  readonly archive: Archive;
  /** The tick at which the present run began or branched. */
  firstTick = 0;
  private readonly inputLog = new InputLog();
  private readonly goals: Dimension;
  private readonly hasRoom: boolean;
  private signals: readonly Signal[] | undefined = undefined;
  private reachedCount = 0;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    options: OptionSet,
    private readonly random: Random,
    archiveBytes: number,
  ) {
    this.runner = new PropertyRunner(instrumented, settings.properties, options);
    const { engine } = this.runner;
    this.engine = engine;
    this.hasRoom = archiveBytes > 0;
    this.data = instrumented.guardData(engine);
    this.archive = new Archive(instrumented, engine, random, archiveBytes, () => this.inputLog.lastHold());
    this.goals = this.archive.addDimension(2);
  }

  /** The present run, from setup. */
  testCase(): TestCase {
    const { seed, options } = this.runner.engine;
    return { seed, options, inputs: this.inputLog.holds() };
  }

  begin(seed: number): void {
    this.firstTick = 0;
    this.inputLog.startFrom(undefined);
    this.runner.begin({ seed });
    this.startSignals();
  }

  /** Starts a run from an earlier situation, and says whether there was one. */
  branch(isLate: boolean): boolean {
    const branchPoint = this.archive.choose(isLate);
    if (branchPoint === undefined) return false;
    this.firstTick = branchPoint.snapshot.tick;
    this.inputLog.startFrom(branchPoint.lastHold);
    this.runner.resume(branchPoint.snapshot);
    this.startSignals();
    return true;
  }

  play({ ticks, style, bots }: Segment, isOver: () => boolean, observer: RunObserver | undefined): void {
    const { engine, runner, inputLog, settings } = this;
    const seats = Array.from({ length: engine.players }, (_, player) => this.seatFor(bots[player], player));
    const isMadeUp = seats.every((seat) => seat === undefined);
    const lastTick = Math.min(settings.lastTick, engine.tick + ticks);
    const { budget } = this.instrumented;
    let pauseWork = budget.spent + PAUSE_WORK;
    let input: Input = NO_INPUT;
    const advance = (): void => runner.step(input);
    for (const hold of playInStyle(style, settings.game.schema, engine.players)) {
      for (let left = hold.ticks; left > 0; left--) {
        if (engine.tick >= lastTick || engine.outcome !== undefined) return;
        input = isMadeUp ? hold.actions : hold.actions.map((own, player) => seats[player]?.(own) ?? own);
        inputLog.add(input);
        if (observer) observer.tick(this, advance);
        else advance();
        this.readSignals();
        if (engine.tick % PAUSE_TICKS !== 0 && budget.spent < pauseWork) continue;
        if (isOver()) return;
        pauseWork = budget.spent + PAUSE_WORK;
      }
    }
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

  private startSignals(): void {
    const { engine, reached } = this.runner;
    this.reachedCount = reached.length;
    this.signals ??= this.hasRoom ? signalsFor(this.instrumented, engine, this.archive) : [];
    for (const signal of this.signals) signal.look(false);
  }

  private readSignals(): void {
    const { engine, reached } = this.runner;
    if (!this.hasRoom || engine.outcome !== undefined || engine.tick === this.settings.lastTick) return;
    const { discoveries } = this.archive;
    for (const signal of this.signals ?? []) signal.look(true);
    for (; this.reachedCount < reached.length; this.reachedCount++) {
      this.archive.visit(this.goals, reached[this.reachedCount]);
    }
    if (this.archive.discoveries > discoveries) this.draw();
  }
}
