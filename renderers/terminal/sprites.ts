import type { Sprite } from 'tickproof';
import { channelsOf, parseColor } from './color.js';

export const CLEAR = -1;

/** Colours row by row, or `CLEAR`. */
interface Bitmap {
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

/** The drawing that suits a size in pixels, and the whole size to show it at. Neither depends on its position. */
export function fitSprite(sprite: Sprite, width: number, height: number): [Bitmap, width: number, height: number] {
  const misfit = (drawing: Bitmap): number =>
    Math.abs(Math.log(drawing.width / width)) + Math.abs(Math.log(drawing.height / height));
  const isNear = (own: number, wanted: number): boolean =>
    Math.abs(own - wanted) <= Math.max(1, wanted * SIZE_TOLERANCE);
  const nearestFirst = drawingsOf(sprite).toSorted((a, b) => misfit(a) - misfit(b));
  const [nearest] = nearestFirst;
  for (const drawing of nearestFirst) {
    const multiple = Math.max(1, Math.round(Math.min(width / drawing.width, height / drawing.height)));
    const [wide, high] = [drawing.width * multiple, drawing.height * multiple];
    if ((drawing === nearest || multiple <= 2) && isNear(wide, width) && isNear(high, height))
      return [drawing, wide, high];
  }
  // Stretching a coarse drawing doubles some of its rows and not others, which looks worse than shrinking a fine one.
  const finer = nearestFirst.find((drawing) => drawing.width * drawing.height >= width * height);
  return [finer ?? nearest, Math.max(1, Math.round(width)), Math.max(1, Math.round(height))];
}

/** The colour of one pixel of a drawing shown at another size: the mean of what it covers, with a hard outline. */
export function sample(drawing: Bitmap, x: number, y: number, width: number, height: number): number {
  const [across, down] = [drawing.width / width, drawing.height / height];
  if (across <= 1 && down <= 1) {
    return drawing.pixels[Math.floor((y + 0.5) * down) * drawing.width + Math.floor((x + 0.5) * across)];
  }
  const overlap = (source: number, target: number, step: number): number =>
    (Math.min(source + 1, (target + 1) * step) - Math.max(source, target * step)) / step;
  // Summed as squares, which is near to how light adds, so that dark outlines do not muddy a small sprite.
  const light = [0, 0, 0];
  let cover = 0;
  for (let row = Math.floor(y * down); row < Math.min(drawing.height, (y + 1) * down); row++) {
    for (let column = Math.floor(x * across); column < Math.min(drawing.width, (x + 1) * across); column++) {
      const color = drawing.pixels[row * drawing.width + column];
      if (color === CLEAR) continue;
      const share = overlap(row, y, down) * overlap(column, x, across);
      for (const [index, value] of channelsOf(color).entries()) light[index] += share * value * value;
      cover += share;
    }
  }
  if (cover < LEAST_COVER) return CLEAR;
  return light.reduce((color, sum) => (color << 8) | Math.round(Math.sqrt(sum / cover)), 0);
}
