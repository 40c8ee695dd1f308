import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { Summary } from '../../apps/cli/batch/summary.js';
import { CLI, expectRefusal, sandbox } from '../support/cli.js';

const DICE = `
import { defineGame, defineSchema } from 'tickproof';
export default defineGame({
  name: '=dice',
  schema: defineSchema({ state: { roll: 0 }, options: { note: { default: '' }, cursed: { default: false } } }),
  ticksPerSecond: 1,
  setup({ state, random, options }) {
    state.roll = -random.int(1, 6);
    if (options.cursed && state.roll === -1) throw new Error('a "one",\\nagain');
  },
  systems: [function wait() {}, function spin({ random }) { for (let i = 0; i < 2000; i++) random.float(); }],
  outcome: ({ state, tick }) => (tick === -state.roll ? '@end' : undefined),
});`;
const rowsOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe('batch', () => {
  test('rows equal those of run, for any number of jobs and any sharding', () => {
    const { tickproof, read } = sandbox();
    const rows = (...flags) => {
      expect(
        tickproof('batch', 'pepita', '--bot', 'seeker', '--seeds', '5..41', '--out', 'rows.jsonl', ...flags).status,
      ).toBe(0);
      return read('rows.jsonl');
    };
    const whole = rows('--jobs', '1');
    expect(rowsOf(whole).map(({ seed }) => seed)).toEqual(Array.from({ length: 37 }, (_, index) => index + 5));
    expect(whole).toContain(tickproof('run', 'pepita', '--bot', 'seeker', '--seed', '30', '--json').stdout);
    expect(rows('--jobs', '3')).toBe(whole);
    expect([1, 2, 3].map((part) => rows('--shard', `${part}/3`)).join('')).toBe(whole);
  });

  test('a seed that throws is a row with the command that shows it again, and the rest go on', () => {
    const { tickproof, read } = sandbox({ 'dice.ts': DICE });
    const flags = ['--set', 'cursed=true', '--set', "note=it's"];
    const result = tickproof('batch', 'dice.ts', '--seeds', '1..40', ...flags, '--out', 'rows.jsonl', '--json');
    const rows = rowsOf(read('rows.jsonl'));
    const errors = rows.filter(({ error }) => error);
    expect([result.status, rows.length, JSON.parse(result.stdout).errors]).toEqual([1, 40, errors.length]);
    expect(rows.filter(({ outcome }) => outcome === '@end')).toHaveLength(40 - errors.length);
    const { seed, command } = errors[0];
    expect(command).toBe(`tickproof run dice.ts --seed ${seed} --set cursed=true --set 'note=it'\\''s'`);
    expect(tickproof('run', 'dice.ts', '--seed', String(seed), ...flags).stderr).toContain('system setup: a "one"');
  });

  test('CSV keeps numbers as numbers, and text from becoming formulas', () => {
    const { tickproof, read } = sandbox({ 'dice.ts': DICE });
    tickproof('batch', 'dice.ts', '--seeds', '1..40', '--set', 'cursed=true', '--out', 'rows.csv');
    expect(read('rows.csv')).toMatch(/^game,seed,tick,outcome,hash,state.roll,error,command\n/);
    expect(read('rows.csv')).toMatch(/^'=dice,\d+,3,'@end,\w{16},-3,,$/m);
    expect(read('rows.csv')).toContain(`,0,,,,"'=dice, tick 0, system setup: a ""one"",\nagain",tickproof run`);
  });

  test('Ctrl-C keeps the finished rows and says what is left', async () => {
    const { folder, path, read } = sandbox();
    const child = spawn(
      process.execPath,
      [CLI, 'batch', 'pepita', '--seeds', '1..999999999', '--ticks', '99', '--out', 'rows.jsonl'],
      { cwd: folder },
    );
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    try {
      await vi.waitUntil(() => readdirSync(folder).some((name) => statSync(path(name)).size > 0), { timeout: 60_000 });
    } finally {
      child.kill('SIGINT');
    }
    expect((await once(child, 'close'))[0]).toBe(130);
    const seeds = rowsOf(read('rows.jsonl')).map(({ seed }) => seed);
    expect(seeds).toEqual(seeds.map((_, index) => index + 1));
    expect(stderr).toContain(`--seeds ${seeds.length + 1}..999999999`);
    expect(readdirSync(folder)).toEqual(['rows.jsonl']);
  });

  test.each([
    ['--seeds 9..1', 'FIRST..LAST'],
    ['--shard 0/4', 'I from 1 to N'],
    ['--out rows.xls', 'rows.xls: --out takes a file that ends in .csv or .jsonl'],
    ['--bot nobody --out rows.csv', 'unknown bot'],
  ])('%s is refused before any file is touched', (flags, message) => {
    const { tickproof, read } = sandbox({ 'rows.csv': 'old' });
    expectRefusal(tickproof('batch', 'pepita', ...flags.split(' ')), message);
    expect(read('rows.csv')).toBe('old');
  });

  test('the summary gives Wilson intervals and the sample deviation', () => {
    const summary = new Summary();
    for (let tick = 1; tick <= 10; tick++) summary.add({ tick, outcome: tick <= 8 ? 'won' : null, state: {} });
    const { outcomes, spread } = JSON.parse(JSON.stringify(summary));
    expect(outcomes[0]).toEqual({
      outcome: 'won',
      count: 8,
      rate: 0.8,
      low: expect.closeTo(0.4902, 4),
      high: expect.closeTo(0.9433, 4),
    });
    expect(spread.tick).toEqual({ min: 1, mean: 5.5, max: 10, deviation: expect.closeTo(Math.sqrt(55 / 6), 9) });
  });
});

test("bench reports a user's game, system by system", () => {
  const { tickproof } = sandbox({ 'dice.ts': DICE });
  const { ticksPerSecond, nanosecondsPerTick, systems } = JSON.parse(
    tickproof('bench', 'dice.ts', '--seconds', '0.1', '--json').stdout,
  );
  expect(ticksPerSecond * nanosecondsPerTick).toBeCloseTo(1e9, 0);
  expect(systems.map(({ name }) => name)).toEqual(['wait', 'spin']);
});
