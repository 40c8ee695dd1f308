import { WriteStream } from 'node:tty';
import fc from 'fast-check';
import { attach, createLoop, createSimulation, run } from 'tickproof';
import { games } from 'tickproof/games';
import { createTerminalRenderer, frameToText } from 'tickproof/terminal';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import orchard from '../../docs/examples/orchard.js';
import { AS_IT_WAS, fakeWindow, sceneWith } from './emulator.js';

const dot = (x, y, color = '#f00') => ({ kind: 'rectangle', x, y, width: 1, height: 1, color, glyph: 'o' });
const label = (text, x, y) => ({ kind: 'label', text, x, y, size: 2, color: '#fff', align: 'left' });

function open(settings = { colors: 'true' }, window = fakeWindow()) {
  const renderer = createTerminalRenderer({ output: window.output, ...settings });
  onTestFinished(renderer.close);
  const draw = (scene) => {
    renderer.draw(scene);
    return window.settled();
  };
  return { ...window, renderer, draw };
}

afterEach(() => vi.unstubAllEnvs());

test('a frame is one write of the changed cells, and an unchanged frame is none', async () => {
  const { draw, writes, pixelsOf, terminal, settled, text } = open();
  await draw(sceneWith([dot(1, 1)]));
  await draw(sceneWith([dot(1, 1)]));
  expect(writes).toHaveLength(1);
  terminal.write('\x1b#8'); // Fills the screen with E, to show which cells the next frame touches.
  await settled();
  await draw(sceneWith([dot(5, 1)]));
  expect(writes).toHaveLength(2);
  expect(text().match(/E/g)).toHaveLength(80 * 24 - 2);
  expect(pixelsOf(0xff0000)).toEqual([[5, 1]]);
});

test('after any frames, the screen is what a fresh draw of the last one gives', async () => {
  const place = fc.integer({ min: -2, max: 14 });
  const shape = fc.oneof(
    fc.tuple(place, place, fc.constantFrom('#f00', '#0f0')).map((args) => dot(...args)),
    fc
      .tuple(fc.constantFrom('ab', '日本語', 'e\u0301x', '🐟', '👨‍👩‍👧', 'a b'), place, place)
      .map((args) => label(...args)),
  );
  const contents = ({ cell }) =>
    Array.from({ length: 40 * 9 }, (_, i) => cell(i % 40, Math.floor(i / 40))).map(
      (at) => `${at.getChars()} ${at.getBgColor()} ${at.getChars().trim() && at.getFgColor()}`,
    );
  const frames = fc.array(fc.array(shape, { minLength: 5, maxLength: 10 }), { minLength: 2, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(frames, async (all) => {
      const [used, fresh] = [0, 1].map(() => open({ colors: 'true' }, fakeWindow(40, 12)));
      const scenes = all.map((shapes) => sceneWith(shapes, { width: 40, height: 24 }));
      for (const scene of scenes) await used.draw(scene);
      await fresh.draw(scenes.at(-1));
      expect(contents(used)).toEqual(contents(fresh));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [{}, 24, 'true'],
  [{}, 8, '256'],
  [{ COLORTERM: 'truecolor' }, 8, 'true'],
  [{}, 1, 'none'],
  [{ NO_COLOR: '1', COLORTERM: 'truecolor' }, 24, 'none'],
])('with %o and %i bits of colour, the colours are %s', async (env, bits, expected) => {
  for (const name of ['NO_COLOR', 'FORCE_COLOR', 'COLORTERM']) vi.stubEnv(name, env[name]);
  const window = fakeWindow();
  window.output.getColorDepth = () => bits;
  await open({}, window).draw(sceneWith([dot(0, 0)]));
  const cell = window.cell(0, 0);
  const wanted = { true: ['▄', 0xff0000], 256: ['▄', 196], none: ['o', -1] }[expected];
  expect([cell.getChars(), cell.getBgColor()]).toEqual(wanted);
});

test('an empty NO_COLOR leaves colour on', async () => {
  for (const name of ['FORCE_COLOR', 'COLORTERM', 'CI']) vi.stubEnv(name, undefined);
  vi.stubEnv('NO_COLOR', '');
  vi.stubEnv('TERM', 'xterm-256color');
  const window = fakeWindow();
  window.output.getColorDepth = WriteStream.prototype.getColorDepth;
  await open({}, window).draw(sceneWith([dot(0, 0)]));
  expect(window.cell(0, 0).getChars()).toBe('▄');
});

test('in 256 colours a dark blue stays blue and a grey stays grey', async () => {
  const { draw, cell } = open({ colors: '256' });
  await draw(sceneWith([dot(0, 0, '#112255'), dot(1, 0, '#303030')]));
  expect([cell(0, 0).getBgColor(), cell(1, 0).getBgColor()]).toEqual([17, 236]);
});

test('an output that is no terminal gets each new frame as plain text', () => {
  const writes = [];
  const renderer = createTerminalRenderer({ output: { write: (text) => writes.push(text) } });
  const scenes = [0, 0, 3].map((x) => sceneWith([dot(x, 0)]));
  for (const scene of scenes) renderer.draw(scene);
  renderer.close();
  expect(writes).toEqual(['o\n\n', '   o\n\n']);
});

test('text from a scene cannot steer the terminal', async () => {
  const hostile = 'a\x1b[2J\x1b]0;title\x07\x9b31m\u202e\r\nz';
  const scene = sceneWith([label(hostile, 0, 9), { ...dot(0, 20), glyph: '\x1bc' }], { hud: [hostile] });
  for (const colors of ['true', 'none']) {
    const { draw, text, terminal } = open({ colors, footer: () => hostile, panel: () => [hostile] });
    const onTitle = vi.fn();
    terminal.onTitleChange(onTitle);
    await draw(scene);
    expect(text().split('a�[2J�]0;title��31m� z')).toHaveLength(5);
    expect(onTitle).not.toHaveBeenCalled();
  }
  expect(frameToText(scene).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});

test('wide characters and emoji take two cells, whatever the terminal makes of them', async () => {
  const { draw, cell, lines } = open();
  await draw(
    sceneWith([
      label('日本|', 0, 0),
      label('🐟👨‍👩‍👧|', 0, 2),
      label('e\u0301abc|', 0, 4),
      label('語'.repeat(50), 0, 6),
    ]),
  );
  expect([0, 1, 2].map((row) => cell(4, row).getChars())).toEqual(['|', '|', '|']);
  expect(lines()[3].trim()).toBe(`${'語'.repeat(39)}…`);
});

test('a long HUD line wraps, and the picture keeps its scale when the line goes', async () => {
  const { draw, pixelsOf, lines } = open();
  const scene = (hud) => sceneWith([], { width: 33, height: 33, background: '#f00', hud });
  await draw(scene(['word '.repeat(17).trim()]));
  expect(
    lines()
      .slice(0, 2)
      .map((line) => line.match(/word/g).length),
  ).toEqual([16, 1]);
  const before = pixelsOf(0xff0000);
  await draw(scene([]));
  expect(pixelsOf(0xff0000)).toEqual(before);
});

test('a resize redraws to fit; a window too small says so and recovers', async () => {
  const { draw, resize, pixelsOf, text, renderer } = open();
  await draw(sceneWith([dot(0, 0)]));
  await resize(30, 8);
  expect(text().replace(/\s+/g, ' ')).toContain('Window too small: 30x8, needs 40x12');
  expect(renderer.isTooSmall).toBe(true);
  await resize(2, 1);
  await resize(160, 48);
  expect(text().trim()).toBe('');
  expect(pixelsOf(0xff0000)).toHaveLength(4);
});

test('closing gives the terminal back as it was, and later draws do nothing', async () => {
  const listeners = process.listenerCount('SIGTERM');
  const { draw, renderer, terminal, modes, text, output } = open();
  terminal.write('$ prompt');
  await draw(sceneWith([dot(0, 0)]));
  expect(modes()).toMatchObject({ screen: 'alternate', showsCursor: false });
  renderer.close();
  await draw(sceneWith([dot(1, 0)]));
  expect(modes()).toEqual(AS_IT_WAS);
  expect(text().trim()).toBe('$ prompt');
  expect([output.listenerCount('resize'), process.listenerCount('SIGTERM')]).toEqual([0, listeners]);
});

test('a restore redraws, and a frame of many ticks is one write', async () => {
  const { renderer, settled, text, writes } = open();
  const simulation = createSimulation(orchard);
  const start = simulation.snapshot();
  attach(simulation, renderer);
  const clock = {
    everyFrame: (frame) => {
      clock.frame = frame;
      return () => {};
    },
  };
  createLoop(simulation, { clock, maxCatchUpMs: 1000 });
  clock.frame(0);
  clock.frame(1000);
  await settled();
  expect([writes.length, text()]).toEqual([2, expect.stringContaining('tick 10 ')]);
  simulation.restore(start);
  await settled();
  expect(text()).toContain('tick 0 ');
});

test.each([orchard, ...Object.values(games)])('drawing $name changes none of its hashes', (game) => {
  const drawn = createSimulation(game);
  const write = vi.fn();
  for (const colors of ['true', 'none']) {
    onTestFinished(attach(drawn, createTerminalRenderer({ output: { isTTY: true, write }, colors })));
  }
  const settings = { bots: ['random'], ticks: 120 };
  expect(run(drawn, settings)).toEqual(run(createSimulation(game), settings));
  expect(write.mock.calls.length).toBeGreaterThan(2);
});
