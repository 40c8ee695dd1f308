import type { Simulation } from 'tickproof';
import { queryOf, type Seats } from './address.js';

/** How much of a run its address can name, since that holds no input and no file. */
export interface Link {
  /** The players that the run began with. */
  readonly seats: Seats;
  /** The last tick that the address leads to, if the run goes its own way after it; -1 if it began from a save. */
  readonly lastTick?: number;
  readonly cause?: 'keys' | 'players' | 'file';
}

/** The link of a run that goes its own way after this tick. */
export function partingAt(link: Link, tick: number, cause: Link['cause']): Link {
  return tick < (link.lastTick ?? Infinity) ? { ...link, lastTick: tick, cause } : link;
}

/** The link of a run whose ticks after this one are up to these players. */
export function withSeats(link: Link, seats: Seats, tick: number): Link {
  if (tick > (link.lastTick ?? Infinity)) return link;
  const isSame = seats.every((seat, player) => (seat ?? '') === (link.seats[player] ?? ''));
  if (tick === 0) return { seats };
  return isSame ? { seats } : { seats: link.seats, lastTick: tick, cause: 'players' };
}

/** The address's query. It has the tick at which the run is paused, if it leads there. */
export function queryOfLink(simulation: Simulation, link: Link, pausedTick: number | undefined): string {
  const hasTick = pausedTick !== undefined && pausedTick <= (link.lastTick ?? Infinity);
  return queryOf(simulation, link.seats) + (hasTick ? `&tick=${pausedTick}` : '');
}

/** Says what the address lacks, where one could think that it holds it. */
export function caveatOf({ cause, lastTick }: Link): string {
  if (cause === 'file') return 'The address does not hold the opened file.';
  if (cause !== 'players') return '';
  return `The players changed at tick ${lastTick}. The address holds this run only up to there; its replay holds all of it.`;
}
