// Compiles bench/ and runs it against the built package, so that it measures what users get.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const outdir = '.cache/bench';
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['bench/main.ts', 'bench/contestant.ts', 'bench/memory.ts'],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  tsconfigRaw: {},
});
await import(pathToFileURL(`${outdir}/main.js`).href);
