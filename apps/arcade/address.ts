import { type Game, InputError, type Seed, type Simulation } from 'tickproof';
import { changedOptions, LIMITS, type OptionValue, parseOption, quote, unknownName } from '../../core/internal.js';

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
/** Web hosts refuse long queries, as a map can make. A longer one goes after the #, which is not sent to them. */
const LONGEST_QUERY = 2000;

function parameters(): URLSearchParams {
  return new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
}

/** The game that the address names, if it is among these. */
export function gameInAddress(games: readonly Game[]): Game | undefined {
  const name = parameters().get('game') ?? games[0].name;
  return games.find((game) => game.name === name);
}

/** The run in the page's address. Other parameters are ignored, since sites add their own to links. */
export function readAddress(games: readonly Game[]): Wish {
  const query = parameters();
  const game = gameInAddress(games);
  const names = games.map(({ name }) => name);
  if (!game) throw new InputError(unknownName('game', query.get('game'), names));
  const options = [...query].flatMap(([key, text]) => {
    const name = key.slice(OPTION_PREFIX.length);
    return key.startsWith(OPTION_PREFIX) ? [[name, parseOption(game.schema.options, name, text)]] : [];
  });
  const tick = query.get('tick');
  if (tick !== null && !(/^\d+$/.test(tick) && Number(tick) <= LIMITS.ticks)) {
    throw new InputError(`tick must be a whole number from 0 to ${LIMITS.ticks}, not ${quote(tick)}`);
  }
  return {
    game,
    seed: query.get('seed') ?? undefined,
    options: Object.fromEntries(options),
    seats: query.getAll('bot').map((name) => name || undefined),
    tick: tick === null ? undefined : Number(tick),
  };
}

/** Puts a run's game, seed, players and the options that are not at their defaults in the address. */
export function writeAddress({ game, seed, options }: Simulation, seats: Seats): void {
  const query = new URLSearchParams({ game: game.name, seed: String(seed) });
  for (const bot of seats.slice(0, seats.findLastIndex(Boolean) + 1)) query.append('bot', bot ?? '');
  for (const [name, value] of Object.entries(changedOptions(game.schema.options, options))) {
    query.append(OPTION_PREFIX + name, String(value));
  }
  const isLong = String(query).length > LONGEST_QUERY;
  const address = Object.assign(new URL(location.href), { search: isLong ? '' : query, hash: isLong ? query : '' });
  history.replaceState(null, '', address);
}
