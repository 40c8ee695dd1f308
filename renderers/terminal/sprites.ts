import type { Sprite } from 'tickproof';
import { distance, parseColor } from './color.js';

export const CLEAR = -1;

/** Colours row by row, or `CLEAR`. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly pixels: Int32Array;
}

/** How far from its true size a drawing may be shown, to keep its pixels whole: this share, or else one pixel. */
const SIZE_TOLERANCE = 0.2;
/** Under a half, so that a fin or a leg survives shrinking. */
const LEAST_COVER = 0.4;

const drawingsBySprite = new WeakMap<Sprite, readonly Bitmap[]>();

function drawingsOf(sprite: Sprite): readonly Bitmap[] {
  const known = drawingsBySprite.get(sprite);
  if (known) return known;
  const palette = new Map(Object.entries(sprite.palette).map(([letter, color]) => [letter, parseColor(color)]));
  const drawings = [sprite.rows, ...(sprite.smaller ?? [])].map((rows) => {
    const letters = rows.map((row) => [...row]);
    const width = Math.max(1, ...letters.map((row) => row.length));
    const height = Math.max(1, rows.length);
    const colorAt = (index: number): number =>
      palette.get(letters[Math.floor(index / width)]?.[index % width]) ?? CLEAR;
    return { width, height, pixels: Int32Array.from({ length: width * height }, (_, index) => colorAt(index)) };
  });
  drawingsBySprite.set(sprite, drawings);
  return drawings;
}

/** A sprite with no clear pixel is a tile: it must meet its neighbours, as a rectangle does. */
export const isTile = (sprite: Sprite): boolean => !drawingsOf(sprite)[0].pixels.includes(CLEAR);

/** The drawing nearest to a size in pixels, and the whole size to show it at. Neither depends on its position. */
export function fitSprite(sprite: Sprite, width: number, height: number): [Bitmap, width: number, height: number] {
  const misfit = (drawing: Bitmap): number =>
    Math.abs(Math.log(drawing.width / width)) + Math.abs(Math.log(drawing.height / height));
  const drawing = drawingsOf(sprite).reduce((best, other) => (misfit(other) < misfit(best) ? other : best));
  const multiple = Math.max(1, Math.round(Math.min(width / drawing.width, height / drawing.height)));
  const isNear = (own: number, wanted: number): boolean =>
    Math.abs(own * multiple - wanted) <= Math.max(1, wanted * SIZE_TOLERANCE);
  return isNear(drawing.width, width) && isNear(drawing.height, height)
    ? [drawing, drawing.width * multiple, drawing.height * multiple]
    : [drawing, Math.max(1, Math.round(width)), Math.max(1, Math.round(height))];
}

/** The colour of one pixel of a drawing shown at another size: of its own colours there, the most typical. */
export function sample(drawing: Bitmap, x: number, y: number, width: number, height: number): number {
  const [across, down] = [drawing.width / width, drawing.height / height];
  if (across <= 1 && down <= 1) {
    return drawing.pixels[Math.floor((y + 0.5) * down) * drawing.width + Math.floor((x + 0.5) * across)];
  }
  const overlap = (source: number, target: number, step: number): number =>
    (Math.min(source + 1, (target + 1) * step) - Math.max(source, target * step)) / step;
  const shares = new Map<number, number>();
  let cover = 0;
  for (let row = Math.floor(y * down); row < Math.min(drawing.height, (y + 1) * down); row++) {
    for (let column = Math.floor(x * across); column < Math.min(drawing.width, (x + 1) * across); column++) {
      const color = drawing.pixels[row * drawing.width + column];
      if (color === CLEAR) continue;
      const share = overlap(row, y, down) * overlap(column, x, across);
      shares.set(color, (shares.get(color) ?? 0) + share);
      cover += share;
    }
  }
  if (cover < LEAST_COVER) return CLEAR;
  const oddness = (color: number): number =>
    [...shares].reduce((sum, [other, share]) => sum + share * distance(color, other), 0);
  return [...shares.keys()].reduce((best, color) => (oddness(color) < oddness(best) ? color : best));
}
