import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { parseReplay, verifyReplay } from 'tickproof';
import { expect, test } from 'vitest';
import orchard from '../../docs/examples/orchard.js';
import { ROOT } from '../support/cli.js';
import { blocks, blocksOf, isTest, pages, read, withoutCounts, writeOut } from '../support/docs.js';

const { folder, node } = writeOut('docs');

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
