import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { parseReplay, verifyReplay } from 'tickproof';
import { describe, expect, test } from 'vitest';
import orchard from '../../docs/examples/orchard.js';
import { CLI, ROOT, sandbox } from '../support/cli.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`(?:<!-- (\\S+) -->\\n+)?^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(
    ([, example, code], index) => ({
      name: `${page.replace(/\W/g, '-')}-${index + 1}`,
      example,
      code,
    }),
  );
/** What a better search may change in a report: how much it played, and where it first met a failure. */
const withoutCounts = (report) =>
  report
    .replace(/, shrunk from a failure at tick \d+/, '')
    .replace(/^(Played|Seed \d+ led| +[\d,]+ {2}).*/gm, (line) => line.replace(/ *[\d,]*\d/g, ' N'));
const blocks = pages.flatMap((page) => blocksOf(page, 'ts'));

// Inside the package, so that `tickproof` resolves to the build as it does for a user.
const folder = join(ROOT, '.cache/docs');
rmSync(folder, { recursive: true, force: true });
cpSync(join(ROOT, 'docs/examples'), folder, { recursive: true });
for (const { name, code } of blocks) writeFileSync(join(folder, `${name}.ts`), code);
const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });

test('all code in the docs compiles strictly', () => {
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    module: 'nodenext',
    types: ['node'],
    noEmit: true,
    skipLibCheck: true,
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  expect(node(join(ROOT, 'node_modules/typescript/bin/tsc'))).toMatchObject({ stdout: '', status: 0 });
});

test.each(blocks.filter(({ example }) => example))('$name shows $example as it is', ({ example, code }) => {
  expect(code).toBe(read(example));
});

const isTest = ({ code }) => code.includes("from 'vitest'");

test.each(blocks.filter((block) => !isTest(block)))(
  '$name runs, and prints what the page says',
  ({ name, example, code }) => {
    const outfile = join(folder, `${name}.mjs`);
    buildSync({
      entryPoints: [join(folder, `${name}.ts`)],
      outfile,
      bundle: true,
      format: 'esm',
      packages: 'external',
      tsconfigRaw: {},
    });
    const { status, stdout, stderr } = node(outfile);
    expect([stderr, status]).toEqual(['', 0]);
    const promised = [...code.matchAll(/^console\.log\(.*\); \/\/ ([^:\n]+)/gm)].map(([, text]) => text);
    expect(stdout.split('\n')).toEqual(expect.arrayContaining(promised));
    if (!example?.endsWith('check-orchard.ts')) return;
    // The page may leave parts out, such as the file and line, which here are those of the bundle.
    const shown = withoutCounts(blocksOf('README.md', 'text')[0].code).replace(/ \(\S+:\d+\)/, '');
    for (const line of shown.split('\n')) expect(withoutCounts(stdout)).toContain(line);
  },
);

describe('the walk from a property to a regression test', async () => {
  const [failure, pass] = blocksOf('docs/testing.md', 'text').map(({ code }) => code);
  const found = node(CLI, 'check', 'coin-race.ts', '--out', 'double-coin.json');
  const fixed = read('docs/examples/coin-race.ts').replace('despawn(coin);', 'despawn(coin);\nbreak;');
  writeFileSync(join(folder, 'coin-race.ts'), fixed);

  test('prints what the page shows, before the fix and after', () => {
    // Another search may meet the runners at another coin, so of the run only its shape is compared.
    const verdictOf = (report) => report.split('\n\n')[0].replace(/\d+/g, 'N');
    expect(verdictOf(found.stdout)).toBe(verdictOf(failure));
    expect(found.stdout).toMatch(/entity 1 Runner\.coins: .*entity 2 Runner\.coins: /s);
    expect(Number(/at tick (\d+)/.exec(found.stdout)[1])).toBeLessThanOrEqual(10);
    expect(withoutCounts(node(CLI, 'check', 'coin-race.ts').stdout)).toBe(withoutCounts(pass));
  });
  for (const { name } of blocks.filter(isTest)) await import(join(folder, `${name}.ts`));
});

test('every link in the docs leads to a file, and to a heading in it', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/^```.*?^```|`[^`\n]*`/gms, '')
        .matchAll(/\]\(([^)#:]*)(?:#([^)]+))?\)/g),
    ]
      .filter(([, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the replay shown in the formats page verifies', () => {
  expect(verifyReplay(orchard, parseReplay(blocksOf('docs/formats.md', 'json')[0].code)).divergence).toBeUndefined();
});

describe('the tutorial', () => {
  const pong = read('docs/examples/pong.ts');
  const [failure, rates] = blocksOf('docs/tutorial.md', 'text').map(({ code }) => code);
  const command = (game, line) => sandbox({ 'pong.ts': game }).tickproof(...line.split(' '));

  test('passes its check, and fails as shown with each bug planted', () => {
    expect(command(pong, 'check pong.ts').status).toBe(0);
    const [verdict] = /^.* at tick /.exec(failure);
    expect(command(pong.replace('isLeaving || ', ''), 'check pong.ts').stdout).toContain(verdict);
    expect(command(pong.replace('random.float()', 'Math.random()'), 'check pong.ts').stdout).toMatch(
      /determinism.*Math\.random/s,
    );
  });

  test('batches as shown', () => {
    expect(command(pong, 'batch pong.ts --bot follower --bot follower --seeds 1..200').stdout).toContain(rates);
  });
});
