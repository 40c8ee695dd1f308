import type { Shape } from 'tickproof';

export type PixelBox = readonly [left: number, top: number, width: number, height: number];

/** The whole pixels that a rectangle or a sprite takes. `scale` is device pixels to a unit. */
export function pixelBoxOf(shape: Extract<Shape, { kind: 'rectangle' | 'sprite' }>, scale: number): PixelBox {
  const { x, y, width, height } = shape;
  const left = Math.round(x * scale);
  const top = Math.round(y * scale);
  // A size that does not depend on the place keeps a moving sprite from shimmering; rounded up, tiles leave no gaps.
  if (shape.kind === 'sprite') return [left, top, Math.ceil(width * scale - 1e-6), Math.ceil(height * scale - 1e-6)];
  // Each edge is rounded by itself, so that neighbours meet without gap or overlap.
  const right = Math.round((x + width) * scale);
  const bottom = Math.round((y + height) * scale);
  return [left, top, Math.max(1, right - left), Math.max(1, bottom - top)];
}

/** The centre of a shape's bounds, in units. */
export function centerOf(shape: Exclude<Shape, { kind: 'label' }>): [x: number, y: number] {
  if (shape.kind !== 'polygon') return [shape.x + shape.width / 2, shape.y + shape.height / 2];
  const middle = (axis: 0 | 1): number =>
    (shape.points.reduce((least, point) => Math.min(least, point[axis]), Infinity) +
      shape.points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) /
    2;
  return [middle(0), middle(1)];
}
