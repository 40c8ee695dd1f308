import type { Shape, Sprite } from 'tickproof';
import type { Point } from './camera.js';

export const INK = {
  night: '#120e2a',
  plate: '#1d1740',
  text: '#f4f0ff',
  dim: '#9d96cf',
  gold: '#ffd23f',
  ice: '#8fe3ff',
};

type Marks = Pick<Shape, 'opacity' | 'glyph' | 'detail'>;
type Label = Extract<Shape, { kind: 'label' }>;

/** How far in front of the centre of a cube's top a figure's feet are. */
const FEET = 1.5;

export function shifted({ x, y }: Point, right: number, down: number): Point {
  return { x: x + right, y: y + down };
}

/** The point so far along the way from one to another, lifted into an arc of this height. */
export function along(from: Point, to: Point, share: number, height = 0): Point {
  const lift = 4 * height * share * (1 - share);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share - lift };
}

/** A sprite that stands on a point, at two of its pixels to a unit. */
export function standing(sprite: Sprite, { x, y }: Point, marks: Marks & { flipX?: boolean } = {}): Shape {
  const [width, height] = [sprite.rows[0].length / 2, sprite.rows.length / 2];
  return { kind: 'sprite', sprite, x: x - width / 2, y: y + FEET - height, width, height, ...marks };
}

export function box(corner: Point, width: number, height: number, color: string, marks: Marks = {}): Shape {
  return { kind: 'rectangle', ...corner, width, height, color, ...marks };
}

export function oval({ x, y }: Point, width: number, height: number, color: string, marks: Marks = {}): Shape {
  return { kind: 'ellipse', x: x - width / 2, y: y - height / 2, width, height, color, ...marks };
}

/** A polygon, from its corners' offsets to a point. */
export function polygon(at: Point, offsets: readonly (readonly number[])[], color: string, marks: Marks = {}): Shape {
  return { kind: 'polygon', points: offsets.map(([x, y]) => [at.x + x, at.y + y]), color, ...marks };
}

export function label(text: string, { x, y }: Point, color: string, more: Partial<Label> = {}): Shape {
  return { kind: 'label', text, x, y, size: 1.4, color, ...more };
}
