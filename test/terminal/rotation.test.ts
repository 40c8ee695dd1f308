import { frameToText } from 'tickproof/terminal';
import { expect, test } from 'vitest';

const pictureOf = (shape) =>
  frameToText({ width: 16, height: 16, background: '#000', hud: [], shapes: [shape] }, { columns: 16, rows: 8 });
const [wide, tall] = [
  { x: 2, y: 6, width: 12, height: 4 },
  { x: 6, y: 2, width: 4, height: 12 },
];
const sprite = (rows) => ({ kind: 'sprite', sprite: { rows, palette: { x: '#fff' } } });
const polygon = (...corners) => ({ kind: 'polygon', points: corners });

test.each([
  ['rectangle', { kind: 'rectangle', ...wide }, { kind: 'rectangle', ...tall }],
  ['polygon', polygon([2, 6], [14, 6], [14, 10]), polygon([10, 2], [10, 14], [6, 14])],
  ['sprite', { ...sprite(['xxxxxx', 'x.....']), ...wide }, { ...sprite(['xx', ...Array(5).fill('.x')]), ...tall }],
])('a %s turns clockwise about its centre', (_, before, after) => {
  const turned = pictureOf({ color: '#fff', ...before, rotation: Math.PI / 2 });
  expect(turned).toBe(pictureOf({ color: '#fff', ...after }));
  expect(turned).not.toBe(pictureOf({ color: '#fff', ...before }));
});
