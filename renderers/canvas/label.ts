import { clamp, type Scene, type Shape } from 'tickproof';
import type { PixelBox } from './geometry.js';

type Label = Extract<Shape, { kind: 'label' }>;

export const FONT_FAMILY = 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** Smaller letters cannot be read on a phone. */
const LEAST_CSS_PIXELS = 10;
/** They grow to no more than this share of the picture's longer side, or they would cover a thumbnail. */
const MOST_SHARE = 1 / 30;
const SHARE_BEFORE_ANCHOR = { left: 0, center: 0.5, right: 1 };
/** As shares of the letters' size. */
const PLATE = { margin: 0.4, height: 1.5, radius: 0.3 };

/** In device pixels, a label's own size, or else the least that can be read. `scale` is device pixels to a unit. */
export function letterSizeOf({ size }: Label, { width, height }: Scene, scale: number, density: number): number {
  return Math.max(size * scale, Math.min(LEAST_CSS_PIXELS * density, MOST_SHARE * Math.max(width, height) * scale));
}

/** In device pixels: a label's centre, and from there its plate and how far down its letters are. */
interface Placement {
  readonly x: number;
  readonly y: number;
  readonly drop: number;
  readonly box: PixelBox;
  readonly radius: number;
}

/** Places a label whose letters have this size, and together this width. */
export function placeLabel(label: Label, scene: Scene, scale: number, size: number, width: number): Placement {
  const { x, y, align = 'center' } = label;
  const [margin, height] = [PLATE.margin * size, PLATE.height * size];
  let left = x * scale - width * SHARE_BEFORE_ANCHOR[align];
  let middle = y * scale;
  // The view left room for smaller letters.
  if (size > label.size * scale && x >= 0 && x <= scene.width && y >= 0 && y <= scene.height) {
    left = clamp(left, margin, scene.width * scale - width - margin);
    middle = clamp(middle, height / 2, scene.height * scale - height / 2);
  }
  const box = [-width / 2 - margin, -height / 2, width + 2 * margin, height] as const;
  return { x: left + width / 2, y: middle, drop: 0.05 * size, box, radius: PLATE.radius * size };
}
