import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { expectRefusal, sandbox } from '../support/cli.js';

const GAME = `import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ actions: ['up', 'down'], options: { step: { default: 1, min: 1, max: 2 } }, state: { x: 0, y: 0 } });
const EFFECTS = {
  rise: (state: { y: number }) => { state.y = 1; },
  sink: (state: { y: number }) => { state.y = -1; },
};
const side = (x: number) => (x < 0 ? 'left' : 'right');
function move({ state, input, options }: any): void {
  if (input.held('up')) state.x += STEPS[options.step];
  if (input.held('down') && state.x > 0) state.x -= 1;
  if (side(state.x) === 'left') {
    state.x = 0;
    state.y = 0;
  }
  if (state.x === 702) EFFECTS[String(Object.keys(EFFECTS)[0]) as 'rise'](state);
}
export default defineGame({
  name: 'lift', schema, ticksPerSecond: 10, setup: () => {}, systems: [move],
  bots: { idle: ({ state }) => (state.x < 0 ? ['up'] : []) },
  view: ({ state }) => ({ width: state.x < 0 ? 1 : 2, height: 1, background: '#000', shapes: [], hud: [side(-1)] }),
  properties: { always: { 'y stays': ({ state }) => state.x < 0 || state.y < LIMIT }, sometimes: { risen: ({ state }) => state.y > 0 } },
});
const STEPS = [0, 1, 2].map((step) => (step < 9 ? step : 9));
const LIMIT = 2;`;

it('lists the branches of the rules that no run took, and none of a view, a bot, a property or the making of a table', () => {
  const { tickproof, read } = sandbox({ 'lift.ts': GAME });
  const { stdout } = tickproof('check', 'lift.ts', '--runs', '30', '--ticks', '800', '--lcov', 'lcov.info', '--json');
  expect(JSON.parse(stdout).unreached).toEqual([5, 7, 11].map((line) => ({ file: 'lift.ts', line })));
  const lcov = read('lcov.info');
  expect(lcov).toMatch(/^TN:\nSF:lift\.ts\n.*\nend_of_record\n$/s);
  expect(lcov.match(/^DA:\d+(?=,0$)/gm)).toEqual(['DA:5', 'DA:12', 'DA:13']);
  expect(lcov.match(/^BRDA:\d+(?=,\d+,\d+,0$)/gm)).toEqual(['BRDA:5', 'BRDA:7', 'BRDA:11']);
  const [found, hit] = ['BRF', 'BRH'].map((key) => Number(new RegExp(`^${key}:(\\d+)$`, 'm').exec(lcov)[1]));
  expect([lcov.match(/^BRDA/gm).length, found - hit]).toEqual([found, 3]);
});

it('a corpus holds replays that take the next check as far at once, and files that do not fit are passed over', () => {
  const { tickproof, write, path } = sandbox({ 'lift.ts': GAME });
  const check = (...flags) => tickproof('check', 'lift.ts', '--corpus', 'kept/runs', '--json', ...flags);
  expect(JSON.parse(check('--runs', '30', '--ticks', '800').stdout).sometimes.risen).toBeGreaterThan(0);
  const files = readdirSync(path('kept/runs'));
  expect(tickproof('replay', `kept/runs/${files[0]}`, '--game', 'lift.ts').status).toBe(0);

  write('kept/runs/torn.json', '{ "format":');
  write('kept/runs/notes.txt', 'not a replay');
  tickproof('run', 'pepita', '--ticks', '1', '--record', 'kept/runs/other.json');
  write('lift.ts', GAME.replace('LIMIT = 2', 'LIMIT = 1'));
  const { status, stdout, stderr } = check('--runs', '1');
  expect([status, JSON.parse(stdout).failure.property]).toEqual([1, 'y stays']);
  expect(JSON.parse(stdout).runs).toBeLessThanOrEqual(files.length);
  expect(stderr.match(/^Passed over \S+?json/gm)).toEqual(
    ['other', 'torn'].map((name) => `Passed over kept/runs/${name}.json`),
  );
  expect(readdirSync(path('kept/runs'))).toEqual(
    expect.arrayContaining([...files, 'torn.json', expect.stringMatching(/^failed-/)]),
  );
});

it('a corpus or lcov file that cannot be written is refused before the check', () => {
  const { tickproof, path } = sandbox({ 'lift.ts': GAME });
  mkdirSync(path('folder'));
  expectRefusal(
    tickproof('check', 'lift.ts', '--corpus', 'lift.ts'),
    /lift\.ts: cannot keep a corpus: a file has that name/,
  );
  expectRefusal(tickproof('check', 'lift.ts', '--lcov', 'folder'), /folder: cannot write: it is a folder/);
  expect(existsSync(path('.tickproof'))).toBe(false);
});

const LEVELS = `import { defineGame, defineSchema } from 'tickproof';
const schema = defineSchema({ actions: ['up'], options: { level: { default: 1, min: 1, max: 40 } }, components: { Tally: { a: 'u8', b: 'u8' } }, state: { x: 0 } });
const SECRET = new Set([27]);
export default defineGame({
  name: 'levels', schema, ticksPerSecond: 10, setup: ({ spawn }) => { spawn({ Tally: {} }); },
  systems: [({ Tally, state, options, random }) => {
    if (SECRET.has(options.level)) state.x += 1;
    Tally.a[1] += random.int(20, 90);
    Tally.b[1] += random.int(20, 90);
  }],
  properties: { sometimes: { secret: ({ state }) => state.x > 0 } },
});`;

it('options that were drawn for one run and took a new branch are searched in depth', () => {
  const { tickproof } = sandbox({ 'levels.ts': LEVELS });
  const { runs, sometimes } = JSON.parse(
    tickproof('check', 'levels.ts', '--runs', '3000', '--ticks', '20', '--json').stdout,
  );
  // As one value of 40 it would get a fortieth of the runs, and as one of 16 sets a twentieth.
  expect(sometimes.secret).toBeGreaterThan(runs / 10);
});

it('a check on two threads warns once of each field, whatever the tick and the value', () => {
  const { tickproof } = sandbox({ 'levels.ts': LEVELS });
  const { warnings } = JSON.parse(
    tickproof('check', 'levels.ts', '--runs', '8', '--ticks', '20', '--jobs', '2', '--json').stdout,
  );
  expect(warnings.map(({ message }) => /Tally\.\w/.exec(message)[0]).sort()).toEqual(['Tally.a', 'Tally.b']);
});
