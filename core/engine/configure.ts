import { InputError, messageOf, quote } from '../errors.js';
import type { Game } from '../game.js';
import { LIMITS } from '../limits.js';
import { type OptionValue, resolveOptions } from '../options.js';

const DEFAULT_CAPACITY = 256;

/** What follows from a game and its options alone. */
export interface Configuration {
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly data: unknown;
  readonly players: number;
  readonly capacity: number;
}

export function configure(game: Game, given: Readonly<Record<string, unknown>> | undefined): Configuration {
  const options = resolveOptions(game.schema.options, given);
  const data = makeData(game, options);
  const size = (part: 'players' | 'capacity', fallback: number, least: number): number => {
    const declared: unknown = game[part] ?? fallback;
    const value: number = typeof declared === 'function' ? declared(options, data) : declared;
    if (Number.isInteger(value) && value >= least && value <= LIMITS[part]) return value;
    throw new InputError(`${part} must be a whole number from ${least} to ${LIMITS[part]}, not ${quote(value)}`, {
      source: `game ${quote(game.name)}`,
    });
  };
  return { options, data, players: size('players', 1, 0), capacity: size('capacity', DEFAULT_CAPACITY, 0) };
}

function makeData(game: Game, options: Configuration['options']): unknown {
  try {
    return game.schema.data(options);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(messageOf(cause), { source: `the data of ${quote(game.name)}` }, { cause });
  }
}
