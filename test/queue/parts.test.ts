import { describe, expect, onTestFinished, test } from 'vitest';
import { SAVED_SUMMARY, Summary } from '../../apps/cli/batch/summary.js';
import { CHUNK } from '../../apps/cli/batch/task.js';
import { readSource } from '../../apps/cli/load-game.js';
import { redirectOutput, warn, withoutLogs } from '../../apps/cli/output.js';
import { addressOf } from '../../apps/cli/queue/address.js';
import { identityOf } from '../../apps/cli/queue/fingerprint.js';
import { decode, encode } from '../../apps/cli/queue/messages.js';
import { sandbox } from '../support/cli.js';

describe("a queue's URL", () => {
  test.each([
    ['rediss://me:a%40b@[::1]:7000/2', { name: 'rediss://[::1]:7000/2', host: '::1', port: 7000, db: 2, isTls: true }],
    ['rediss://me:a%40b@host', { username: 'me', password: 'a@b' }],
    [' redis://secret@host\n', { name: 'redis://host', username: undefined, password: 'secret', isTls: false }],
  ])('%j is read from the flag or the environment', (url, address) => {
    expect(addressOf(url, {})).toMatchObject(address);
    expect(addressOf(true, { TICKPROOF_QUEUE: url })).toMatchObject(address);
  });

  test.each(['me:secret@host', 'redis://me:12#secret@host', 'redis://host?password=secret', 'redis://:secret%@host'])(
    '%j is refused without being repeated',
    (url) => expect(() => addressOf(url, {})).toThrow(/^--queue takes redis:\/\/HOST(?!.*secret)/),
  );

  test('loses its password in any error that quotes it', () => {
    onTestFinished(withoutLogs());
    let text = '';
    redirectOutput((_stream, line) => (text += line));
    warn(`unknown option '--queu=redis://me:s@cret@host'`);
    warn('unknown game "rediss://:a-long-secr…"');
    expect(text).toBe(`unknown option '--queu=redis://***@host'\nunknown game "rediss://***…"\n`);
  });
});

test('a fingerprint changes with any file that a game imports, and not with its folder or line ends', async () => {
  const files = {
    'g.ts': "export { default } from './a.cjs';\n",
    'a.cjs': "require('./b.json');\n__dirname;",
    'b.json': '1\n',
  };
  const fingerprintOf = async (changes) =>
    identityOf(await readSource(sandbox({ ...files, ...changes }).path('g.ts'))).fingerprint;
  const first = await fingerprintOf({});
  expect(await fingerprintOf({ 'b.json': '\ufeff1\r\n', 'unused.ts': '' })).toBe(first);
  expect(await fingerprintOf({ 'b.json': '2\n' })).not.toBe(first);
});

describe('what travels', () => {
  const chunkOf = (state) => ({
    milliseconds: 1,
    rows: [{ game: '', seed: 1, tick: 0, outcome: null, hash: '', state }],
  });

  test('arrives as it was, where plain JSON would change it', () => {
    const chunk = chunkOf({ prototype: [NaN, -0, -Infinity], a: '\0NaN', b: '\\u0000', c: '\ud800' });
    expect(decode(CHUNK, encode(chunk), 'it')).toEqual(chunk);
  });

  test.each([
    ['{"rows":', /^it is not valid: /],
    [encode({ rows: 7 }), /^it is not valid at rows: /],
    [encode(chunkOf({ a: [[1]] })), /^it is not valid at rows\.0/],
  ])('is refused if it is %s', (text, message) => expect(() => decode(CHUNK, text, 'it')).toThrow(message));
});

describe("a batch's summary", () => {
  const summaryOf = (values, summary = new Summary()) => {
    for (const x of values) summary.add({ tick: 1, outcome: null, state: { x } });
    return summary;
  };
  const range = (length) => Array.from({ length }, (_, index) => index + 1);

  test('has exact percentiles and whole bins for whole numbers, and leaves out what is not finite', () => {
    const summary = summaryOf([NaN, ...range(25).reverse(), Infinity]);
    const { percentiles, histogram } = summary.toJSON().distribution['state.x'];
    expect(percentiles).toEqual({ p1: 1, p5: 2, p25: 7, p50: 13, p75: 19, p95: 24, p99: 25 });
    expect(histogram).toEqual(range(9).map((bin) => ({ from: 3 * bin - 2, to: 3 * bin + 1, count: bin < 9 ? 3 : 1 })));
    expect(summary.lines().at(-1)).toMatch(/^state\.x +1 +2 +7 +13 +19 +24 +25 {2}████████▃$/);
  });

  test('stays small and within 1/2000 of the range over many values, and goes on from where it was saved', () => {
    const values = range(50_000).map((index) => 1e6 + ((index * 7919) % 50_000) / 5000);
    const whole = summaryOf(values);
    const { percentiles, histogram } = whole.toJSON().distribution['state.x'];
    for (const [name, value] of Object.entries(percentiles))
      expect(Math.abs(value - (1e6 + Number(name.slice(1)) / 10))).toBeLessThan(10 / 2000);
    expect(histogram.map(({ count }) => Math.round(count / 100))).toEqual(Array(10).fill(50));
    const saved = encode(summaryOf(values.slice(0, 30_000)).save());
    expect(saved.length).toBeLessThan(4096 * 30);
    const resumed = new Summary();
    resumed.restore(decode(SAVED_SUMMARY, saved, 'it'));
    expect(JSON.stringify(summaryOf(values.slice(30_000), resumed))).toBe(JSON.stringify(whole));
  });
});
