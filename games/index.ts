import type { Game } from 'tickproof';

/** The built-in games by name, each typed as any game. */
export const games = {} as unknown as Readonly<Record<string, Game>>;
