import { type Game, InputError } from 'tickproof';
import { checkGameShape } from '../core/internal.js';

/** The game that a user's module has as its default export. */
export function exportedGame(value: unknown): Game {
  if (value === undefined)
    throw new InputError('it has no default export; end it with export default defineGame({ ... })');
  checkGameShape(value);
  return value;
}
