import { checkCount, checkNames, InputError, quote, unknownName } from '../../errors.js';
import type { Replay } from '../../files/replay.js';
import { type Bot, checkGameShape, type Game, type Properties } from '../../game.js';
import { LIMITS } from '../../limits.js';
import { resolveOptions } from '../../options.js';
import { botNamed } from '../../play/bots.js';
import { normalizeSeed, type Seed } from '../../random.js';
import type { Schema } from '../../schema.js';
import type { Options, ReadonlyWorld } from '../../world.js';
import { DETERMINISM, NO_ERRORS, type OptionSet, SOMETHING_PLAYED } from './fault.js';
import type { Host } from './host.js';
import type { NamedBot } from './instrumented-game.js';

/** How far a check has come. */
export interface Progress {
  readonly phase: 'searching' | 'shrinking';
  readonly runs: number;
  readonly ticks: number;
}

/** Properties to add to the game's own, and ways to narrow or lengthen the search. */
export interface CheckSettings<S extends Schema = Schema> extends Properties<S> {
  /** Fixes all that the check draws. 1 by default. */
  readonly seed?: Seed;
  /** How many runs to play, in place of the default budget. */
  readonly runs?: number;
  /** The last tick that a run may reach, 36,000 by default. */
  readonly ticks?: number;
  /** Options to hold fixed. The others are drawn. */
  readonly options?: Partial<Options<S>>;
  /** The bots that play stretches, by name or as functions: the game's own by default, and none for `[]`. */
  readonly bots?: readonly (string | Bot<S>)[];
  /** A recording to check and shrink, in place of a search. */
  readonly replay?: Replay;
  /** Asked often, in place of the default budget. The search ends when it returns true. */
  readonly until?: () => boolean;
  /** Called many times a second. */
  readonly onProgress?: (progress: Progress) => void;
}

/** One property. Only `steps` take a second world. */
export interface Property {
  readonly name: string;
  /** Its name among the other parts of a game, such as `property "score never falls"`. */
  readonly label: string;
  readonly test: (world: ReadonlyWorld, after: ReadonlyWorld) => unknown;
}

export type PropertyLists = Readonly<Record<keyof Properties, readonly Property[]>>;

/** A check's settings, checked and with defaults filled in. */
export interface Settings extends Pick<CheckSettings, 'runs' | 'replay' | 'until' | 'onProgress'> {
  readonly game: Game;
  readonly properties: PropertyLists;
  /** The names of the `sometimes` that fail the check if they are not reached. */
  readonly required: readonly string[];
  readonly seed: Seed;
  readonly lastTick: number;
  /** Whether the caller chose `lastTick`, and so expects runs to go that far. */
  readonly hasLength: boolean;
  readonly fixedOptions: OptionSet;
  readonly bots: readonly NamedBot[];
  /** Whether the search does without the probes, even if there are some. */
  readonly isUnguided?: boolean;
}

const DEFAULT_LAST_TICK = 36_000;
/** How many runs are played by default if they end at tick 0. The budget cannot tell what a `setup` costs. */
const STARTS = 10_000;
const KINDS = ['always', 'steps', 'sometimes'] as const;
const SEARCH_SETTINGS = ['runs', 'ticks', 'options', 'bots', 'until'] as const;
const SETTINGS = [...KINDS, 'seed', ...SEARCH_SETTINGS, 'replay', 'onProgress'];

export function resolveSettings(game: unknown, given: CheckSettings, host: Host = {}): Settings {
  checkGameShape(game);
  checkNames('setting', given, SETTINGS);
  checkNames('kind of property', game.properties ?? {}, KINDS);
  const { seed = 1, runs, ticks = DEFAULT_LAST_TICK, replay, until, onProgress } = given;
  if (runs !== undefined) checkCount('runs', runs, Number.MAX_SAFE_INTEGER);
  checkCount('ticks', ticks, LIMITS.ticks);
  const narrowing = SEARCH_SETTINGS.find((name) => given[name] !== undefined) ?? (host.seconds && 'seconds');
  if (replay !== undefined && !Array.isArray(replay?.inputs)) {
    throw new InputError(`replay must come from run, parseReplay or a failure, not be ${quote(replay)}`);
  }
  if (replay && narrowing) throw new InputError(`a replay is played as it is, so ${narrowing} cannot go with it`);

  const own = (kind: keyof Properties): Property[] => propertiesOf(kind, game.properties ?? {});
  const asked = propertiesOf('sometimes', given);
  const sometimes = [
    ...own('sometimes').filter(({ name }) => !asked.some((property) => property.name === name)),
    ...asked,
  ];
  const names = sometimes.map(({ name }) => name);
  const stranger = host.required?.find((name) => !names.includes(name));
  if (stranger !== undefined) throw new InputError(unknownName('sometimes', stranger, names.map(quote)));
  return {
    game,
    properties: {
      always: [...own('always'), ...propertiesOf('always', given)],
      steps: [...own('steps'), ...propertiesOf('steps', given)],
      sometimes,
    },
    required: narrowing || replay ? [...asked.map(({ name }) => name), ...(host.required ?? [])] : names,
    seed: normalizeSeed(seed),
    runs: runs ?? (ticks === 0 && !until && !host.seconds ? STARTS : undefined),
    lastTick: ticks,
    hasLength: given.ticks !== undefined,
    fixedOptions: fixOptions(game, given.options),
    bots: chooseBots(game, given.bots ?? Object.keys(game.bots ?? {})),
    replay,
    until,
    onProgress,
  };
}

/** The options that were given a value, checked. */
export function fixOptions({ schema }: Game, given: Readonly<Record<string, unknown>> = {}): OptionSet {
  const resolved = Object.entries(resolveOptions(schema.options, given));
  return Object.fromEntries(resolved.filter(([name]) => given[name] !== undefined));
}

function propertiesOf(kind: keyof Properties, properties: Properties): Property[] {
  const { [kind]: named = {} } = properties;
  if (typeof named !== 'object' || named === null || Array.isArray(named)) {
    throw new InputError(`${kind} must be an object of functions by name, not ${quote(named)}`);
  }
  return Object.entries(named).map(([name, test]) => {
    if ([NO_ERRORS, DETERMINISM, SOMETHING_PLAYED].includes(name)) {
      throw new InputError(`${quote(name)} is a built-in property; give yours another name`);
    }
    if (typeof test !== 'function') throw new InputError(`${quote(name)} must be a function, not ${quote(test)}`);
    return { name, label: `property ${quote(name)}`, test: test as Property['test'] };
  });
}

function chooseBots(game: Game, given: readonly (string | Bot)[]): NamedBot[] {
  if (!Array.isArray(given)) throw new InputError(`bots must be a list of names or functions, not ${quote(given)}`);
  return given.map((bot, index) => {
    if (typeof bot === 'function') return { name: `bot ${bot.name || index + 1}`, bot };
    return { name: `bot ${bot}`, bot: botNamed(game, bot) };
  });
}
