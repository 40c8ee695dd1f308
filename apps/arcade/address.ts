import { type Game, InputError, type Seed, type Simulation } from 'tickproof';
import {
  changedOptions,
  configure,
  LIMITS,
  type OptionValue,
  parseOption,
  quote,
  unknownName,
} from '../../core/internal.js';
import { botsOf } from '../../core/play/internal.js';

/** Who plays each player: a bot's name, or undefined for a person. */
export type Seats = readonly (string | undefined)[];

/** A run that is asked for. */
export interface Wish {
  readonly game: Game;
  readonly seed?: Seed;
  readonly options?: Readonly<Record<string, OptionValue>>;
  readonly seats?: Seats;
  /** Plays this many ticks at once, and pauses. */
  readonly tick?: number;
}

const OPTION_PREFIX = 'set.';

/** A parameter after the # takes the place of those of its name in the query. */
function parameters(): URLSearchParams {
  const late = new URLSearchParams(location.hash.slice(1));
  const early = [...new URLSearchParams(location.search)].filter(([key]) => !late.has(key));
  return new URLSearchParams([...early, ...late]);
}

/** The game that the address names, if it is among these. */
export function gameInAddress(games: readonly Game[]): Game | undefined {
  const name = parameters().get('game') ?? games[0].name;
  return games.find((game) => game.name === name);
}

/**
 * The run in the page's address. A wrong parameter is left out and told to `onFault`, and the others still count.
 * Unknown ones are ignored, since sites add their own to links.
 */
export function readAddress(games: readonly Game[], onFault: (error: unknown) => void): Wish {
  const query = parameters();
  const game = gameInAddress(games);
  const names = games.map(({ name }) => name);
  if (!game) throw new InputError(unknownName('game', query.get('game'), names));
  const unlessWrong = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      onFault(error);
      return undefined;
    }
  };
  const given = [...query].flatMap(([key, text]): [string, OptionValue][] => {
    const name = key.slice(OPTION_PREFIX.length);
    const read = (): OptionValue => parseOption(game.schema.options, name, text);
    const value = key.startsWith(OPTION_PREFIX) ? unlessWrong(read) : undefined;
    return value === undefined ? [] : [[name, value]];
  });
  const options = acceptedOptions(game, given, onFault);
  return {
    game,
    seed: query.get('seed') ?? undefined,
    options,
    seats: query.getAll('bot').map((name) => unlessWrong(() => readBot(game, name))),
    tick: unlessWrong(() => readTick(query.get('tick'))),
  };
}

/** The options if the game's `data` takes them together, and otherwise those that it takes one after another. */
function acceptedOptions(
  game: Game,
  given: [string, OptionValue][],
  onFault: (error: unknown) => void,
): Wish['options'] {
  try {
    return configure(game, Object.fromEntries(given)).options;
  } catch {
    let accepted = {};
    for (const [name, value] of given) {
      try {
        accepted = configure(game, { ...accepted, [name]: value }).options;
      } catch (error) {
        onFault(error);
      }
    }
    return accepted;
  }
}

function readBot(game: Game, name: string): string | undefined {
  const known = Object.keys(botsOf(game));
  if (name !== '' && !known.includes(name)) throw new InputError(unknownName('bot', name, known));
  return name || undefined;
}

function readTick(text: string | null): number | undefined {
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= LIMITS.ticks) return Number(text);
  throw new InputError(`tick must be a whole number from 0 to ${LIMITS.ticks}, not ${quote(text)}`);
}

/** A run's game, seed, players and the options that are not at their defaults, as the query of an address. */
export function queryOf({ game, seed, options }: Simulation, seats: Seats): string {
  const query = new URLSearchParams({ game: game.name, seed: String(seed) });
  for (const bot of seats.slice(0, seats.findLastIndex(Boolean) + 1)) query.append('bot', bot ?? '');
  for (const [name, value] of Object.entries(changedOptions(game.schema.options, options))) {
    query.append(OPTION_PREFIX + name, String(value));
  }
  return String(query);
}
