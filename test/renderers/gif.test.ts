import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { scheduleOf } from '../../apps/cli/gif/schedule.js';
import { parseSpan } from '../../apps/cli/gif/span.js';
import { sandbox } from '../support/cli.js';

const GAME = `import { defineGame, defineSchema } from 'tickproof';
const sprite = { rows: ['x'], palette: { x: '#f00' }, image: new URL('./lime.png', import.meta.url).href };
export default defineGame({
  name: 'slide', schema: defineSchema({}), ticksPerSecond: 60, setup() {},
  systems: [({ tick }) => { if (tick === 4) throw new Error('tripped'); }],
  view: ({ tick }) => ({
    width: 4, height: 1, background: '#00f', hud: [],
    shapes: [{ kind: 'sprite', sprite, x: tick, y: 0, width: 1, height: 1 }],
  }),
});`;

test('a replay that ends in an error becomes a GIF of a span, with its images, by the last whole tick', async () => {
  const { tickproof, path, write } = sandbox({ 'game.ts': GAME });
  const canvas = createCanvas(480, 140);
  const context = canvas.getContext('2d');
  context.fillStyle = '#0f0';
  context.fillRect(0, 0, 480, 140);
  write('lime.png', canvas.toBuffer('image/png'));
  tickproof('run', 'game.ts', '--ticks', '9', '--record', 'run.json');
  const gif = (...flags) => tickproof('replay', 'run.json', '--game', 'game.ts', '--out', 'run.gif', ...flags);
  expect(gif('--ticks', '1..').stderr).toContain('Wrote ticks 1 to 3 at 0.067× speed to run.gif');

  const bytes = readFileSync(path('run.gif'));
  context.drawImage(await loadImage(bytes), 0, 0);
  const colorAt = (x) => [...context.getImageData(x, 60, 1, 1).data].join();
  expect([60, 180, 300].map(colorAt)).toEqual(['0,0,255,255', '0,255,0,255', '0,0,255,255']);
  // Each frame has a control block, with its delay in hundredths of a second.
  const delays = bytes.toString('hex').matchAll(/21f90405(..)000000/g);
  expect([...delays].map(([, delay]) => Number.parseInt(delay, 16))).toEqual([25, 25, 150]);

  expect(gif('--ticks', '2..4').stderr).toContain('--ticks takes ticks of the replay, from 0 to 3');
  expect(readFileSync(path('run.gif'))).toEqual(bytes);
});

test("a GIF keeps the game's pace, up to 30 seconds, and ends on the last tick", () => {
  expect(scheduleOf(10, 611, 60)).toMatchObject({ delayMs: 50, speed: 1, ticks: { length: 202, 1: 13, 201: 611 } });
  expect(scheduleOf(0, 18_000, 60)).toMatchObject({ delayMs: 50, speed: expect.closeTo(10), ticks: { length: 601 } });
  expect(scheduleOf(7, 7, 60).ticks).toEqual([7]);
});

test('a span may be open at either end', () => {
  expect(['3..9', '3..', '..9', '4'].map(parseSpan)).toEqual([
    { from: 3, to: 9 },
    { from: 3 },
    { to: 9 },
    { from: 4, to: 4 },
  ]);
  for (const text of ['', '..', '9..3', '-1', '1-5']) expect(() => parseSpan(text)).toThrow('such as 100..400');
});
