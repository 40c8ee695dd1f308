// Builds dist/: one bundle per entry with shared chunks, type declarations, and the notices of bundled code.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

const entryPoints = {
  index: 'core/index.ts',

  math: 'core/math/index.ts',

  net: 'core/net/index.ts',

  testing: 'core/testing/index.ts',

  games: 'games/index.ts',
  // Each game alone too, so that `serve GAME --out` ships no other.
  ...Object.fromEntries(
    readdirSync('games', { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => [`game-${name}`, `games/${name}/index.ts`]),
  ),

  terminal: 'renderers/terminal/index.ts',

  cli: 'apps/cli/main.ts',

  demo: 'apps/cli/demo.ts',
  'check-worker': 'apps/cli/check/worker.ts',
  'same-as-worker': 'apps/cli/same-as/worker.ts',
  'record-worker': 'apps/cli/record/worker.ts',
  vitest: 'apps/transform/vitest.ts',
  'vitest-setup': 'apps/transform/vitest-setup.ts',
  'task-process': 'apps/cli/queue/process-main.ts',
  'task-thread': 'apps/cli/tasks/thread.ts',

  canvas: 'renderers/canvas/index.ts',
  pixi: 'renderers/pixi/index.ts',
  'pixi-node': 'renderers/pixi/node.ts',
  bitecs: 'renderers/bitecs/index.ts',
  'arcade-app': 'apps/arcade/main.ts',
};

rmSync('dist', { recursive: true, force: true });

// One build with splitting, so that every entry shares one copy of the engine.
const { metafile } = await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  target: 'es2022',
  external: ['node:*', ...Object.keys({ ...dependencies, ...peerDependencies })],
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
});
chmodSync('dist/cli.js', 0o755);

// A bundler that cannot find a package shows the line that imports it.
for (const [path, { imports }] of Object.entries(metafile.outputs)) {
  if (!imports.some((target) => target.path === 'pixi.js')) continue;
  const line = 'from "pixi.js";';
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(line, `${line} // npm install pixi.js`));
}

// `check` instruments a built-in game as it does any other, so each is also kept by itself, with a map to its source.
for (const name of readdirSync('games').filter((entry) => existsSync(`games/${entry}/index.ts`))) {
  await build({
    stdin: { contents: `export { ${name} as default } from './index.ts';`, resolveDir: `games/${name}` },
    outfile: `dist/sources/${name}.js`,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    external: ['tickproof', 'tickproof/*'],
    sourcemap: true,
    logLevel: 'warning',
  });
}

// The static arcade. Names stay, since errors name their system.
const arcade = await build({
  entryPoints: [
    { in: 'apps/arcade/built-in.ts', out: 'arcade' },
    { in: 'apps/arcade/styles/index.css', out: 'arcade' },
    { in: 'apps/arcade/index.html', out: 'index' },
    { in: 'apps/arcade/icon.svg', out: 'icon' },
  ],
  outdir: 'dist/arcade',
  bundle: true,
  minifyWhitespace: true,
  loader: { '.html': 'copy', '.svg': 'copy' },
  target: 'es2022',
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
});

const RULE = '='.repeat(100);

function writeNotices(folder, inputs) {
  const bundled = new Set(
    Object.keys(inputs).flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const packagesByNotice = new Map();
  for (const root of [...bundled].sort()) {
    const read = (names) =>
      names
        .map((name) => `${root}/${name}`)
        .filter(existsSync)
        .map((file) => readFileSync(file, 'utf8').trim());
    const own = read(['NOTICE', 'LICENSE', 'LICENSE.md']);
    // seedrandom has its licence at the end of its README.
    for (const notice of own.length > 0
      ? own
      : read(['README.md']).map((text) => text.slice(text.search(/^LICENSE/m)))) {
      packagesByNotice.set(notice, [...(packagesByNotice.get(notice) ?? []), root.split('node_modules/').at(-1)]);
    }
  }
  const notices = [...packagesByNotice].map(([notice, names]) => `Bundled here: ${names.join(', ')}\n\n${notice}\n`);
  writeFileSync(`${folder}/THIRD-PARTY-NOTICES.txt`, notices.join(`\n${RULE}\n\n`));
}
// The page that `mutate` writes holds this script, and its licence.
const VIEWER = 'node_modules/mutation-testing-elements';
cpSync(`${VIEWER}/dist/mutation-test-elements.js`, 'dist/mutation-report/viewer.js');
cpSync(`${VIEWER}/LICENSE`, 'dist/mutation-report/LICENSE');

writeNotices('dist', { ...metafile.inputs, [VIEWER]: {} });
// `serve --out` copies these beside a game that may use any entry.
writeNotices('dist/arcade', { ...metafile.inputs, ...arcade.metafile.inputs });
appendFileSync(
  'dist/arcade/THIRD-PARTY-NOTICES.txt',
  `\n${RULE}\n\nBundled here: tickproof\n\n${readFileSync('LICENSE')}`,
);

const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
execFileSync(process.execPath, [tsc, '--project', '.scripts/tsconfig.types.json'], { stdio: 'inherit' });
