import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { parseReplay, runReplay } from 'tickproof';
import { expect, test } from 'vitest';
import sokoban from '../../docs/examples/sokoban.js';
import { CLI, expectRefusal, ROOT, sandbox } from '../support/cli.js';

const GAME = join(ROOT, 'docs/examples/sokoban.ts');
/** One that can be won or lost, one that cannot be won, one with no keeper, and one with many states. */
const SET = ['#-@$.-#\n#-----#', '#@.$#', '#$.#', '@-----\n-$$$--\n------\n---...'].join('\n\n');
const solving = () => {
  const box = sandbox({ 'set.xsb': SET });
  return { ...box, solve: (flags) => box.tickproof('solve', GAME, '--set', 'levels=@set.xsb', ...flags.split(' ')) };
};

test('a win and a way to get stuck are printed, and each is a replay', () => {
  const { solve, read } = solving();
  const { status, stdout } = solve('--all --out win.json');
  expect(stdout).toMatch(/^sokoban: won in 1 tick, and no shorter way exists\n {2}1 right\nWatch it: .* win\.json/);
  expect(stdout).toMatch(/cannot reach "won".*\n.*win-stuck\.json.*seed 1, with levels=@set\.xsb.*fingerprint/s);
  expect(runReplay(sokoban, parseReplay(read('win.json'))).outcome).toBe('won');
  expect([status, runReplay(sokoban, parseReplay(read('win-stuck.json'))).outcome]).toEqual([0, undefined]);
});

test('impossible and gave up have their own words and statuses', () => {
  const { solve } = solving();
  expect(solve('--set level=2')).toMatchObject({ status: 3, stdout: expect.stringContaining('proved impossible') });
  const { status, stdout } = solve('--set level=4 --max-states 3');
  expect([status, stdout]).toEqual([4, expect.stringContaining('gave up after 3 states at depth 1')]);
});

test('a sweep has a row for each level of a set, goes on past a broken one, and ends with the set', () => {
  const { status, stdout } = solving().solve('--sweep level --max-states 100 --json');
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map(({ value, verdict }) => `${value} ${verdict}`)).toEqual([
    '1 reached',
    '2 impossible',
    '3 refused',
    '4 gave up',
  ]);
  expect([status, rows[0].ticks, rows[2].message]).toEqual([
    2,
    1,
    expect.stringMatching(/^set\.xsb line 6.*0 keepers/),
  ]);
});

test('a sweep of what is no option, or of a backward range, is refused', () => {
  const { solve } = solving();
  expectRefusal(solve('--sweep stage'), 'unknown option "stage"');
  expectRefusal(solve('--sweep level=3..1'), 'lowest first');
});

test('Ctrl-C ends it with what it has, even in a tick that never ends', async () => {
  const { folder } = sandbox({
    'hang.js': `import { writeSync } from 'node:fs';
      import { defineSchema } from 'tickproof';
      export default { name: 'hang', schema: defineSchema({ state: { x: 0 } }), ticksPerSecond: 1, setup() {},
        systems: [({ state }) => { if (++state.x === 5) for (writeSync(2, 'hanging'); ; ); }] };`,
  });
  const child = spawn(process.execPath, [CLI, 'solve', 'hang.js'], {
    cwd: folder,
    timeout: 20_000,
    killSignal: 'SIGKILL',
  });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.once('data', () => child.kill('SIGINT'));
  expect((await once(child, 'close'))[0]).toBe(130);
  expect(stdout).toContain('gave up after 5 states at depth 4, when it was interrupted');
});
