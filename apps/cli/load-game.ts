import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Game, InputError } from 'tickproof';
import { games } from 'tickproof/games';
import { quote, unknownName } from '../../core/internal.js';
import { exportedGame } from '../default-export.js';
import { bundleGame, type GameBundle } from './bundle-game.js';
import { describeError, divertConsole } from './output.js';

export { buildError } from './bundle-game.js';

export const isGameFile = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);

/** The game that GAME names on the command line: a built-in one, or a module's default export. */
export async function loadGame(name: string): Promise<Game> {
  if (isGameFile(name)) return importGame(await bundleGame(name), name);
  if (Object.hasOwn(games, name)) return games[name];
  throw new InputError(`${unknownName('game', name, Object.keys(games))}, or the path of a .ts or .js file`);
}

/** A game in a form that can be handed to a thread, and that later edits to its files do not change. */
export interface GameSource {
  /** A built-in game's name, or the path that `bundle` was made from. */
  readonly name: string;
  readonly bundle: GameBundle | undefined;
}

export async function readSource(name: string): Promise<GameSource> {
  return { name, bundle: isGameFile(name) ? await bundleGame(name) : undefined };
}

export const loadSource = ({ name, bundle }: GameSource): Promise<Game> =>
  bundle === undefined ? loadGame(name) : importGame(bundle, name);

/** The game for a save or replay. A file can name a built-in game and nothing else, so opening one runs no code. */
export async function loadGameOf(
  file: { readonly game: string },
  path: string,
  flag: string | undefined,
): Promise<Game> {
  if (flag !== undefined) return loadGame(flag);
  if (Object.hasOwn(games, file.game)) return games[file.game];
  throw new InputError(`its game ${quote(file.game)} is not built in; give that game's file with --game`, {
    source: path,
  });
}

/** The game in a default export. CommonJS that was compiled from a module has it one level down. */
export const gameIn = (exported: unknown): Game => exportedGame(Object(exported).default ?? exported);

/** Runs a bundle, anew each time, and returns its game. */
export const importGame = (bundle: GameBundle, path: string): Promise<Game> => importBundle(bundle, path, gameIn);

/** Runs a bundle, and returns what `read` makes of its default export. */
export async function importBundle<Read>(
  { code, map }: GameBundle,
  path: string,
  read: (exported: unknown) => Read,
): Promise<Read> {
  const folder = mkdtempSync(join(tmpdir(), 'tickproof-'));
  process.setSourceMapsEnabled(true);
  divertConsole();
  try {
    const file = join(folder, 'game.mjs');
    writeFileSync(`${file}.map`, map);
    writeFileSync(file, `${code}\n//# sourceMappingURL=game.mjs.map\n`);
    return read((await import(pathToFileURL(file).href)).default);
  } catch (cause) {
    const reason = cause instanceof InputError ? cause.message : describeError(cause);
    throw new InputError(reason, { source: path }, { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** From now on a game that calls `process.exit` throws instead, so the call is reported with its system and tick. */
export function refuseExit(): void {
  const { exit } = process;
  const refuse = (code?: unknown): never => {
    throw new Error(`it called process.exit(${code ?? ''}); a game ends by its outcome`);
  };
  process.exit = refuse;
  // Node ends a thread that has an uncaught error by this function.
  process.once('uncaughtExceptionMonitor', () => {
    process.exit = exit;
  });
}
