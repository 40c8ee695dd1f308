import { createTerminalRenderer, frameToText } from 'tickproof/terminal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fakeWindow, sceneWith } from './emulator.js';

const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff];
const palette = { r: '#f00', g: '#0f0', b: '#00f' };
const box = (kind, x, y, width, height, more = {}) => ({ kind, x, y, width, height, color: '#f00', ...more });
const label = (text, x, y, more = {}) => ({ kind: 'label', text, x, y, size: 2, color: '#fff', ...more });

async function show(scene, columns = 80, rows = 24) {
  const window = fakeWindow(columns, rows);
  const renderer = createTerminalRenderer({ output: window.output, colors: 'true' });
  onTestFinished(renderer.close);
  renderer.draw(scene);
  await window.settled();
  renderer.draw(scene);
  return window;
}

/** Pixels as rows of text, from their own top left corner. */
function outline(pixels) {
  const [xs, ys] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
  const span = (values) =>
    Array.from({ length: Math.max(...values) - Math.min(...values) + 1 }, (_, i) => Math.min(...values) + i);
  return span(ys).map((y) =>
    span(xs)
      .map((x) => (pixels.some(([a, b]) => a === x && b === y) ? '#' : '.'))
      .join(''),
  );
}

describe('the scale', () => {
  test.each([
    [10, 10, 40, 40],
    [17, 17, 48, 48],
    [160, 84, 80, 42],
    [100, 170, 25, 43],
    [1000, 1, 77, 1],
  ])('makes a scene of %i by %i into %i by %i pixels of a window of 80 by 48', async (width, height, across, down) => {
    const { pixelsOf } = await show(sceneWith([], { width, height, background: '#f00' }));
    expect(pixelsOf(RED)).toHaveLength(across * down);
  });

  test('leaves out detail until the picture has 8,000 pixels', async () => {
    const scene = sceneWith([box('rectangle', 0, 0, 4, 4, { detail: true })]);
    expect((await show(scene)).pixelsOf(RED)).toEqual([]);
    expect((await show(scene, 160, 48)).pixelsOf(RED)).toHaveLength(64);
  });
});

describe('shapes', () => {
  test('a cell holds two pixels, and later shapes cover or tint earlier ones', async () => {
    const { pixel } = await show(
      sceneWith([
        box('rectangle', 0, 0, 2, 2),
        box('rectangle', 0, 1, 1, 1, { color: '#0f0' }),
        box('rectangle', 1, 0, 1, 1, { color: '#0000ff', opacity: 0.2 }),
      ]),
    );
    expect([pixel(0, 0), pixel(0, 1), pixel(1, 0), pixel(1, 1)]).toEqual([RED, GREEN, 0xcc0033, RED]);
  });

  test.each(['rectangle', 'sprite', 'polygon'])('abutting %s tiles leave no seam and do not overlap', async (kind) => {
    const side = 48 / 13;
    const tiles = Array.from({ length: 169 }, (_, i) => [(i % 13) * side, Math.floor(i / 13) * side]).flatMap(
      ([x, y]) => {
        if (kind !== 'polygon')
          return box(kind, x, y, side, side, { sprite: { palette, rows: ['rrr', 'rrr', 'rrr'] } });
        const corners = [
          [x + side, y],
          [x, y + side],
        ];
        return [
          [x, y],
          [x + side, y + side],
        ].map((corner) => ({ kind, color: '#f00', points: [corner, ...corners] }));
      },
    );
    const { pixelsOf } = await show(sceneWith(tiles.map((tile) => ({ ...tile, opacity: 0.2 }))));
    expect(pixelsOf(0x330000)).toHaveLength(48 * 48);
  });

  test('a moving sprite or ellipse keeps its exact pixels', async () => {
    const sprite = { palette, rows: ['.gg.', 'gggg', 'g..g'] };
    for (const x of [10, 10.3, 10.5, 10.8]) {
      const { pixelsOf } = await show(
        sceneWith([box('sprite', x, x, 4.5, 3.4, { sprite }), box('ellipse', 20 + x, x, 3.4, 3.4)]),
      );
      expect(outline(pixelsOf(GREEN))).toEqual(['.##.', '####', '#..#']);
      expect(outline(pixelsOf(RED))).toEqual(['.#.', '###', '.#.']);
    }
  });

  test('the nearest drawing is taken, at a whole multiple when that is near, and may be mirrored', async () => {
    const sprite = { palette, rows: Array(16).fill('.rrrrrrrrrrrrrrr'), smaller: [['g.', 'gg']] };
    const { pixelsOf } = await show(
      sceneWith([box('sprite', 0, 0, 4.6, 4.6, { sprite, flipX: true }), box('sprite', 20, 0, 14, 14, { sprite })]),
    );
    expect(outline(pixelsOf(GREEN))).toEqual(['..##', '..##', '####', '####']);
    expect(pixelsOf(RED)).toHaveLength(15 * 15);
  });

  test('between two drawings, the finer is shrunk rather than the coarser stretched', async () => {
    const sprite = {
      palette,
      rows: ['.'.repeat(24), ...Array(23).fill('r'.repeat(24))],
      smaller: [['ggg.', 'gggg', 'gggg', 'gggg']],
    };
    const { pixelsOf } = await show(sceneWith([box('sprite', 0, 0, 6, 6, { sprite })]));
    expect(pixelsOf(RED)).toHaveLength(36);
  });

  test('nothing is too small to be seen, in colour or without', async () => {
    const sprite = { palette, rows: ['.....', '.....', '..r..', '.....', '.....'] };
    for (const at of [5, 5.3, 5.6, 6.2]) {
      const shapes = [
        box('rectangle', at, at, 0.1, 0.1),
        box('ellipse', 10 + at, at, 0.1, 0.1),
        box('sprite', 20 + at, at, 0.4, 0.4, { sprite }),
        {
          kind: 'polygon',
          color: '#f00',
          points: [
            [40, at],
            [40.2, at],
            [40, at + 0.2],
          ],
        },
      ].map((shape) => ({ ...shape, glyph: '*' }));
      expect((await show(sceneWith(shapes))).pixelsOf(RED)).toHaveLength(4);
      expect(frameToText(sceneWith(shapes)).match(/\*/g)).toHaveLength(4);
    }
  });

  test('shapes are cut at the edge of the picture, however large, and those with no place are skipped', async () => {
    const sprite = { palette, rows: ['bb.', 'bbb', 'bbb'] };
    const shapes = [
      box('rectangle', -1e12, -1e12, 2e12, 2e12),
      box('ellipse', -1e12, -1e12, 2e12, 2e12),
      {
        kind: 'polygon',
        color: '#f00',
        points: [
          [-1e12, -1e12],
          [1e12, -1e12],
          [0, 1e12],
        ],
      },
      box('sprite', -1e9, -1e9, 2e9, 2e9, { sprite }),
      box('rectangle', Number.NaN, 0, 5, 5),
      box('ellipse', 5, 5, 0, 5),
      label('lost', Number.NaN, 5),
    ];
    const { pixelsOf } = await show(sceneWith(shapes, { width: 48 }));
    expect(pixelsOf(BLUE)).toHaveLength(48 * 48);
  });

  test('a colour or size that makes no sense is named', async () => {
    expect(() => frameToText(sceneWith([box('rectangle', 0, 0, 1, 1, { color: 'red' })]))).toThrow(
      '#rrggbb, not "red"',
    );
    expect(() => frameToText(sceneWith([], { width: 0 }))).toThrow('above 0, not 0 and 48');
    expect(() => frameToText(sceneWith([]), { columns: 0, rows: 5 })).toThrow('above 0, not 0 and 5');
  });
});

describe('labels', () => {
  test('are aligned to their point and kept in the picture', async () => {
    const { lines } = await show(
      sceneWith([
        label('left', 0, 0),
        label('mid', 10.5, 2),
        label('end', 10, 4, { align: 'right' }),
        label('right', 80, 48),
        label('gone', 200, 9),
      ]),
    );
    expect(lines().filter(Boolean)).toEqual(['left', '         mid', '       end', 'right'.padStart(80)]);
  });

  test('move a row rather than hide each other', async () => {
    const { lines } = await show(sceneWith([label('title', 0, 10), label('under', 0, 11)]));
    expect(lines().slice(5, 7)).toEqual(['title', 'under']);
  });

  test('stand on their plate or on the picture, and are covered by later shapes', async () => {
    const { cell, lines } = await show(
      sceneWith([
        box('rectangle', 0, 0, 9, 2),
        label('abc', 0, 0),
        label('plate', 0, 2, { background: '#00f' }),
        box('rectangle', 1, 0, 1, 2),
      ]),
    );
    expect(lines().slice(0, 2)).toEqual(['a c', ' plate']);
    expect([cell(0, 0).getBgColor(), cell(0, 1).getBgColor()]).toEqual([RED, BLUE]);
  });
});

describe('frameToText', () => {
  test('fills areas with glyphs and centres them on sprites, under the HUD', () => {
    const fish = box('sprite', 4, 0, 5, 2, { sprite: { palette, rows: ['.rrrr', '.rrr.'] }, glyph: '><>' });
    const scene = sceneWith([box('rectangle', 0, 2, 10, 2, { glyph: '#' }), fish], {
      width: 10,
      height: 4,
      hud: ['score 3'],
    });
    expect(frameToText(scene, { columns: 10, rows: 3 })).toBe('score 3\n     ><>\n##########');
  });

  test('keeps touching polygons apart', () => {
    const diamond = (x) => ({
      kind: 'polygon',
      color: '#fff',
      glyph: '#',
      points: [
        [x + 5, 0],
        [x + 10, 2.5],
        [x + 5, 5],
        [x, 2.5],
      ],
    });
    const scene = sceneWith([diamond(0), diamond(10)], { width: 20, height: 6 });
    expect(frameToText(scene, { columns: 20, rows: 3 })).toBe('    ##        ##\n  ######    ######');
  });

  test('shades shapes without glyphs by how they stand out', () => {
    const shapes = ['#000', '#555', '#fff'].map((color, x) => box('rectangle', x, 0, 1, 2, { color }));
    expect(frameToText(sceneWith(shapes, { width: 3, height: 2 }), { columns: 3, rows: 1 })).toBe(' -@');
  });

  test('keeps to any size', () => {
    const scene = sceneWith([box('rectangle', 0, 0, 80, 48, { glyph: '#' }), label('a long label', 40, 24)], {
      hud: ['a b c d e f g h', '', 'x'],
    });
    for (const [columns, rows] of [
      [1, 1],
      [2, 3],
      [5, 4],
      [7, 30],
      [100, 2],
    ]) {
      const lines = frameToText(scene, { columns, rows }).split('\n');
      expect(lines.length).toBeLessThanOrEqual(rows);
      expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(columns);
    }
  });
});
