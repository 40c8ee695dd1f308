import { fileURLToPath, pathToFileURL } from 'node:url';
import { instrument } from './instrument.js';
import { MODULES } from './pass.js';

const OWN_FOLDER = fileURLToPath(new URL('.', import.meta.url)).replaceAll('\\', '/');

/**
 * A plugin for vitest that instruments your modules, so that `checkGame` sees what the command does: `**`, `await`, what
 * a module computes as it loads, fields that wrap, and loops that never end.
 */
// Its type names nothing of Vite's, which need not be installed for tickproof's types to compile.
export function tickproof(): { readonly name: string } {
  const plugin = {
    name: 'tickproof',
    // One config may serve an app as well as its tests, and the app must stay as it is.
    apply: (): boolean => process.env.VITEST !== undefined,
    config: () => ({ test: { setupFiles: [`${OWN_FOLDER}vitest-setup.js`] } }),
    // Vite has stripped the types by the time that a plugin without `enforce` is asked.
    transform(this: { getCombinedSourcemap(): object }, source: string, id: string) {
      const isOwn = id.startsWith(OWN_FOLDER) || id.includes('/node_modules/');
      if (isOwn || id.startsWith('\0') || !/\.[cm]?[jt]sx?$/.test(id)) return undefined;
      const { code, map } = instrument(source, JSON.stringify(this.getCombinedSourcemap()), pathToFileURL(id).href);
      // A test cannot be loaded twice, and may replace globals for itself.
      if (/\.(test|spec)\.\w+$/.test(id) || /['"]vitest['"]/.test(source) || source.startsWith('#!'))
        return { code, map };
      const gameId = /\bdefineGame\b/.test(source) ? JSON.stringify(id) : '';
      // On the first line, so that every line keeps its number.
      return { code: `${MODULES}.begin(${JSON.stringify(id)});${code}\n${MODULES}.end(${gameId});`, map };
    },
  };
  return plugin;
}
