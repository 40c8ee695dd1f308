import { createBotController } from '../controllers.js';
import { Engine } from '../engine.js';
import { InputError, messageOf, quote, SystemError } from '../errors.js';
import { loadSave, openSave } from '../files/load-save.js';
import { formatSave } from '../files/save.js';
import { type Bot, type Game, type System, systemName } from '../game.js';
import type { Input } from '../input.js';
import { engineOf } from '../simulation.js';
import { checkScene } from '../view/check-scene.js';
import { DataGuard } from './data-guard.js';
import { type Attempt, DETERMINISM, Fault, NO_ERRORS, type OptionSet } from './fault.js';
import type { Traps } from './traps.js';
import {
  BOT_TICKS,
  copyWork,
  ENGINE_WORK,
  RESET_WORK,
  saveWork,
  tickWork,
  VALUES_PER_UNIT,
  VIEW_TICKS,
} from './work.js';

export interface NamedBot {
  /** Such as `bot seeker`. */
  readonly name: string;
  readonly bot: Bot;
}

/** Runs a game's code under watch. It counts the work, and throws a `Fault` for an error or a trapped call. */
export class Probe {
  work = 0;
  /** Called from inside the tick, after `setup` and each system. */
  afterSystem: ((name: string) => void) | undefined = undefined;
  private readonly watched: Game;
  /** The cost of making the game's `data`, judged by its size when that was last measured. */
  private dataWork = 0;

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
    this.dataWork = guard.size / VALUES_PER_UNIT;
    this.work += 4 * this.dataWork;
    return guard;
  }

  reloadWork(engine: Engine): number {
    return ENGINE_WORK + this.dataWork + 4 * saveWork(engine);
  }

  /** A new simulation from the text of this one's save. */
  reload(engine: Engine): Engine {
    this.work += 4 * saveWork(engine);
    return this.build(() => engineOf(loadSave(this.watched, formatSave(engine))));
  }

  /** Puts a simulation at a run's first tick. */
  begin(engine: Engine, { seed, start }: Pick<Attempt, 'seed' | 'start'>): void {
    this.work += RESET_WORK + copyWork(engine) + engine.store.highestId / 8;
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
    this.work += tickWork(engine);
    try {
      engine.step(...input);
    } catch (thrown) {
      this.blame(thrown, engine.tick);
    }
    this.release(engine.tick);
  }

  view(engine: Engine): void {
    const { view } = this.game;
    if (view === undefined) return;
    this.work += VIEW_TICKS * tickWork(engine);
    try {
      checkScene(view(engine.world));
    } catch (cause) {
      throw onlookerError('view', cause, engine);
    }
  }

  /** The situation that the game's `explore` names. */
  explore(engine: Engine): number | string {
    try {
      const situation = this.game.explore?.(engine.world);
      if (typeof situation === 'number' || typeof situation === 'string') return situation;
      throw new TypeError(`it must return a number or a text, not ${quote(situation)}`);
    } catch (cause) {
      throw onlookerError('explore', cause, engine);
    }
  }

  /** The way to ask a bot for one player's next actions. */
  seat(engine: Engine, { name, bot }: NamedBot, player: number): () => readonly string[] {
    const controller = createBotController(engine, [...Array(player).fill(undefined), bot]);
    return () => {
      this.work += BOT_TICKS * tickWork(engine);
      this.traps.caller = name;
      this.traps.allowsInexact = true;
      let actions: readonly string[];
      try {
        actions = controller.read()[player];
      } catch (thrown) {
        this.release(engine.tick);
        throw onlookerError(name, (thrown as Error).cause, engine);
      }
      this.release(engine.tick);
      return actions;
    };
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
    this.work += ENGINE_WORK + this.dataWork + 8 * copyWork(engine);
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
    throw new Fault(DETERMINISM, cause.message, tick, { system, cause, trial: isBot ? 'watched' : undefined });
  }
}

function onlookerError(system: string, cause: unknown, { tick }: Engine): Fault {
  return new Fault(NO_ERRORS, `${system} threw: ${messageOf(cause)}`, tick, { system, cause, trial: 'watched' });
}
