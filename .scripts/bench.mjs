// Compiles bench/ and runs it against the built package, so that it measures what users get. A first argument of `queue`
// chooses that benchmark.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const outdir = '.cache/bench';
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ['bench/main.ts', 'bench/contestant.ts', 'bench/memory.ts', 'bench/queue.ts'],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
  tsconfigRaw: {},
});
const entry = process.argv[2] === 'queue' ? process.argv.splice(2, 1)[0] : 'main';
await import(pathToFileURL(`${outdir}/${entry}.js`).href);
