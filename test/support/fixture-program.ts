import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './cli.js';

const FOLDERS = ['format-1', 'format-2'];
const paths = Object.fromEntries(
  FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, 'test/fixtures', folder)).map((name) => [name, join(ROOT, 'test/fixtures', folder, name)]),
  ),
);
export const read = (name) => readFileSync(paths[name], 'utf8');
export const replays = Object.fromEntries(
  Object.keys(paths)
    .filter((name) => name.endsWith('.replay.json'))
    .map((name) => [name, read(name)]),
);

/** The built package on a bare engine: it verifies every stored replay, tries the data laws, and sums up a sweep of each math function. */
const PROGRAM = `
  import { parseReplay, verifyReplay } from 'tickproof';
  import { games } from 'tickproof/games';
  import * as math from 'tickproof/math';

  import bazaar from './test/fixtures/format-2/bazaar.js';
  import { brokenLaws } from './test/support/data-laws.js';

  const results = { brokenLaws: [1, 2].flatMap(brokenLaws) };
  for (const [name, text] of Object.entries(${JSON.stringify(replays)})) {
    const replay = parseReplay(text);
    const { simulation, divergence } = verifyReplay({ ...games, bazaar }[replay.game], replay);
    results[name] = divergence?.message ?? simulation.hash();
  }
  const bits = new DataView(new ArrayBuffer(8));
  const scales = [1e-300, 1e-5, 1, 1, 7, 300, 1e9, 1e200];
  for (const name of ['sin', 'cos', 'atan2', 'exp', 'log', 'pow', 'hypot']) {
    let sum = 0;
    for (let i = 0; i < 4000; i++) {
      const value = math[name](((i * 0.6180339887) % 2 - 0.5) * scales[i & 7], ((i * 0.4142135623) % 2 - 1) * scales[(i >> 3) & 7]);
      if (value !== value) continue;
      bits.setFloat64(0, value);
      sum = Math.imul(Math.imul(sum ^ bits.getInt32(0), 16777619) ^ bits.getInt32(4), 16777619);
    }
    results[name] = sum;
  }
  globalThis.results = JSON.stringify(results);`;

const options = { stdin: { contents: PROGRAM, resolveDir: ROOT }, bundle: true, write: false, tsconfigRaw: {} };
/** Evaluates to JSON text, which must equal `expected`. */
export const script = `${buildSync(options).outputFiles[0].text};globalThis.results`;
export const expected = {
  brokenLaws: [],
  ...Object.fromEntries(Object.entries(replays).map(([name, text]) => [name, JSON.parse(text).hashes.at(-1).hash])),
  ...JSON.parse(readFileSync(join(ROOT, 'test/fixtures/math.json'), 'utf8')),
};
