import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { games } from 'tickproof/games';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/cli.js';

const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => `${folder}/${name}`)
    .filter((path) => path.endsWith('.ts'));

/** Packages by name, and files by their path from the root. */
const importsOf = (path) =>
  ts
    .preProcessFile(readFileSync(join(ROOT, path), 'utf8'))
    .importedFiles.map(({ fileName }) =>
      fileName.startsWith('.') ? relative(ROOT, join(ROOT, dirname(path), fileName)) : fileName,
    );

const PUBLIC = 'tickproof$|tickproof/math$';

test.each([
  ['core', /^(core\/(?!testing)|bitecs$|seedrandom\/|valibot$|@stdlib\/)/, 'core/testing'],
  ['core/testing', /^(core\/|tickproof$|fast-check$)/],
  ...Object.keys(games).map((name) => [`games/${name}`, new RegExp(`^(games/${name}/|${PUBLIC})`)]),
  ['renderers/canvas', new RegExp(`^(renderers/canvas/|${PUBLIC})`)],
  ['renderers/terminal', new RegExp(`^(renderers/terminal/|string-width$|node:|${PUBLIC})`)],
  ['apps/arcade', /^(apps\/(?!cli)|core\/(?!testing)|tickproof(\/games|\/canvas)?$)/],
])('%s imports only what it may', (folder, allowed, except = 'nothing') => {
  const imports = sourcesIn(folder)
    .filter((path) => !path.startsWith(except))
    .flatMap((path) => importsOf(path).map((target) => ({ path, target })));
  expect(imports.length).toBeGreaterThan(3);
  expect(imports.filter(({ target }) => !allowed.test(target))).toEqual([]);
});

test('core never mentions a game', () => {
  const mentions = (path) => /pepita|underwater|poo\W?bert/i.test(readFileSync(join(ROOT, path), 'utf8'));
  expect(sourcesIn('core').filter(mentions)).toEqual([]);
});

test.each(['core', 'games'])('the linter bans clocks and engine-dependent math in %s', (folder) => {
  const banned = [
    'Math.random()',
    'Math.sin(n)',
    'Math.hypot(n, n)',
    'n ** 3',
    '(n **= 3)',
    'Date.now()',
    'new Date()',
    'performance.now()',
  ];
  const lines = [...banned, 'Math.sqrt(n) * Math.floor(n)'].map(
    (code, index) => `export const f${index} = (n: number) => n + Number(${code});`,
  );
  const box = sandbox({ '.gitignore': 'dist\n' });
  for (const path of ['biome.json', '.scripts']) cpSync(join(ROOT, path), box.path(path), { recursive: true });
  mkdirSync(box.path(folder));
  box.write(`${folder}/rules.ts`, lines.join('\n'));
  const biome = join(ROOT, 'node_modules/@biomejs/biome/bin/biome');
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', '--reporter=github', folder], {
    cwd: box.folder,
    encoding: 'utf8',
  });
  const flagged = [...stdout.matchAll(/title=(?:plugin|lint\/style\/noRestrictedGlobals),.*?,line=(\d+)/g)].map(
    ([, line]) => Number(line),
  );
  expect(flagged.sort()).toEqual(banned.map((_, index) => index + 1));
});

test('the build keeps the names of systems, which errors and tables show', async () => {
  const built = await import(join(ROOT, 'dist/games.js'));
  const namesOf = (all) => Object.values(all).map(({ systems }) => systems.map(({ name }) => name));
  expect(namesOf(built.games)).toEqual(namesOf(games));
});
