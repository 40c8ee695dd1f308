import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, context, type Plugin } from 'esbuild';
import { quote } from '../../../core/internal.js';
import { buildError, isGameFile } from '../load-game.js';
import { embedAssets } from './assets.js';
import { tryWithoutNode } from './trial.js';

/** The arcade's files by name. */
export type Site = Readonly<Record<string, string>>;

/** The outcome of one build. After an error, the site is the last that could be built. */
export interface Build {
  readonly site: Site;
  readonly error?: string;
}

const inDist = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** The arcade of the built-in games, as the package ships it. */
export function builtInSite(): Site {
  const folder = inDist('arcade');
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** The game and the arcade both get the copy of tickproof that is running, so that the page has one engine. */
const bundleThisCopy: Plugin = {
  name: 'tickproof',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^tickproof(\/|$)/ }, ({ path }) => {
      try {
        return { path: fileURLToPath(import.meta.resolve(path)) };
      } catch {
        return { errors: [{ text: `tickproof has no entry ${quote(path)}` }] };
      }
    }),
};

/** Code for the list of games: one, or none. */
function listOf(game: string | undefined): string {
  if (game === undefined) return '[]';
  // A game's file is imported late, so that the page can show what it throws while it loads.
  if (isGameFile(game)) return `[{ ...(await import(${JSON.stringify(resolve(game))})) }.default]`;
  return `[(await import(${JSON.stringify(inDist(`game-${game}.js`))}))[${JSON.stringify(game)}]]`;
}

const arcadeWith = (game: string | undefined): string =>
  `import { startArcade } from ${JSON.stringify(inDist('arcade-app.js'))};
startArcade(async () => ${listOf(game)});`;

/** How to bundle a program for a browser. */
function bundling(contents: string): BuildOptions & { write: false } {
  return {
    stdin: { contents, resolveDir: process.cwd(), sourcefile: 'arcade' },
    bundle: true,
    write: false,
    // A module's top-level await, wrapped as a plain script, which unlike a module also loads from a file: address.
    format: 'esm',
    banner: { js: "(async () => { 'use strict';" },
    footer: { js: '})();' },
    supported: { 'import-meta': false },
    target: 'es2022',
    plugins: [bundleThisCopy, embedAssets],
    logLevel: 'silent',
  };
}

/** The arcade with one game in it, for publishing. */
export async function buildSite(game: string): Promise<Site> {
  const bundle = async (contents: string, options: BuildOptions): Promise<string> => {
    try {
      return (await build({ ...bundling(contents), ...options, write: false })).outputFiles[0].text;
    } catch (cause) {
      throw buildError(cause, game);
    }
  };
  // Minified, or the script would name its author's folders. Functions keep their names, which errors give.
  const script = await bundle(arcadeWith(game), { minify: true, keepNames: true });
  if (isGameFile(game))
    await tryWithoutNode(game, listOf(game), (contents) => bundle(contents, { sourcemap: 'inline' }));
  return { ...builtInSite(), 'arcade.js': script };
}

/** Builds the arcade with a game's file, now and whenever it or its imports change. Returns after the first build. */
export async function watchSite(path: string, onBuild: (build: Build) => void): Promise<void> {
  const page = builtInSite();
  let script = (await build(bundling(arcadeWith(undefined)))).outputFiles[0].text;
  const options = bundling(arcadeWith(path));
  const firstBuild = new Promise<void>((done) => {
    const setup: Plugin['setup'] = (bundler) =>
      bundler.onEnd((result) => {
        const error = result.errors.length > 0 ? buildError(result, path).message : undefined;
        if (error === undefined) script = result.outputFiles?.[0].text ?? script;
        onBuild({ site: { ...page, 'arcade.js': script }, error });
        done();
      });
    options.plugins?.push({ name: 'report', setup });
  });
  await (await context({ ...options, sourcemap: 'inline' })).watch();
  await firstBuild;
}
