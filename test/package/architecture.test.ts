import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { games } from 'tickproof/games';
import ts from 'typescript6';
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
  ['core', /^(core\/(?!testing)|bitecs$|seedrandom\/|valibot$|jsonc-parser$|@stdlib\/)/, 'core/testing'],
  ['core/testing', /^(core\/|tickproof$|fast-check$)/],
  ...Object.keys(games).map((name) => [`games/${name}`, new RegExp(`^(games/${name}/|${PUBLIC})`)]),
  ['renderers/canvas', new RegExp(`^(renderers/canvas/|${PUBLIC})`)],
  ['renderers/pixi', new RegExp(`^(renderers/pixi/|renderers/canvas/internal\\.js$|pixi\\.js$|${PUBLIC})`)],
  ['renderers/bitecs', new RegExp(`^(renderers/bitecs/|bitecs$|${PUBLIC})`)],
  ['renderers/terminal', new RegExp(`^(renderers/terminal/|string-width$|node:|${PUBLIC})`)],
  ['apps/arcade', /^(apps\/(?!cli)|core\/(files\/|play\/)?internal\.js$|tickproof(\/games|\/canvas|\/net)?$)/],
  ['apps/transform', /^(?!apps\/(arcade|cli)|games\/|renderers\/|core\/(?!(\w+\/)?internal\.js$))/],
  ['apps/cli', /^(?!apps\/arcade|games\/|renderers\/(?!canvas\/internal\.js$)|core\/(?!(\w+\/)?internal\.js$))/],
])('%s imports only what it may', (folder, allowed, except = 'nothing') => {
  const imports = sourcesIn(folder)
    .filter((path) => !path.startsWith(except))
    .flatMap((path) => importsOf(path).map((target) => ({ path, target })));
  expect(imports.length).toBeGreaterThan(2);
  expect(imports.filter(({ target }) => !allowed.test(target))).toEqual([]);
});

/** Lowest first. A file may import from its own folder and from those before it. */
const LAYERS = [
  'core',
  'core/math',
  'core/storage',
  'core/engine',
  'core/files',
  'core/library',
  'core/view',
  'core/play',
  'core/net',
  'core/testing/traps',
  'core/testing/harness',
  'core/testing/inputs',
  'core/testing/audit',
  'core/testing/guide',
  'core/testing/search',
  'core/testing/shrink',
  'core/testing/solve',
  'core/testing/explain',
  'core/testing',
  'core/testing/compare',
  'core/testing/mutate',
];
const isEntry = (path) => /\/(index|internal)\.ts$/.test(path);

test("no import runs upward between core's layers", () => {
  const layerOf = (path) => LAYERS.indexOf(dirname(path));
  const sources = sourcesIn('core');
  expect(sources.filter((path) => layerOf(path) < 0)).toEqual([]);
  const upward = sources
    .filter((path) => !isEntry(path))
    .flatMap((path) => importsOf(path).map((target) => [path, target]))
    .filter(([path, target]) => layerOf(target) > layerOf(path));
  expect(upward).toEqual([]);
});

test('no files import each other, even by way of others or for types alone', () => {
  const sources = ['core', 'apps', 'renderers'].flatMap(sourcesIn);
  const left = new Map(sources.map((path) => [path, importsOf(path).map((target) => target.replace(/js$/, 'ts'))]));
  for (let size = 0; size !== left.size; ) {
    size = left.size;
    const needed = new Set([...left.values()].flat());
    for (const [path, targets] of left) {
      if (!needed.has(path) || !targets.some((target) => left.has(target))) left.delete(path);
    }
  }
  expect([...left.keys()]).toEqual([]);
});

test('the roots of core and of the testing kit stay small, and the apps have few ways into core', () => {
  const sources = sourcesIn('core');
  expect(sources.filter((path) => dirname(path) === 'core').length).toBeLessThanOrEqual(16);
  expect(sources.filter((path) => dirname(path) === 'core/testing').length).toBeLessThanOrEqual(8);
  const ways = sourcesIn('apps')
    .flatMap(importsOf)
    .filter((target) => target.startsWith('core/'));
  expect(new Set(ways).size).toBeLessThanOrEqual(5);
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
  const source = await import('../../games/index.js');
  const namesOf = (all) => Object.values(all).map(({ systems }) => systems.map(({ name }) => name));
  expect(namesOf(games)).toEqual(namesOf(source.games));
});
