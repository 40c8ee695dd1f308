import { InputError, quote, SystemError } from '../errors.js';
import { checkGameShape, type Game, type System, systemName } from '../game.js';
import type { OptionValue } from '../options.js';
import { normalizeSeed, type Seed } from '../random.js';
import type { Simulation, Snapshot } from '../simulation.js';
import { Store } from '../storage/store.js';
import { Structure } from '../storage/structure.js';
import type { Inspection, ReadonlyWorld } from '../world.js';
import { Buttons } from './buttons.js';
import { configure } from './configure.js';
import { createWorlds, type Worlds } from './create-worlds.js';
import { Events } from './events.js';
import { Hasher } from './hash.js';
import { inspectEntities } from './inspect.js';
import { drawFrom, RandomStream, type RandomWords } from './random-stream.js';

/** All of a simulation's state that is not in its arena. */
export interface Registers {
  seed: Seed;
  tick: number;
  outcome: string | undefined;
  /** Whether game, options and seed alone lead to tick 0 of this run, as opposed to a save. */
  isFromSetup: boolean;
  random: Seed | RandomWords;
  held: number[];
  state: number[];
}

interface Captured extends Registers {
  /** Names the game, options and layout that the bytes belong to. */
  fit: string;
  bytes: Uint8Array;
  byteLength: number;
  highestId: number;
}

/** The implementation of `Simulation`. Its other public members are for core alone. */
export class Engine implements Simulation {
  readonly game: Game;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly players: number;
  readonly world: ReadonlyWorld;
  seed: Seed = 1;
  tick = 0;
  outcome: string | undefined = undefined;
  isFromSetup = true;
  /** The error that stopped the last step, until a restore. */
  failure: SystemError | undefined = undefined;
  /** While a frame is open, the draws that wait for its end. */
  waitingDraws: Set<() => void> | undefined = undefined;
  readonly store: Store;
  readonly structure: Structure;
  readonly buttons: Buttons;
  readonly stream = new RandomStream(1);
  readonly worlds: Worlds;
  private readonly systems: readonly System[];
  private readonly events: Events;
  private readonly state: Record<string, number>;
  private readonly stateNames: readonly string[];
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
    this.buttons = new Buttons([...schema.actions], players);
    this.events = new Events(schema.events);
    this.state = Object.seal(Object.fromEntries(Object.entries(schema.state)));
    this.stateNames = Object.keys(schema.state);
    const { store, structure, buttons, events, state } = this;
    this.worlds = createWorlds({
      store,
      structure,
      buttons,
      events,
      state,
      options,
      data,
      random: drawFrom(this.stream),
    });
    this.world = this.worlds.forReaders;
  }

  step(...input: (readonly string[] | undefined)[]): void {
    if (this.isRunning || this.failure !== undefined) this.requireWhole('step');
    if (this.outcome !== undefined) return;
    const { buttons } = this;
    const lists = Math.max(input.length, this.players);
    for (let player = 0; player < lists; player++)
      buttons.stage(player, player < input.length ? input[player] : undefined);
    buttons.advance();
    this.events.clear();
    this.setTick(this.tick + 1);
    this.runSystems(this.systems);
    this.notify();
  }

  reset(seed: Seed = this.seed): void {
    this.requireIdle('reset');
    const normal = normalizeSeed(seed);
    this.store.arena.bytes.fill(0);
    this.store.rederive(0);
    const state = Object.values(this.game.schema.state);
    this.assume({ seed: normal, tick: 0, outcome: undefined, isFromSetup: true, random: normal, held: [], state });
    this.runSystems([this.game.setup]);
    this.notify();
  }

  snapshot(reuse?: Snapshot): Snapshot {
    this.requireWhole('take a snapshot');
    const { bytes } = this.store.arena;
    const into = (reuse ?? { bytes: new Uint8Array(bytes.length), held: [], state: [] }) as Captured;
    if (into.bytes?.length !== bytes.length) into.bytes = new Uint8Array(bytes.length);
    into.bytes.set(bytes);
    into.fit = this.fit ?? this.describeFit();
    into.byteLength = bytes.length;
    into.highestId = this.store.highestId;
    into.seed = this.seed;
    into.tick = this.tick;
    into.outcome = this.outcome;
    into.isFromSetup = this.isFromSetup;
    into.random = this.stream.words();
    for (let player = 0; player < this.players; player++) into.held[player] = this.buttons.current[player];
    for (let i = 0; i < this.stateNames.length; i++) into.state[i] = this.state[this.stateNames[i]];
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
    this.store.arena.bytes.set(from.bytes);
    this.store.rederive(from.highestId);
    this.assume(from);
    this.notify();
  }

  /** Takes on everything but the entities. */
  assume(registers: Registers): void {
    this.seed = registers.seed;
    this.setTick(registers.tick);
    this.outcome = registers.outcome;
    this.isFromSetup = registers.isFromSetup;
    this.stream.moveTo(registers.random);
    this.buttons.assume(registers.held);
    for (let i = 0; i < this.stateNames.length; i++) this.state[this.stateNames[i]] = registers.state[i];
    this.events.clear();
    this.failure = undefined;
  }

  hash(): string {
    this.hasher ??= new Hasher(this.store, this.buttons, this.state);
    return this.hasher.hash(this.tick, this.stream.words());
  }

  inspect(): Inspection {
    return { tick: this.tick, state: { ...this.state }, entities: inspectEntities(this.store) };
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
    try {
      for (; index < systems.length; index++) {
        const system = systems[index];
        system(world);
        store.turn = (store.turn + 1) & 0x3fffffff;
        if (store.mayDangle) store.clearDanglingReferences();
      }
      store.endTick();
      const outcome = game.outcome?.(world);
      if (outcome !== undefined && typeof outcome !== 'string') {
        throw new TypeError(`an outcome is a text, or undefined while the game goes on, not ${quote(outcome)}`);
      }
      this.outcome = outcome;
    } catch (cause) {
      const name = index === systems.length ? 'outcome' : this.tick === 0 ? 'setup' : systemName(systems, index);
      this.failure = new SystemError(game.name, this.tick, name, cause);
      throw this.failure;
    } finally {
      this.isRunning = false;
    }
  }

  private setTick(tick: number): void {
    const { forSystems, forReaders, forBots } = this.worlds;
    this.tick = tick;
    forSystems.tick = tick;
    forReaders.tick = tick;
    forBots.tick = tick;
  }

  private notify(): void {
    const { listeners } = this;
    for (let i = 0; i < listeners.length; i++) listeners[i](this.world);
  }

  private describeFit(): string {
    const { name, schema } = this.game;
    const layout = [schema.components, this.stateNames, schema.actions, this.players, this.store.capacity];
    this.fit = JSON.stringify([name, this.options, layout]);
    return this.fit;
  }
}
