import type { Shape } from 'tickproof';
import { parseColor, type Rgb } from './color.js';
import { turned, turnedPolygon } from './rotation.js';
import { CLEAR, fitSprite, isTile, sample } from './sprites.js';
import { HAIR, pixelAt, type Viewport } from './viewport.js';

export type Figure = Exclude<Shape, { kind: 'label' }>;
type Kind<Name extends Shape['kind']> = Extract<Shape, { kind: Name }>;

/** Receives a run of pixels in one row, all inside the viewport. `to` is past its end. */
type Paint = (y: number, from: number, to: number, color: Rgb) => void;

/** Off each radius, in pixels, so that a circle three across loses its corners. */
const ELLIPSE_TRIM = 0.1;

/** A first pixel and a count, along one axis. */
type Span = readonly [start: number, size: number];

/** A size that is the same wherever the shape is, so that it does not shimmer as it moves. */
const steadySpan = (start: number, size: number, pixels: number): Span => [
  pixelAt(start + (size - pixels) / 2),
  pixels,
];

/** Both edges rounded, so that neighbours meet. What is thinner than a pixel gets one. */
const edgeSpan = (start: number, size: number): Span =>
  size < 1 ? steadySpan(start, size, 1) : [pixelAt(start), pixelAt(start + size) - pixelAt(start)];

/** Paints each pixel of a shape once. The work is bounded by the viewport, however large the shape. */
export function rasterize(shape: Figure, viewport: Viewport, paint: Paint): void {
  const clipped: Paint = (y, from, to, color) => {
    const [first, end] = [Math.max(0, from), Math.min(viewport.width, to)];
    if (first < end && y >= 0 && y < viewport.height) paint(y, first, end, color);
  };
  if (shape.kind === 'polygon') paintPolygon(shape.rotation ? turnedPolygon(shape) : shape, viewport, clipped);
  else if (!(shape.width > 0 && shape.height > 0 && Number.isFinite(shape.x + shape.y + shape.width + shape.height)))
    return;
  else if (shape.kind === 'sprite') (shape.rotation ? paintTurnedSprite : paintSprite)(shape, viewport, clipped);
  else if (shape.rotation) paintPolygon(turnedPolygon(shape), viewport, clipped);
  else paintBox(shape, viewport, clipped);
}

function paintBox(shape: Kind<'rectangle' | 'ellipse'>, { scale, height: limit }: Viewport, paint: Paint): void {
  const color = parseColor(shape.color);
  const isRound = shape.kind === 'ellipse';
  const spanOf = (start: number, size: number): Span =>
    isRound ? steadySpan(start, size, Math.max(1, Math.round(size))) : edgeSpan(start, size);
  const [left, width] = spanOf(shape.x * scale, shape.width * scale);
  const [top, height] = spanOf(shape.y * scale, shape.height * scale);
  for (let y = Math.max(0, top); y < Math.min(limit, top + height); y++) {
    const fromMiddle = (y - top + 0.5 - height / 2) / (height / 2 - ELLIPSE_TRIM);
    const reach = (width / 2 - ELLIPSE_TRIM) * Math.sqrt(1 - fromMiddle * fromMiddle);
    const gap = isRound ? Math.round(width / 2 - reach) : 0;
    const inset = Math.min(gap, Math.floor((width - 1) / 2));
    paint(y, left + inset, left + width - inset, color);
  }
}

function paintSprite(shape: Kind<'sprite'>, viewport: Viewport, paint: Paint): void {
  const [x, y, wide, high] = [shape.x, shape.y, shape.width, shape.height].map((value) => value * viewport.scale);
  const [drawing, ...size] = fitSprite(shape.sprite, wide, high);
  const [[left, width], [top, height]] = isTile(shape.sprite)
    ? [edgeSpan(x, wide), edgeSpan(y, high)]
    : [steadySpan(x, wide, size[0]), steadySpan(y, high, size[1])];
  let isSeen = false;
  for (let row = Math.max(0, -top); row < Math.min(height, viewport.height - top); row++) {
    for (let column = Math.max(0, -left); column < Math.min(width, viewport.width - left); column++) {
      const color = sample(drawing, shape.flipX ? width - 1 - column : column, row, width, height);
      if (color === CLEAR) continue;
      paint(top + row, left + column, left + column + 1, color);
      isSeen = true;
    }
  }
  const isInside = left >= 0 && top >= 0 && left + width <= viewport.width && top + height <= viewport.height;
  const color = isInside && !isSeen ? drawing.pixels.find((pixel) => pixel !== CLEAR) : undefined;
  if (color !== undefined) paint(top + (height >> 1), left + (width >> 1), left + (width >> 1) + 1, color);
}

/** Each pixel within reach takes the colour of the one that is turned onto it. */
function paintTurnedSprite(shape: Kind<'sprite'>, viewport: Viewport, paint: Paint): void {
  const [x, y, wide, high] = [shape.x, shape.y, shape.width, shape.height].map((value) => value * viewport.scale);
  const [drawing, width, height] = fitSprite(shape.sprite, wide, high);
  const middleX = steadySpan(x, wide, width)[0] + width / 2;
  const middleY = steadySpan(y, high, height)[0] + height / 2;
  const reach = Math.hypot(width, height) / 2;
  let isSeen = false;
  for (let row = Math.max(0, Math.floor(middleY - reach)); row < Math.min(viewport.height, middleY + reach); row++) {
    for (let at = Math.max(0, Math.floor(middleX - reach)); at < Math.min(viewport.width, middleX + reach); at++) {
      const [across, down] = turned([at + 0.5 - middleX, row + 0.5 - middleY], -(shape.rotation ?? 0));
      const [u, v] = [Math.floor(across + width / 2 + HAIR), Math.floor(down + height / 2 + HAIR)];
      if (u < 0 || u >= width || v < 0 || v >= height) continue;
      const color = sample(drawing, shape.flipX ? width - 1 - u : u, v, width, height);
      if (color === CLEAR) continue;
      paint(row, at, at + 1, color);
      isSeen = true;
    }
  }
  // One so small that it fell between the pixels must still show.
  if (!isSeen && reach < 2) paintSprite(shape, viewport, paint);
}

function paintPolygon(shape: Kind<'polygon'>, { scale, height: limit }: Viewport, paint: Paint): void {
  const color = parseColor(shape.color);
  const points = shape.points.map(([x, y]) => [x * scale, y * scale]);
  if (points.length < 3 || !points.flat().every(Number.isFinite)) return;
  const sides = points.map((point, index) => [point, points[(index + 1) % points.length]]);
  // Always top down, so that two polygons compute the same crossings for a side that they share.
  for (const side of sides) side.sort((a, b) => a[1] - b[1]);
  const crossingsAt = (y: number): number[] =>
    sides
      .filter(([from, to]) => from[1] <= y && y < to[1])
      .map(([from, to]) => from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]))
      .sort((a, b) => a - b);
  const top = sides.reduce((least, [from]) => Math.min(least, from[1]), Infinity);
  const bottom = sides.reduce((most, [, to]) => Math.max(most, to[1]), -Infinity);
  const runs: [y: number, from: number, to: number][] = [];
  for (let y = Math.max(0, pixelAt(top)); y < Math.min(limit, pixelAt(bottom)); y++) {
    const crossings = crossingsAt(y + 0.5 - HAIR);
    for (let i = 0; i + 1 < crossings.length; i += 2) runs.push([y, crossings[i], crossings[i + 1]]);
  }
  if (bottom > top && pixelAt(top) === pixelAt(bottom)) {
    const xs = points.map(([x]) => x);
    runs.push([Math.floor((top + bottom) / 2), Math.min(...xs), Math.max(...xs)]);
  }
  // A sliver, such as a beam, would otherwise fall between the pixels' centres.
  const isSliver = runs.every(([, from, to]) => to - from < 1);
  for (const [y, from, to] of runs) {
    const [left, width] = isSliver ? edgeSpan(from, to - from) : [pixelAt(from), pixelAt(to) - pixelAt(from)];
    paint(y, left, left + width, color);
  }
}
