import { InputError, quote, SystemError } from '../errors.js';
import { typeOfEntry } from '../field-types.js';
import { checkGameShape, type Game, type System, systemName } from '../game.js';
import type { OptionValue } from '../options.js';
import { normalizeSeed, type Seed } from '../random.js';
import type { Simulation, Snapshot } from '../simulation.js';
import { Store, type StoreCopy } from '../storage/store.js';
import { Structure } from '../storage/structure.js';
import type { Inspection, ReadonlyWorld } from '../world.js';
import { configure } from './configure.js';
import { Events } from './events.js';
import { Hasher } from './hash.js';
import type { HashSum } from './hash-sum.js';
import { InputState } from './input-state.js';
import { inspectEntities } from './inspect.js';
import { drawFrom, RandomStream, type RandomWords } from './random-stream.js';
import { State } from './state.js';
import { Worlds } from './worlds.js';

/** All of a simulation's state besides its entities and `state`. */
export interface Registers {
  seed: Seed;
  tick: number;
  outcome: string | undefined;
  /** Whether game, options and seed alone lead to tick 0 of this run, as opposed to a save. */
  isFromSetup: boolean;
  random: Seed | RandomWords;
  held: ArrayLike<number>;
}

interface Captured extends Registers, StoreCopy {
  /** Names the game, options and layout that the bytes belong to. */
  fit: string;
  held: number[];
  state: unknown[];
  byteLength: number;
}

/** The implementation of `Simulation`. Its other public members are for core alone. */
export class Engine implements Simulation {
  readonly game: Game;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly players: number;
  seed: Seed = 1;
  tick = 0;
  outcome: string | undefined = undefined;
  isFromSetup = true;
  /** The error that stopped the last step, until a restore. */
  failure: SystemError | undefined = undefined;
  /** Whether the present state came by a step, and not by a restore or reset. */
  hasStepped = false;
  readonly store: Store;
  readonly structure: Structure;
  readonly inputState: InputState;
  readonly state: State;
  readonly stream = new RandomStream(1);
  readonly worlds: Worlds;
  private readonly systems: readonly System[];
  private readonly events: Events;
  private listeners: readonly ((world: ReadonlyWorld) => void)[] = [];
  private isRunning = false;
  private hasher: Hasher | undefined = undefined;
  private fit: string | undefined = undefined;

  /** Makes an empty world. Follow with `reset` or `assume`. */
  constructor(game: unknown, givenOptions: Readonly<Record<string, unknown>> | undefined) {
    checkGameShape(game);
    const { options, data, players, capacity } = configure(game, givenOptions);
    const { schema } = game;
    this.game = game;
    this.options = options;
    this.players = players;
    this.systems = [...game.systems];
    this.store = new Store(schema.components, capacity);
    this.structure = new Structure(this.store);
    this.inputState = new InputState(schema, players);
    this.events = new Events(schema.events);
    this.state = new State(schema.state, this.store.boxed);
    const { store, structure, inputState, events, state } = this;
    this.worlds = new Worlds({
      store,
      structure,
      inputState,
      events,
      state: state.members,
      options,
      data,
      random: drawFrom(this.stream),
    });
  }

  get world(): ReadonlyWorld {
    return this.worlds.forReaders;
  }

  /** About how much memory a snapshot takes now. */
  get byteLength(): number {
    return this.store.byteLength;
  }

  step(...input: (readonly string[] | undefined)[]): void {
    if (this.isRunning === true || this.failure !== undefined) this.requireWhole('step');
    if (this.outcome !== undefined) return;
    const { inputState } = this;
    // Indexed only by constants, the rest array is never made.
    if (input.length === 1 && this.players === 1) inputState.stage(0, input[0]);
    else if (input.length === 2 && this.players === 2) {
      inputState.stage(0, input[0]);
      inputState.stage(1, input[1]);
    } else inputState.stageAll(...input);
    inputState.advance();
    this.events.clear();
    this.setTick(this.tick + 1);
    this.runSystems(this.systems);
    this.hasStepped = true;
    this.notify();
  }

  reset(seed: Seed = this.seed): void {
    this.requireIdle('reset');
    const normal = normalizeSeed(seed);
    this.store.restore(undefined);
    this.state.start();
    this.assume({
      seed: normal,
      tick: 0,
      outcome: undefined,
      isFromSetup: true,
      random: normal,
      held: this.inputState.resting,
    });
    this.runSystems([this.game.setup]);
    this.store.boxed.measure();
    this.notify();
  }

  snapshot(reuse?: Snapshot): Snapshot {
    this.requireWhole('take a snapshot');
    const fit = this.fit ?? this.describeFit();
    const into = (reuse ?? {}) as Captured;
    if (into.fit !== fit) Object.assign(into, { fit, slots: 0, pieces: [], boxed: [], held: [], state: [] });
    this.store.capture(into);
    this.store.boxed.measure();
    into.byteLength = this.byteLength;
    into.seed = this.seed;
    into.tick = this.tick;
    into.outcome = this.outcome;
    into.isFromSetup = this.isFromSetup;
    into.random = this.stream.words();
    const { current } = this.inputState;
    for (let i = 0; i < current.length; i++) into.held[i] = current[i];
    this.state.captureNumbers(into.state);
    return into;
  }

  restore(snapshot: Snapshot): void {
    this.requireIdle('restore');
    const from = snapshot as Captured;
    if (from?.fit !== (this.fit ?? this.describeFit())) {
      throw new InputError(
        `this is not a snapshot of ${quote(this.game.name)} with the same schema, options and capacity`,
      );
    }
    this.store.restore(from);
    this.state.restoreNumbers(from.state);
    this.assume(from);
    this.notify();
  }

  /** Takes on everything but the entities and `state`. */
  assume(registers: Registers): void {
    this.seed = registers.seed;
    this.setTick(registers.tick);
    this.setOutcome(registers.outcome);
    this.isFromSetup = registers.isFromSetup;
    this.stream.moveTo(registers.random);
    this.inputState.assume(registers.held);
    this.events.clear();
    this.failure = undefined;
    this.hasStepped = false;
  }

  hash(): string {
    return this.fingerprint(true, true).toString();
  }

  /** The two sums of the hash, with or without the tick and the input, in an object that the next call reuses. */
  fingerprint(hasTick: boolean, hasInput: boolean): HashSum {
    this.hasher ??= new Hasher(this.store, this.inputState, this.state);
    return this.hasher.sumOf(hasTick ? this.tick : 0, this.stream.words(), hasInput);
  }

  inspect(): Inspection {
    return { tick: this.tick, state: this.state.inspect(), entities: inspectEntities(this.store) };
  }

  subscribe(listener: (world: ReadonlyWorld) => void): () => void {
    let isOn = true;
    const entry = (world: ReadonlyWorld): void => {
      if (isOn) listener(world);
    };
    this.listeners = [...this.listeners, entry];
    return () => {
      isOn = false;
      this.listeners = this.listeners.filter((other) => other !== entry);
    };
  }

  /** Refuses what makes no sense in the middle of a tick, or after one that was cut short. */
  requireWhole(verb: string): void {
    this.requireIdle(verb);
    if (this.failure === undefined) return;
    const { game, tick, system } = this.failure;
    throw new Error(`cannot ${verb}: ${game} stopped at tick ${tick} in system ${system}; restore or reset it first`);
  }

  private requireIdle(verb: string): void {
    if (this.isRunning) throw new Error(`cannot ${verb} from inside a system`);
  }

  private runSystems(systems: readonly System[]): void {
    const { store, game } = this;
    const world = this.worlds.forSystems;
    let index = 0;
    this.isRunning = true;
    store.startTick();
    try {
      for (; index < systems.length; index++) {
        const system = systems[index];
        system(world);
        store.endSystem();
      }
      store.endTick();
      const outcome = game.outcome?.(world);
      if (outcome !== undefined && typeof outcome !== 'string') {
        throw new TypeError(`an outcome is a text, or undefined while the game goes on, not ${quote(outcome)}`);
      }
      if (outcome !== undefined) this.setOutcome(outcome);
    } catch (cause) {
      const name = index === systems.length ? 'outcome' : this.tick === 0 ? 'setup' : systemName(systems, index);
      this.failure = new SystemError(game.name, this.tick, name, cause);
      throw this.failure;
    } finally {
      this.isRunning = false;
    }
  }

  private setTick(tick: number): void {
    this.tick = tick;
    this.worlds.setTick(tick);
  }

  private setOutcome(outcome: string | undefined): void {
    this.outcome = outcome;
    this.worlds.setOutcome(outcome);
  }

  private notify(): void {
    const { listeners } = this;
    for (let i = 0; i < listeners.length; i++) listeners[i](this.world);
  }

  private describeFit(): string {
    const { name, schema } = this.game;
    const state = Object.entries(schema.state).map(([entry, declared]) => [entry, typeOfEntry(declared)]);
    const layout = [schema.components, state, schema.actions, schema.axes, this.players, this.store.capacity];
    this.fit = JSON.stringify([name, this.options, layout]);
    return this.fit;
  }
}
