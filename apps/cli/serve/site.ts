import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, context, type Plugin } from 'esbuild';
import { InputError } from 'tickproof';
import { messageOf, quote } from '../../../core/internal.js';
import { writeFiles } from '../files.js';
import { buildError, isGameFile } from '../load-game.js';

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

/** How to bundle the arcade with one game, or with none. */
function bundling(game: string | undefined): BuildOptions & { write: false } {
  // A game's file is imported late, so that the page can show what it throws while it loads.
  const games =
    game === undefined
      ? '[]'
      : isGameFile(game)
        ? `[{ ...(await import(${JSON.stringify(resolve(game))})) }.default]`
        : `[(await import('tickproof/games')).games[${JSON.stringify(game)}]]`;
  const contents = `import { startArcade } from ${JSON.stringify(inDist('arcade-app.js'))};
startArcade(async () => ${games});`;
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
    plugins: [bundleThisCopy],
    logLevel: 'silent',
  };
}

/** The arcade with one game in it, for publishing. */
export async function buildSite(game: string): Promise<Site> {
  try {
    // Minified, or the script would name its author's folders. Functions keep their names, which errors give.
    const { outputFiles } = await build({ ...bundling(game), minify: true, keepNames: true });
    return { ...builtInSite(), 'arcade.js': outputFiles[0].text };
  } catch (cause) {
    throw buildError(cause, game);
  }
}

/** Builds the arcade with a game's file, now and whenever it or its imports change. Returns after the first build. */
export async function watchSite(path: string, onBuild: (build: Build) => void): Promise<void> {
  const page = builtInSite();
  let script = (await build(bundling(undefined))).outputFiles[0].text;
  const options = bundling(path);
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

/** Writes a site into a folder. It replaces an earlier arcade, and no other page. */
export function writeSite(site: Site, folder: string): void {
  const index = join(folder, 'index.html');
  if (existsSync(index) && !existsSync(join(folder, 'arcade.js'))) {
    throw new InputError('this page is not an arcade, and would be replaced; choose another folder', { source: index });
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw new InputError(`cannot make the folder: ${messageOf(cause)}`, { source: folder }, { cause });
  }
  writeFiles(Object.entries(site).map(([name, text]) => [join(folder, name), text]));
}
