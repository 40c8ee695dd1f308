import { checkBindings, checkSounds, type GamepadBinding, type PointerBinding, type Sound } from './devices.js';
import { checkNames, InputError, quote, unknownName } from './errors.js';
import { checkKeys, type KeyBinding } from './keys.js';
import type { Random } from './random.js';
import type { Scene } from './scene.js';
import { checkSchema, type Schema } from './schema.js';
import type { Lenient, Move, Options, ReadonlyWorld, World } from './world.js';

/** One rule of a game, run once a tick. */
export type System<S extends Schema = Schema> = (world: World<S>) => void;

/** Chooses one player's actions for the next tick. It keeps no memory, so a run resumed from a save is unchanged. */
export type Bot<S extends Schema = Schema> = (world: ReadonlyWorld<S>, player: number, random: Random) => Move<S>;

type Reader<S extends Schema, Result> = Lenient<(world: ReadonlyWorld<S>) => Result>;

/** Claims about a game, by name, for `tickproof/testing` to try. */
export interface Properties<S extends Schema = Schema> {
  /** True after setup and after every tick. */
  readonly always?: Readonly<Record<string, Reader<S, boolean>>>;
  /** True of the worlds before and after every tick. */
  readonly steps?: Readonly<Record<string, Lenient<(before: ReadonlyWorld<S>, after: ReadonlyWorld<S>) => boolean>>>;
  /** True at some tick of some run. */
  readonly sometimes?: Readonly<Record<string, Reader<S, boolean>>>;
}

type Axis<S extends Schema> = keyof S['axes'] & string;

/** What the solver may assume, if it is asked to. Each sees what a bot sees. */
export interface Hints<S extends Schema = Schema> {
  /** Stands for the entities and `state`: worlds with equal lists play alike. */
  readonly key?: Reader<S, readonly (number | string | boolean)[]>;
  /** Ticks this far apart play alike. */
  readonly period?: number;
  /** At least how many ticks the goal is away, or Infinity if it is out of reach. Give one, or one for each goal by name. */
  readonly estimate?: Reader<S, number> | Readonly<Record<string, Reader<S, number>>>;
}

type Size<S extends Schema> = number | Lenient<(options: Options<S>, data: ReadonlyWorld<S>['data']) => number>;

/** A whole game as a plain value. Vary it by spreading. Without a type argument it stands for any game. */
export interface Game<S extends Schema = Schema> {
  readonly name: string;
  /** Its name as people read it. By default, `name`. */
  readonly title?: string;
  /** Its goal, in a sentence. */
  readonly description?: string;
  readonly schema: S;
  readonly ticksPerSecond: number;
  /** Fills the empty world, at tick 0. */
  readonly setup: NoInfer<Lenient<System<S>>>;
  /** Run in this order, once a tick. */
  readonly systems: readonly NoInfer<Lenient<System<S>>>[];
  /** The version of the rules, 1 by default. Raise it when old replays would play differently. */
  readonly version?: number;
  /** How many players give input, 1 by default. */
  readonly players?: NoInfer<Size<S>>;
  /** How many entities fit at once, 256 by default. */
  readonly capacity?: NoInfer<Size<S>>;
  /** Asked after setup and after each tick. A text, such as 'won', ends the game. */
  readonly outcome?: NoInfer<Reader<S, string | undefined>>;
  /** The inputs that are legal for a player now, for the `random` bot, the search and the solver. It sees what a bot sees. */
  readonly moves?: NoInfer<Lenient<(world: ReadonlyWorld<S>, player: number) => readonly (readonly string[])[]>>;
  readonly view?: NoInfer<Reader<S, Scene>>;
  readonly keys?: readonly NoInfer<KeyBinding<Move<S>[number]>>[];
  readonly pointer?: readonly NoInfer<PointerBinding<Move<S>[number], Axis<S>>>[];
  readonly gamepad?: readonly NoInfer<GamepadBinding<Move<S>[number], Axis<S>>>[];
  /** What is heard in a tick with this event. A list is played one after another. */
  readonly sounds?: NoInfer<{ readonly [Name in keyof S['events']]?: Sound | readonly Sound[] }>;
  readonly bots?: Readonly<Record<string, NoInfer<Lenient<Bot<S>>>>>;
  readonly properties?: NoInfer<Properties<S>>;
  /** Names the situation the game is in, so that a search can branch from each new one. */
  readonly explore?: NoInfer<Reader<S, number | string>>;
  readonly hints?: NoInfer<Hints<S>>;
}

/** `Game` would let through a system that needs more than the schema has. */
interface Strict<S extends Schema> {
  readonly setup: System<S>;
  readonly systems: readonly System<S>[];
}

/** Checks a game and returns it, typed by its schema. */
export function defineGame<S extends Schema>(game: Game<S> & NoInfer<Strict<S>>): Game<S> {
  checkGameShape(game);
  return game;
}

/** Makes a system run only in ticks where the condition holds. It keeps its name. */
export function when<W extends Seen & Changed, Seen = W, Changed = W>(
  condition: (world: Seen) => boolean,
  system: (world: Changed) => void,
): (world: W) => void {
  checkFunction("when's condition", condition);
  checkFunction("when's system", system);
  const conditional = (world: W): void => {
    if (condition(world)) system(world);
  };
  return Object.defineProperty(conditional, 'name', { value: system.name });
}

/** A system's name in messages and tables. Of several with one name, the later ones are numbered: `eat #2`. */
export function systemName(systems: readonly { readonly name: string }[], index: number): string {
  const { name } = systems[index];
  const namesakes = systems.slice(0, index).filter((other) => other.name === name).length;
  return name === '' ? `systems[${index}]` : namesakes > 0 ? `${name} #${namesakes + 1}` : name;
}

const FUNCTIONS = ['outcome', 'moves', 'view', 'explore'] as const;
const TEXTS = ['title', 'description'] as const;
const PARTS = ['name', 'schema', 'ticksPerSecond', 'setup', 'systems', 'version', 'players', 'capacity'].concat(
  FUNCTIONS,
  TEXTS,
  ['keys', 'pointer', 'gamepad', 'sounds', 'bots', 'properties', 'hints'],
);

function checkFunction(part: string, given: unknown, source?: string): void {
  if (typeof given !== 'function') throw new InputError(`${part} must be a function, not ${quote(given)}`, { source });
  if (/Async|Generator/.test(Object.prototype.toString.call(given))) {
    throw new InputError(`${part} cannot be async or a generator; a tick runs to its end at once`, { source });
  }
}

/** Checking a game costs more than making a world for it does. */
const checkedGames = new WeakSet<Game>();

export function checkHints(hints: Hints, source?: string): void {
  checkNames('hint', hints, ['key', 'period', 'estimate']);
  const { key, period = 1, estimate = {} } = hints;
  if (key !== undefined) checkFunction('hints.key', key, source);
  if (!Number.isSafeInteger(period) || period < 1) {
    throw new InputError(`hints.period must be a whole number from 1, not ${quote(period)}`, { source });
  }
  const estimates = typeof estimate === 'object' && estimate !== null ? Object.values(estimate) : [estimate];
  for (const one of estimates) checkFunction('hints.estimate', one, source);
}

/** Refuses what the type checker would have, for games written in JavaScript or loaded from a file. */
export function checkGameShape(value: unknown): asserts value is Game {
  const game = value as Game;
  if (checkedGames.has(game)) return;
  if (typeof game?.name !== 'string' || game.name === '') {
    throw new InputError('a game is an object with a name, schema, ticksPerSecond, setup and systems');
  }
  const source = `game ${quote(game.name)}`;
  const need = (isMet: boolean, reason: string): void => {
    if (!isMet) throw new InputError(reason, { source });
  };
  const needFunction = (part: string, given: unknown): void => checkFunction(part, given, source);

  for (const part of Object.keys(game)) {
    if (!PARTS.includes(part)) need(false, unknownName('part', part, PARTS));
  }
  checkSchema(game.schema);
  need(Number.isFinite(game.ticksPerSecond) && game.ticksPerSecond > 0, 'ticksPerSecond must be a number above 0');
  const { version = 1 } = game;
  need(Number.isSafeInteger(version) && version >= 0, 'version must be a whole number');
  for (const part of TEXTS) need(['string', 'undefined'].includes(typeof game[part]), `${part} must be a text`);
  needFunction('setup', game.setup);
  need(Array.isArray(game.systems), 'systems must be a list of functions');
  for (const [index, system] of game.systems.entries()) needFunction(`systems[${index}]`, system);
  for (const part of FUNCTIONS) if (game[part] !== undefined) needFunction(part, game[part]);
  for (const [name, bot] of Object.entries(game.bots ?? {})) needFunction(`bot ${quote(name)}`, bot);
  if (game.keys !== undefined) checkKeys(game.keys, game.schema, source);
  for (const device of ['pointer', 'gamepad'] as const)
    if (game[device] !== undefined) checkBindings(device, game[device], game.schema, source);
  if (game.sounds !== undefined) checkSounds(game.sounds, game.schema, source);
  if (game.hints !== undefined) checkHints(game.hints, source);
  checkedGames.add(game);
}
