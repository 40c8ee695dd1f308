import type { Game } from 'tickproof';
import { pepita } from './pepita/index.js';
import { poobert } from './poobert/index.js';
import { underwater } from './underwater/index.js';

export { pepita, poobert, underwater };

/** The built-in games by name, each typed as any game. */
export const games: Readonly<Record<string, Game>> = { pepita, underwater, poobert };
