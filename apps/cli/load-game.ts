import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Plugin } from 'esbuild';
import { type Game, InputError } from 'tickproof';
import { games } from 'tickproof/games';
import { messageOf, quote, unknownName } from '../../core/internal.js';
import { exportedGame } from '../default-export.js';
import { protectInput } from './files.js';
import { describeError, divertConsole } from './output.js';

export const isGameFile = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);

/** The game that GAME names on the command line: a built-in one, or a module's default export. */
export async function loadGame(name: string): Promise<Game> {
  if (isGameFile(name)) return importGame(await bundleGame(name), name);
  if (Object.hasOwn(games, name)) return games[name];
  throw new InputError(`${unknownName('game', name, Object.keys(games))}, or the path of a .ts or .js file`);
}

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

/** A game imports the copy of tickproof that is running, so it needs no install and shares the engine. */
const useThisCopy: Plugin = {
  name: 'tickproof',
  setup: (build) =>
    build.onResolve({ filter: /^tickproof(\/|$)/ }, ({ path }) => {
      try {
        return { path: import.meta.resolve(path), external: true };
      } catch {
        return { errors: [{ text: `tickproof has no entry ${quote(path)}` }] };
      }
    }),
};

/** A game's file and all that it imports, as one module. */
export async function bundleGame(path: string): Promise<string> {
  if (!existsSync(path)) throw new InputError('cannot read: no such file', { source: path });
  const { build } = await import('esbuild');
  const url = JSON.stringify(pathToFileURL(path).href);
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [resolve(path)],
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      sourcemap: 'inline',
      sourceRoot: `${pathToFileURL(process.cwd()).href}/`,
      define: { 'import.meta.url': url },
      // Bundled CommonJS packages call `require` for Node's own modules.
      banner: { js: `var require = process.getBuiltinModule('node:module').createRequire(${url});` },
      plugins: [useThisCopy],
      logLevel: 'silent',
    });
    for (const source of Object.keys(metafile.inputs)) protectInput(source);
    return outputFiles[0].text;
  } catch (cause) {
    throw buildError(cause, path);
  }
}

/** The first error of a failed esbuild run, with its place. */
export function buildError(cause: unknown, path: string): InputError {
  const [{ text = messageOf(cause), location = null } = {}] = (cause as BuildFailure).errors ?? [];
  const place = location
    ? { source: location.file, line: location.line, column: location.column + 1 }
    : { source: path };
  return new InputError(text, place, { cause });
}

export async function importGame(code: string, path: string): Promise<Game> {
  const folder = mkdtempSync(join(tmpdir(), 'tickproof-'));
  process.setSourceMapsEnabled(true);
  divertConsole();
  try {
    const file = join(folder, 'game.mjs');
    writeFileSync(file, code);
    return exportedGame((await import(pathToFileURL(file).href)).default);
  } catch (cause) {
    const reason = cause instanceof InputError ? cause.message : describeError(cause);
    throw new InputError(reason, { source: path }, { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
