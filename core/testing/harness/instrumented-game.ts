import { engineOf } from '../../engine/create-simulation.js';
import { Engine } from '../../engine/engine.js';
import { InputError, messageOf, quote, SystemError } from '../../errors.js';
import { loadSave, openSave } from '../../files/load-save.js';
import { captureSave, formatSave, type Save } from '../../files/save.js';
import { type Bot, type Game, type System, systemName } from '../../game.js';
import type { Input } from '../../input.js';
import { createBotController, movesOf } from '../../play/bots.js';
import type { Snapshot } from '../../simulation.js';
import { checkScene } from '../../view/check-scene.js';
import { Budget, ITEM_COSTS, WORLD_COSTS } from './budget.js';
import { DataGuard } from './data-guard.js';
import { DETERMINISM, Fault, NO_ERRORS, type OptionSet, type TestCase } from './fault.js';
import type { Traps } from './traps.js';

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
  private readonly watched: Game;
  /** The size of the game's `data`, when that was last measured. */
  private dataSize = 0;

  constructor(
    readonly game: Game,
    private readonly traps: Traps,
  ) {
    const { schema, setup, systems, outcome } = game;
    const watch = (name: string, system: System): System => {
      const watched: System = (world) => {
        traps.caller = name;
        system(world);
        this.afterSystem?.(name);
      };
      return Object.defineProperty(watched, 'name', { value: name });
    };
    this.watched = {
      ...game,
      schema: {
        ...schema,
        data: (options) => {
          traps.caller = 'data';
          return schema.data(options);
        },
      },
      setup: watch('setup', setup),
      systems: systems.map((system, index) => watch(systemName(systems, index), system)),
      outcome:
        outcome &&
        ((world) => {
          traps.caller = 'outcome';
          return outcome(world);
        }),
    };
  }

  /** An empty world. Throws an `InputError` if the game refuses the options. */
  create(options: OptionSet): Engine {
    return this.build(() => new Engine(this.watched, options));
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
    return this.build(() => engineOf(loadSave(this.watched, formatSave(engine))));
  }

  /** Puts a simulation at a run's first tick. */
  begin(engine: Engine, { seed, start }: Pick<TestCase, 'seed' | 'start'>): void {
    this.budget.charge('reset', engine);
    if (start) {
      engine.restore(this.build(() => engineOf(openSave(this.watched, start))).snapshot());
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
    try {
      checkScene(view(engine.world));
    } catch (cause) {
      throw readerError('view', cause, engine);
    }
  }

  /** The situation that the game's `explore` names. */
  explore(engine: Engine): number | string {
    try {
      const situation = this.game.explore?.(engine.world);
      if (typeof situation === 'number' || typeof situation === 'string') return situation;
      throw new TypeError(`it must return a number or a text, not ${quote(situation)}`);
    } catch (cause) {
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

  /** Notes that the game's code has returned, and throws if it made a trapped call. */
  private release(tick: number): void {
    const { traps } = this;
    const { caught, allowsInexact: isBot } = traps;
    traps.caller = undefined;
    traps.allowsInexact = false;
    if (caught === undefined) return;
    traps.caught = undefined;
    const { caller: system, error: cause } = caught;
    throw new Fault(DETERMINISM, cause.message, tick, { system, cause, rerun: isBot ? 'watched' : undefined });
  }
}

function readerError(system: string, cause: unknown, { tick }: Engine): Fault {
  return new Fault(NO_ERRORS, `${system} threw: ${messageOf(cause)}`, tick, { system, cause, rerun: 'watched' });
}
