import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { instrument } from '../../apps/transform/instrument.js';
import { Probes } from '../../core/testing/traps/probes.js';

/** Installs probes, as the command does, and returns the way to take them out. */
export function installProbes() {
  globalThis.__tickproof = new Probes({ now: performance.now.bind(performance), heapBytes: () => 0 });
  return () => void delete globalThis.__tickproof;
}

/** Loads a module, by its path from the root, through the source transform. The probes must be installed. */
export function importProbed(path: string) {
  // Inside the package, so that `tickproof` resolves to the build.
  const outfile = resolve(`.cache/probed/${basename(path)}.mjs`);
  const external = ['tickproof', 'tickproof/*'];
  const options = {
    entryPoints: [path],
    outfile,
    bundle: true,
    format: 'esm',
    write: false,
    sourcemap: 'external',
    external,
  };
  const [map, code] = buildSync(options).outputFiles.map(({ text }) => text);
  mkdirSync('.cache/probed', { recursive: true });
  writeFileSync(outfile, instrument(code, map, pathToFileURL(outfile).href).code);
  return createRequire(outfile)(outfile);
}
