import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.js';

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const pages = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((path) => path.endsWith('.md'));
export const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`(?:<!-- (\\S+) -->\\n+)?^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms'))].map(
    ([, example, code], index) => ({
      name: `${page.replace(/\W/g, '-')}-${index + 1}`,
      example,
      code,
    }),
  );
/** What a better search may change in a report: how much it played, and where it first met a failure. */
export const withoutCounts = (report) =>
  report
    .replace(/, shrunk from a failure at tick \d+/, '')
    .replace(/^(Played|Seed \d+ led| +[\d,]+ {2}).*/gm, (line) => line.replace(/ *[\d,]*\d/g, ' N'));
export const blocks = pages.flatMap((page) => blocksOf(page, 'ts'));

export const isTest = ({ code }) => code.includes("from 'vitest'");

/** Writes the docs' code to a folder inside the package, where `tickproof` resolves to the build as it does for a user. */
export function writeOut(name) {
  const folder = join(ROOT, '.cache', name);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(ROOT, 'docs/examples'), folder, { recursive: true });
  for (const block of blocks) writeFileSync(join(folder, `${block.name}.ts`), block.code);
  return { folder, node: (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' }) };
}
