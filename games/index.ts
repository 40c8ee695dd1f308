import type { Game } from 'tickproof';
import { pepita } from './pepita/index.js';

export { pepita };

/** The built-in games by name, each typed as any game. */
export const games = { pepita } as unknown as Readonly<Record<string, Game>>;
