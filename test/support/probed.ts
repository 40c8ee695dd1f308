import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import '../../apps/transform/install-probes.js';
import { instrument } from '../../apps/transform/instrument.js';

/** Imports a module, by its path from the root, with the probes that the command would put into it. */
export function importProbed(path: string) {
  // Inside the package, so that `tickproof` resolves to the build.
  const outfile = resolve(`.cache/probed/${process.pid}-${basename(path)}.mjs`);
  const options = {
    bundle: true,
    write: false,
    format: 'esm',
    sourcemap: 'external',
    external: ['tickproof', 'tickproof/*'],
  };
  const [map, code] = buildSync({ ...options, entryPoints: [path], outfile }).outputFiles.map(({ text }) => text);
  mkdirSync('.cache/probed', { recursive: true });
  writeFileSync(outfile, instrument(code, map, pathToFileURL(outfile).href).code);
  return process.getBuiltinModule('node:module').createRequire(outfile)(outfile);
}
