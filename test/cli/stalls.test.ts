import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, sandbox } from '../support/cli.js';

/** Its system, `trouble`, runs this on line 6. */
const gameWith = (deed: string, more = '') => `import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ actions: ['go'], state: { taps: 0, lot: 0 }, options: { note: { default: '' } } });
const inner = () => { for (let i = 0; i < 9; i++); };
function trouble({ state, input, tick, options }) {
  state.taps += Number(input.pressed('go'));
  ${deed}
}
export default defineGame({ name: 'g', schema, ticksPerSecond: 1, systems: [trouble],
  setup: ({ state, random }) => { state.lot = random.int(0, 9); }, ${more} });`;

const shell = ({ folder }, line: string) =>
  spawnSync('bash', ['-c', `tickproof() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`], {
    cwd: folder,
    encoding: 'utf8',
  });

/** Runs the command, and signals it when the game first logs. */
async function interrupt({ folder }, signal, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  child.stderr.on('data', () => !child.killed && output.stderr.includes('now') && child.kill(signal));
  const [status] = await once(child, 'close');
  return { status, ...output };
}

describe('a tick that does not end', () => {
  test('fails a check with its loop and a shrunk replay, which can be traced up to there', () => {
    const { tickproof } = sandbox({ 'g.ts': gameWith('while (state.taps === 2) inner();') });
    const { status, stdout } = tickproof('check', 'g.ts', '--timeout', '0.3', '--out', 'r.json', '--json');
    const source = { file: 'g.ts', line: 6 };
    expect([status, JSON.parse(stdout).failure]).toMatchObject([
      1,
      { property: 'no errors', system: 'trouble', tick: 3, source },
    ]);
    expect(tickproof('replay', 'r.json', '--game', 'g.ts', '--trace', '1')).toMatchObject({
      stdout: 'In tick 1:\n  trouble\n    state.taps: 0 -> 1\n',
      stderr: expect.stringContaining('tick 3, system trouble: it did not end'),
    });
  });

  test('fails a check even where no loop of its own is to blame', () => {
    const { tickproof } = sandbox({
      'g.ts': gameWith('if (tick === 4) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0);'),
    });
    const { failure } = JSON.parse(tickproof('check', 'g.ts', '--timeout', '0.2', '--json').stdout);
    expect(failure).toMatchObject({
      system: 'trouble',
      tick: 4,
      replay: { error: expect.stringContaining('did not end') },
    });
  });

  test("costs a batch that seed's row only, as process.exit does", () => {
    const deed =
      'if (state.lot === 0) process.exit(0); if (tick === 2 && state.lot === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0);';
    const { tickproof, read, write } = sandbox({ 'g.ts': gameWith('') });
    const rows = () => {
      tickproof('batch', 'g.ts', '--seeds', '1..12', '--ticks', '3', '--timeout', '0.5', '--out', 'rows.jsonl');
      return read('rows.jsonl')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    };
    const errors = [
      'g, tick 1, system trouble: it called process.exit(0); a game ends by its outcome',
      'g, tick 2: it did not end within 0.5 s',
    ];
    const expected = rows().map(({ state, hash }) => errors[state.lot] ?? hash);
    expect(expected).toEqual(expect.arrayContaining(errors));
    write('g.ts', gameWith(deed));
    expect(rows().map(({ error, hash }) => error ?? hash)).toEqual(expected);
  });

  test('is named by an interrupted run, which keeps its input', async () => {
    const box = sandbox({ 'g.ts': gameWith("if (tick === 3) { console.log('now'); for (;;); }"), 'in.txt': '2\n9 go' });
    const { status, stderr } = await interrupt(
      box,
      'SIGTERM',
      'run',
      'g.ts',
      '--inputs',
      'in.txt',
      '--record',
      'r.json',
    );
    expect([status, stderr]).toEqual([143, expect.stringContaining('Interrupted in tick 3, in trouble (g.ts:6)')]);
    expect(JSON.parse(box.read('r.json')).inputs).toEqual(['2', '1 go']);
  });
});

describe('nothing is lost', () => {
  test('to Ctrl-C while a failure is shrunk', async () => {
    const slow = "(console.log('now'), Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30), false)";
    const box = sandbox({
      'g.ts': gameWith('', `properties: { always: { few: ({ state }) => state.taps < 130 || ${slow} } }`),
    });
    const { status, stdout } = await interrupt(box, 'SIGINT', 'check', 'g.ts', '--out', 'r.json');
    expect([status, stdout, existsSync(box.path('r.json'))]).toEqual([
      130,
      expect.stringContaining('g failed "few"'),
      true,
    ]);
  });

  test('to a file that can grow no more, or to a reader that has left', () => {
    const box = sandbox();
    const batch = 'tickproof batch pepita --ticks 1 --jobs 1 --seeds 1..900 --out rows.jsonl';
    const { status, stderr } = shell(box, `ulimit -f 20; trap '' XFSZ; ${batch}`);
    const rows = box.read('rows.jsonl').split('\n');
    expect([status, rows.pop(), JSON.parse(rows.at(-1)).seed]).toEqual([2, '', rows.length]);
    expect(stderr).toMatch(new RegExp(`larger than the system allows\\n.*--seeds ${rows.length + 1}\\.\\.900`));
    shell(box, `${batch} 2>&1 | true`);
    expect(box.read('rows.jsonl').split('\n')).toHaveLength(901);
  });

  test('by writing to /dev/stdout or through a dangling link', () => {
    const box = sandbox({ log: 'earlier\n' });
    symlinkSync('later.json', box.path('link'));
    shell(box, 'tickproof run pepita --ticks 1 --record /dev/stdout --save link >> log');
    expect(box.read('log')).toMatch(/^earlier\n\{.*\}\ngame +pepita/s);
    expect([lstatSync(box.path('link')).isSymbolicLink(), JSON.parse(box.read('later.json')).tick]).toEqual([true, 1]);
  });

  test("of an option's text in the command that shows an error again", () => {
    const box = sandbox({ 'g.ts': gameWith('throw new Error(JSON.stringify(options.note));') });
    const note = "-a\n  'b' 100%\\n\t$x\n";
    const { stderr } = box.tickproof('batch', 'g.ts', '--seeds', '1', '--set', `note=${note}`);
    expect(shell(box, /To see it again: (.*)/.exec(stderr)[1]).stderr).toContain(JSON.stringify(note));
  });
});

test('a game may be CommonJS, its modules know their own paths, and columns count characters', () => {
  const { tickproof, write, path } = sandbox({
    'g.cjs': `const { defineGame, defineSchema } = require('tickproof');
      const schema = defineSchema({});
      module.exports = defineGame({ name: require('./sub/name.mjs').name, schema, ticksPerSecond: 1, setup() {}, systems: [] });`,
    'bad.ts': 'const é = "日本" +;',
  });
  mkdirSync(path('sub'));
  write('sub/name.mjs', "export const name = import.meta.url.slice(-12) + ' ' + import.meta.dirname.slice(-3);");
  expect(JSON.parse(tickproof('run', 'g.cjs', '--ticks', '0', '--json').stdout).game).toBe('sub/name.mjs sub');
  expect(tickproof('run', 'bad.ts').stderr).toContain('line 1, column 17');
});
