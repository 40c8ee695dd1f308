import { engineOf } from '../../engine/create-simulation.js';
import { Engine } from '../../engine/engine.js';
import { InputError, messageOf, quote, SystemError } from '../../errors.js';
import { loadSave, openSave } from '../../files/load-save.js';
import { captureSave, formatSave, type Save } from '../../files/save.js';
import { parseSite } from '../../files/stack.js';
import { type Bot, type Game, systemName } from '../../game.js';
import type { Input } from '../../input.js';
import { createBotController, movesOf } from '../../play/bots.js';
import type { Snapshot } from '../../simulation.js';
import { checkScene } from '../../view/check-scene.js';
import { installedProbes } from '../traps/probes.js';
import { Traps } from '../traps/traps.js';
import { Budget, ITEM_COSTS, WORLD_COSTS } from './budget.js';
import { DataGuard } from './data-guard.js';
import { Deadline } from './deadline.js';
import { EventOrder } from './event-order.js';
import { DETERMINISM, Fault, NO_ERRORS, type OptionSet, type TestCase } from './fault.js';
import { Guard } from './guard.js';
import type { Host } from './host.js';
import { drawnNaN } from './not-a-number.js';
import { Warnings } from './warnings.js';
import { WatchedRules } from './watched-rules.js';
import { WorldMonitor } from './world-monitor.js';

export interface NamedBot {
  /** Such as `bot seeker`. */
  readonly name: string;
  readonly bot: Bot;
}

/** Runs a game's code under watch. It counts the work, and throws a `Fault` for an error or a trapped call. */
export class InstrumentedGame {
  readonly budget = new Budget();
  /** Called from inside the tick, after `setup` and each system. */
  afterSystem: ((name: string) => void) | undefined = undefined;
  readonly traps: Traps;
  readonly guard: Guard;
  readonly deadline: Deadline;
  readonly warnings: Warnings;
  readonly eventOrder: EventOrder;
  readonly probes = installedProbes();
  private readonly monitor: WorldMonitor;
  private readonly rules: WatchedRules;
  /** The size of the game's `data`, when that was last measured. */
  private dataSize = 0;

  constructor(
    readonly game: Game,
    readonly host: Host = {},
  ) {
    this.traps = host.traps ?? new Traps();
    this.guard = new Guard(host, this.probes);
    this.deadline = new Deadline(host, this.probes?.machine);
    this.warnings = new Warnings(host.isStrict === true);
    this.eventOrder = new EventOrder(game.systems.map((_, index) => systemName(game.systems, index)));
    this.monitor = new WorldMonitor(game.schema, this.warnings, this.eventOrder);
    this.rules = new WatchedRules(this, this.monitor);
  }

  /** Does some work with the guard and the probes on. */
  watching<Result>(work: () => Result): Result {
    const stopListening = this.probes?.listen({ onOddWrite: (...write) => this.monitor.noteWrite(...write) });
    const stopGuarding = this.guard.watch();
    try {
      return work();
    } finally {
      stopGuarding();
      stopListening?.();
    }
  }

  /** An empty world of the game, or of a variant. Throws an `InputError` if it refuses the options. */
  create(options: OptionSet, game: Game = this.game): Engine {
    return this.build(() => new Engine(this.rules.of(game), options));
  }

  guardData(engine: Engine): DataGuard {
    const guard = new DataGuard(engine.world.data);
    this.dataSize = guard.size;
    this.budget.chargeItems('dataValue', 4 * guard.size);
    return guard;
  }

  reloadWork(engine: Engine): number {
    return WORLD_COSTS.create(engine) + ITEM_COSTS.dataValue * this.dataSize + WORLD_COSTS.saveAndLoad(engine);
  }

  /** A new simulation from the text of this one's save. */
  reload(engine: Engine): Engine {
    this.budget.charge('saveAndLoad', engine);
    return this.build(() => engineOf(loadSave(this.rules.of(this.game), formatSave(engine))));
  }

  /** Puts a simulation at a run's first tick. */
  begin(engine: Engine, { seed, start }: Pick<TestCase, 'seed' | 'start'>): void {
    this.budget.charge('reset', engine);
    if (start) {
      engine.restore(this.build(() => engineOf(openSave(engine.game, start))).snapshot());
      return;
    }
    try {
      engine.reset(seed);
    } catch (thrown) {
      this.blame(thrown, 0);
    }
    this.release(0);
  }

  step(engine: Engine, input: Input): void {
    this.deadline.beforeTick();
    this.budget.charge('tick', engine);
    try {
      engine.step(...input);
    } catch (thrown) {
      this.blame(thrown, engine.tick);
    }
    this.release(engine.tick);
  }

  snapshot(engine: Engine, reuse?: Snapshot): Snapshot {
    this.budget.charge('copy', engine);
    return engine.snapshot(reuse);
  }

  restore(engine: Engine, snapshot: Snapshot): void {
    this.budget.charge('copy', engine);
    engine.restore(snapshot);
  }

  hash(engine: Engine): string {
    this.budget.charge('hash', engine);
    return engine.hash();
  }

  capture(engine: Engine): Save {
    this.budget.charge('inspect', engine);
    return captureSave(engine);
  }

  view(engine: Engine): void {
    const { view } = this.game;
    if (view === undefined) return;
    this.budget.charge('view', engine);
    let place: string | undefined;
    try {
      this.guard.enter('view');
      place = drawnNaN(checkScene(view(engine.world)));
    } catch (cause) {
      this.release(engine.tick, true);
      throw readerError('view', cause, engine);
    }
    if (place)
      this.warnings.raise('not a number', 'view', engine.tick, 'view', () => [`drew NaN as ${place}`, undefined]);
    this.release(engine.tick, true);
  }

  /** The situation that the game's `explore` names. */
  explore(engine: Engine): number | string {
    try {
      this.guard.enter('explore');
      const situation = this.game.explore?.(engine.world);
      if (typeof situation === 'number' || typeof situation === 'string') return situation;
      throw new TypeError(`it must return a number or a text, not ${quote(situation)}`);
    } catch (cause) {
      this.release(engine.tick, true);
      throw readerError('explore', cause, engine);
    }
  }

  /** The way to ask a bot for one player's next actions. */
  seat(engine: Engine, { name, bot }: NamedBot, player: number): () => readonly string[] {
    const controller = createBotController(engine, [...Array(player).fill(undefined), bot]);
    const read = (): readonly string[] => {
      try {
        return controller.read()[player];
      } catch (thrown) {
        throw (thrown as Error).cause;
      }
    };
    return () => this.ask(engine, name, read);
  }

  /** The inputs that the game's `moves` calls legal for a player, or those of them that `choose` keeps, checked. */
  moves(engine: Engine, player: number, choose: (moves: Input) => Input = (all) => all): Input {
    return this.ask(engine, 'moves', () => {
      const moves = choose(movesOf(this.game, engine.worlds.forBots, player));
      for (const move of moves) engine.inputState.check(move);
      return moves;
    });
  }

  /** Calls something that gives input. It may use any math, since a replay holds its answers. */
  private ask<Answer>(engine: Engine, name: string, question: () => Answer): Answer {
    this.budget.charge('bot', engine);
    this.traps.caller = name;
    this.traps.allowsInexact = true;
    let answer: Answer;
    try {
      this.guard.enter(name);
      answer = question();
    } catch (cause) {
      this.release(engine.tick);
      throw readerError(name, cause, engine);
    }
    this.release(engine.tick);
    return answer;
  }

  private build(make: () => Engine): Engine {
    let engine: Engine;
    try {
      engine = make();
    } catch (thrown) {
      this.release(0);
      // What `data` throws on purpose refuses the options. These two kinds are what a slip throws.
      const cause = thrown instanceof InputError ? thrown.cause : undefined;
      if (!(cause instanceof TypeError || cause instanceof ReferenceError)) throw thrown;
      throw new Fault(NO_ERRORS, `data threw: ${cause.message}`, 0, { system: 'data', cause });
    }
    this.release(0);
    engine.store.boxed.onOddItem = (place, value) => this.monitor.noteItem(place, value);
    this.budget.charge('create', engine);
    this.budget.chargeItems('dataValue', this.dataSize);
    return engine;
  }

  private blame(thrown: unknown, tick: number): never {
    this.release(tick);
    if (!(thrown instanceof SystemError)) throw thrown;
    const { system, cause } = thrown;
    throw new Fault(NO_ERRORS, `${system} threw: ${messageOf(cause)}`, tick, { system, cause });
  }

  /** Notes that the game's code has returned, and throws if it stalled, made a trapped call or must not warn. */
  release(tick: number, isReader: boolean = this.traps.allowsInexact): void {
    const { traps, guard, warnings } = this;
    const { caught } = traps;
    const { stall } = guard;
    const { fault } = warnings;
    guard.leave();
    this.rules.leave();
    traps.allowsInexact = false;
    if (caught === undefined && stall === undefined && fault === undefined) return;
    traps.caught = guard.stall = warnings.fault = undefined;
    const rerun = isReader ? 'watched' : undefined;
    if (stall) {
      this.budget.chargeItems(stall === guard.expected ? 'hastyStall' : 'stall');
      const source = stall.site === undefined ? undefined : parseSite(stall.site);
      const message = stall.reason.replace(/^it/, () => stall.caller);
      throw new Fault(NO_ERRORS, message, tick, { system: stall.caller, source, stall, rerun });
    }
    if (caught === undefined) throw fault;
    const { caller: system, error: cause, source } = caught;
    throw new Fault(DETERMINISM, cause.message, tick, { system, cause, source, rerun });
  }
}

function readerError(system: string, cause: unknown, { tick }: Engine): Fault {
  return new Fault(NO_ERRORS, `${system} threw: ${messageOf(cause)}`, tick, { system, cause, rerun: 'watched' });
}
