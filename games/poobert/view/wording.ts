import { ENDING } from '../data.js';
import type { SeenWorld } from '../schema.js';

const ROLES = ['you', 'machine'];

/** Each hopper's name. Against the machine, it also says who is who. */
export function namesOf({ data, options }: SeenWorld): string[] {
  const names = data.names.slice(0, data.hoppers);
  return options.mode === 'machine' ? names.map((name, index) => `${name} (${ROLES[index]})`) : names;
}

/** The end in a player's words. The outcome tells only whether the course was finished, by anyone. */
export function resultOf({ Player, query, state, data, options }: SeenWorld): string {
  const [first, second] = query(Player).map((player) => Player.score[player]);
  if (data.hoppers === 1) {
    return `${state.ending === ENDING.won ? 'You painted it all' : 'You are out of lives'}, with ${first} points`;
  }
  if (state.winner === 0) return `A tie, ${first} to ${second}`;
  if (options.mode === 'machine')
    return `You ${state.winner === 1 ? 'beat' : 'lost to'} the machine, ${first} to ${second}`;
  return `${data.names[state.winner - 1]} wins, ${Math.max(first, second)} to ${Math.min(first, second)}`;
}
