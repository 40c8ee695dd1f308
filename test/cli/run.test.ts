import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectRefusal, ROOT, sandbox } from '../support/cli.js';

const ORCHARD = readFileSync(`${ROOT}/docs/examples/orchard.ts`, 'utf8');
const SEEKER = ['pepita', '--seed', '7', '--bot', 'seeker'];
const json = ({ stdout }) => JSON.parse(stdout);

test('list shows each game with its options, actions and bots', () => {
  const { tickproof } = sandbox();
  expect(tickproof('list').stdout).toMatch(
    /pepita\n(?: .*\n)? +actions +left, right, up, down, eat\n +bots +idle, random, seeker\n +--set phase/,
  );
  expect(json(tickproof('list', '--json')).map(({ name }) => name)).toEqual(['pepita', 'underwater', 'poobert']);
});

describe('run and replay', () => {
  test('a recording verifies with the same result, and an edited input is placed between two hashes', () => {
    const { tickproof, read, write } = sandbox();
    const result = json(tickproof('run', ...SEEKER, '--record', 'r.json', '--json'));
    expect(Object.keys(result)).toEqual(['game', 'seed', 'tick', 'outcome', 'hash', 'state']);
    expect(result).toMatchObject({ game: 'pepita', seed: 7 });
    expect(tickproof('replay', 'r.json')).toMatchObject({ status: 0, stdout: expect.stringContaining(result.hash) });

    const replay = JSON.parse(read('r.json'));
    write('r.json', JSON.stringify({ ...replay, inputs: ['61', '1 right', ...replay.inputs] }));
    expect(tickproof('replay', 'r.json')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/r.json: the run diverged between ticks \d+ and \d+/),
    });
  });

  test('a run split by --save and --from ends on the hash of an unbroken one', () => {
    const { tickproof } = sandbox();
    expect(json(tickproof('run', ...SEEKER, '--ticks', '200', '--save', 's.json', '--json'))).toMatchObject({
      tick: 200,
      outcome: null,
    });
    const rest = json(
      tickproof('run', 'pepita', '--from', 's.json', '--bot', 'seeker', '--record', 'r.json', '--json'),
    );
    expect(rest).toEqual(json(tickproof('run', ...SEEKER, '--json')));
    expect(json(tickproof('replay', 'r.json', '--json'))).toEqual(rest);
  });

  test("a user's TypeScript game runs with nothing installed, and its replay needs --game", () => {
    const { tickproof } = sandbox({ 'my game.ts': ORCHARD, 'moves.txt': '3 left\n4' });
    expect(json(tickproof('run', 'my game.ts', '--inputs', 'moves.txt', '--record', 'r.json', '--json')).tick).toBe(7);
    expectRefusal(tickproof('replay', 'r.json'), 'r.json: its game "orchard" is not built in');
    expect(tickproof('replay', 'r.json', '--game', 'my game.ts').status).toBe(0);
  });

  test('a system that throws is named with its line, and the recording shows it again', () => {
    const line = ORCHARD.split('\n').findIndex((text) => text.includes('state.misses += 1')) + 1;
    const { tickproof, path } = sandbox({
      'g.ts': ORCHARD.replace('state.misses += 1', 'throw new Error("\\x1b[2J")'),
    });
    const message = new RegExp(`orchard, tick \\d+, system landApples: \\\\u001b\\[2J \\(.*g.ts:${line}\\)`);
    const failure = { status: 1, stderr: expect.stringMatching(message) };
    expect(tickproof('run', 'g.ts', '--record', 'r.json', '--save', 's.json')).toMatchObject(failure);
    expect(tickproof('replay', 'r.json', '--game', 'g.ts')).toMatchObject(failure);
    expect(existsSync(path('s.json'))).toBe(false);
  });

  test('a replay cannot make the command load a module', () => {
    const { tickproof, read, write, path } = sandbox({ 'g.js': 'require("node:fs").writeFileSync("loaded", "")' });
    tickproof('run', 'pepita', '--ticks', '1', '--record', 'r.json');
    write('r.json', read('r.json').replace('"pepita"', '"./g.js"'));
    expectRefusal(tickproof('replay', 'r.json'), 'is not built in');
    expectRefusal(tickproof('diff', 'r.json', 'r.json'), 'is not built in');
    expect(existsSync(path('loaded'))).toBe(false);
  });

  test('maps, scripts, saves and replays read the same in UTF-16 and with a byte-order mark', () => {
    const { tickproof, read, write } = sandbox({ map: '// ñ\n.N..\nP...\n', script: '# ñ\n1 up\n' });
    const play = ['run', 'pepita', '--set', 'map=@map', '--inputs', 'script', '--json'];
    const { hash } = json(tickproof(...play, '--save', 'save', '--record', 'replay'));
    const originals = ['map', 'script', 'save', 'replay'].map((name) => [name, read(name).replaceAll('\n', '\r\n')]);
    const encodings = [
      (text) => Buffer.from(`\ufeff${text}`),
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      (text) => Buffer.from(text, 'utf16le').swap16(),
    ];
    for (const encode of encodings) {
      for (const [name, text] of originals) write(name, encode(text));
      for (const args of [
        play,
        ['run', 'pepita', '--from', 'save', '--ticks', '0', '--json'],
        ['replay', 'replay', '--json'],
      ]) {
        expect(json(tickproof(...args)).hash).toBe(hash);
      }
    }
  });
});

describe('bad input gets one line and status 2', () => {
  const files = {
    'moves.txt': '1 up\n2 fly',
    'map.txt': '.N..\nP.x.',
    'cut.json': '{"format": 1, "kind": "sa',
    'new.json': '{"format": 9}',
    'latin.txt': Buffer.from('1\n# a\xf1o', 'latin1'),
    'zero.txt': '1\n2 up\0',
    'syntax.ts': 'export default {\n  name: ,\n}',
    'empty.ts': 'export const game = 1;',
  };
  test.each([
    ['run tetris', 'unknown game "tetris"; use one of pepita, underwater, poobert'],
    ['run pepita --bot nobody', 'unknown bot "nobody"'],
    ['run pepita --set phase=5', 'option phase must be a whole number from 1 to 4, not 5'],
    ['run pepita --set colour=red', 'unknown option "colour"'],
    ['run pepita --set phase', '--set takes KEY=VALUE'],
    ['run pepita --ticks 1e3', /--ticks.*whole number/],
    ['run pepita --tick 3', /unknown option '--tick'.*--ticks/],
    ['run pepita --inputs moves.txt', 'moves.txt line 2: unknown action "fly"'],
    ['run pepita --inputs latin.txt', 'latin.txt line 2: this is not valid UTF-8'],
    ['run pepita --inputs zero.txt', 'zero.txt line 2: this is not text'],
    ['run pepita --inputs gone.txt', 'gone.txt: cannot read: no such file'],
    ['run pepita --set map=@map.txt', 'map.txt line 2, column 3: unknown tile "x"'],
    ['run pepita --from cut.json', /cut.json line 1.*cut short/],
    ['run pepita --from cut.json --seed 2', 'cannot be used with'],
    ['run pepita --save out.json --record ./out.json', 'give each its own name'],
    ['run pepita --set map=map.txt', 'to read it, use map=@map.txt'],
    ['replay new.json', 'new.json: the file has format 9'],
    ['run syntax.ts', 'syntax.ts line 2, column 9'],
    ['run empty.ts', 'empty.ts: it has no default export'],
  ])('%s', (command, message) => {
    expectRefusal(sandbox(files).tickproof(...command.split(' ')), message);
  });

  test('a save of another game', () => {
    const { tickproof } = sandbox();
    tickproof('run', 'underwater', '--ticks', '1', '--save', 's.json');
    expectRefusal(
      tickproof('run', 'pepita', '--from', 's.json'),
      's.json: this is a save of "underwater", not of "pepita"',
    );
  });

  test('a file past the size limit', () => {
    const { tickproof, path } = sandbox({ 'huge.json': '' });
    truncateSync(path('huge.json'), 2 ** 31);
    expectRefusal(tickproof('replay', 'huge.json'), 'the limit is');
  });
});

describe('writing', () => {
  test('if one file cannot be written, the other stays as it was', () => {
    const { tickproof, read, path, folder } = sandbox({ 's.json': 'old' });
    mkdirSync(path('folder'));
    for (const record of ['missing/r.json', 'folder']) {
      expectRefusal(tickproof('run', 'pepita', '--save', 's.json', '--record', record), `${record}: cannot write`);
    }
    expect([read('s.json'), readdirSync(folder).sort()]).toEqual(['old', ['folder', 's.json']]);
  });

  test.each([
    'run g.ts --save g.ts',
    'run g.ts --record link.ts',
    'run main.ts --save g.ts',
    'run g.ts --inputs moves.txt --record moves.txt',
    'run pepita --set map=@map.csv --record map.csv',
    'batch pepita --set map=@map.csv --out map.csv',
    'check pepita --set map=@map.csv --out map.csv',
  ])('%s does not replace its own input', (command) => {
    const files = {
      'g.ts': ORCHARD,
      'main.ts': "export { default } from './g.js';",
      'moves.txt': '1',
      'map.csv': '.N..\nP...',
    };
    const { tickproof, read, path } = sandbox(files);
    symlinkSync('g.ts', path('link.ts'));
    expectRefusal(tickproof(...command.split(' ')), 'would replace it');
    expect(Object.keys(files).map(read)).toEqual(Object.values(files));
  });

  test('a run may go on in its own save, but not record over it', () => {
    const { tickproof, read } = sandbox();
    tickproof('run', 'pepita', '--ticks', '2', '--save', 's.json');
    tickproof('run', 'pepita', '--ticks', '3', '--from', 's.json', '--save', 's.json');
    expectRefusal(tickproof('run', 'pepita', '--from', 's.json', '--record', 's.json'), 'would replace it');
    expect(JSON.parse(read('s.json')).tick).toBe(5);
  });

  test('what a game logs stays out of the results', () => {
    const { tickproof } = sandbox({ 'g.ts': `console.log('loaded');${ORCHARD}` });
    for (const command of ['run', 'batch']) {
      const result = tickproof(command, 'g.ts', '--json');
      expect([json(result).game, result.stderr]).toEqual(['orchard', expect.stringContaining('loaded')]);
    }
  });

  test('a link stays a link, and a private file private', () => {
    const { tickproof, read, path } = sandbox({ 'real.json': 'old' });
    chmodSync(path('real.json'), 0o600);
    symlinkSync('real.json', path('link.json'));
    tickproof('run', 'pepita', '--ticks', '1', '--save', 'link.json');
    expect([JSON.parse(read('real.json')).tick, lstatSync(path('link.json')).isSymbolicLink()]).toEqual([1, true]);
    expect(statSync(path('real.json')).mode & 0o777).toBe(0o600);
  });
});

describe('diff', () => {
  const twoRuns = (first, second) => {
    const box = sandbox({ 'g.ts': ORCHARD, a: first, b: second });
    for (const name of 'ab')
      box.tickproof('run', 'g.ts', '--inputs', name, '--save', `${name}.save`, '--record', `${name}.replay`);
    return { ...box, diff: (...args) => box.tickproof('diff', '--game', 'g.ts', ...args) };
  };

  test('names the tick, entity and field where two replays or saves part', () => {
    const { diff } = twoRuns('4\n2 left', '6');
    expect(diff('a.replay', 'b.replay')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/tick 5:\n.*\n +entity 1 Position.x +7 +8/),
    });
    expect(json(diff('a.save', 'b.save', '--json')).differences[0]).toEqual({
      tick: 6,
      entity: 1,
      field: 'Position.x',
      first: '6',
      second: '8',
    });
    expect([diff('a.replay', 'a.replay').status, diff('b.save', 'b.save').status]).toEqual([0, 0]);
    expectRefusal(diff('a.save', 'b.replay'), 'give two of one kind');
  });

  test('goes on from an input without effect to where the worlds part', () => {
    const { differences } = json(twoRuns('1 left right\n2\n1 right', '4').diff('a.replay', 'b.replay', '--json'));
    expect(differences.map(({ tick, field }) => [tick, field])).toEqual([
      [1, 'input'],
      [4, 'Position.x'],
    ]);
  });

  test('tells a shorter run from a longer, and the same inputs with other hashes apart', () => {
    const { diff, read, write } = twoRuns('4', '6');
    expect(diff('a.replay', 'b.replay').stdout).toMatch(/tick 4:\n.*\n +run +ends +goes on/);
    write('c.replay', read('a.replay').replace(/("tick":4,"hash":")\w+/, '$1ffffffffffffffff'));
    expect(diff('a.replay', 'c.replay').stdout).toMatch(/tick 4:\n.*\n +recorded hash/);
  });
});
