import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { BuildFailure, Loader, Metafile, Plugin } from 'esbuild';
import { InputError } from 'tickproof';
import { messageOf, quote } from '../../core/internal.js';
import { protectInput } from './files.js';

/** A game's file and all that it imports, as one module. */
export interface GameBundle {
  readonly code: string;
  /** Its source map, whose sources are file URLs. */
  readonly map: string;
  /** The paths of the files that it was made from, in an order that only their imports decide. */
  readonly files?: readonly string[];
}

/** A game imports the copy of tickproof that is running, so it needs no install and shares the engine. */
const useThisCopy: Plugin = {
  name: 'tickproof',
  setup: (build) =>
    build.onResolve({ filter: /^tickproof(\/|$)/ }, ({ path, kind }) => {
      try {
        const url = import.meta.resolve(path);
        return { path: kind === 'require-call' ? fileURLToPath(url) : url, external: true };
      } catch {
        return { errors: [{ text: `tickproof has no entry ${quote(path)}` }] };
      }
    }),
};

/** What `keepOwnPaths` puts before a module's first line. */
const PREFIX = /^\/\*paths\*\/.*?\/\*paths\*\//;

/** Gives the text that is bundled in place of a file's own. */
export type EditSource = (source: string, path: string) => string;

/** Each module goes on knowing where its own file is, though the bundle runs from elsewhere. */
function keepOwnPaths(source: string, path: string): string {
  if (!/import\s*\.\s*meta|__(dir|file)name/.test(source)) return source;
  const paths = JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) });
  const declaration = `var __importMeta = ${paths}, __ownFile = __importMeta.filename, __ownFolder = __importMeta.dirname;`;
  return `/*paths*/${declaration}/*paths*/${source.replace(/^\ufeff/, '').replace(/^#!/, '//')}`;
}

const editSources = (edit: EditSource): Plugin => ({
  name: 'sources',
  setup: (build) =>
    build.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: 'file' }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const contents = keepOwnPaths(edit(source, path), path);
      return contents === source ? undefined : { contents, loader: extname(path).replace(/^\.[cm]?/, '') as Loader };
    }),
});

export async function bundleGame(path: string, edit: EditSource = (source) => source): Promise<GameBundle> {
  if (!existsSync(path)) throw new InputError('cannot read: no such file', { source: path });
  const { build } = await import('esbuild');
  const url = JSON.stringify(pathToFileURL(path).href);
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [resolve(path)],
      outfile: 'game.mjs',
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      sourcemap: 'external',
      sourceRoot: pathToFileURL(`${process.cwd()}/`).href,
      define: {
        'import.meta.url': '__importMeta.url',
        'import.meta.filename': '__ownFile',
        'import.meta.dirname': '__ownFolder',
        'import.meta': '__importMeta',
        __filename: '__ownFile',
        __dirname: '__ownFolder',
      },
      // Bundled CommonJS calls `require` for Node's own modules, and for tickproof.
      banner: { js: `var require = process.getBuiltinModule('node:module').createRequire(${url});` },
      plugins: [useThisCopy, editSources(edit)],
      logLevel: 'silent',
    });
    for (const source of Object.keys(metafile.inputs)) protectInput(source);
    const [map, code] = outputFiles.map(({ text }) => text);
    return { code, map, files: filesOf(metafile) };
  } catch (cause) {
    throw buildError(cause, path);
  }
}

function filesOf({ inputs, outputs }: Metafile): string[] {
  const files = new Set(Object.values(outputs).flatMap(({ entryPoint }) => entryPoint ?? []));
  for (const file of files)
    for (const { path, external } of inputs[file].imports) if (!external && path in inputs) files.add(path);
  // Some are no files, such as a data: URL.
  return [...files].map((file) => resolve(file)).filter(existsSync);
}

/** The first error of a failed esbuild run, with its place. */
export function buildError(cause: unknown, path: string): InputError {
  const [{ text = messageOf(cause), location = null } = {}] = (cause as BuildFailure).errors ?? [];
  if (location === null) return new InputError(text, { source: path }, { cause });
  // esbuild counts bytes, and an editor characters.
  const before = Buffer.from(location.lineText).subarray(0, location.column).toString();
  const column = [...before.replace(PREFIX, '').replace(/^\ufeff/, '')].length + 1;
  return new InputError(text, { source: location.file, line: location.line, column }, { cause });
}
