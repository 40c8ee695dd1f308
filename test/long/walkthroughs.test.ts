// The pages that run whole default checks and batches.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, sandbox } from '../support/cli.js';
import { blocks, blocksOf, isTest, read, withoutCounts, writeOut } from '../support/docs.js';

const { folder, node } = writeOut('walkthroughs');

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
    // The page's own test, below, plays the whole default budget.
    expect(withoutCounts(node(CLI, 'check', 'coin-race.ts', '--runs', '300').stdout)).toBe(withoutCounts(pass));
  });
  for (const { name } of blocks.filter(isTest)) await import(join(folder, `${name}.ts`));
});

describe('the tutorial', () => {
  const pong = read('docs/examples/pong.ts');
  const [failure, rates] = blocksOf('docs/tutorial.md', 'text').map(({ code }) => code);
  const command = (game, line) => sandbox({ 'pong.ts': game }).tickproof(...line.split(' '));

  test('passes its check, and fails as shown with each bug planted', () => {
    expect(command(pong, 'check pong.ts --runs 100').status).toBe(0);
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
