import type { Sprite } from 'tickproof';

const images = new WeakMap<Sprite, HTMLCanvasElement>();

/** A sprite as an image with one pixel for each character, made once for each sprite object. */
export function spriteImage(sprite: Sprite): HTMLCanvasElement {
  let image = images.get(sprite);
  if (!image) {
    image = rasterize(sprite);
    images.set(sprite, image);
  }
  return image;
}

function rasterize({ rows, palette }: Sprite): HTMLCanvasElement {
  const pixels = rows.map((row) => [...row]);
  const image = document.createElement('canvas');
  image.width = pixels.reduce((widest, row) => Math.max(widest, row.length), 1);
  image.height = Math.max(1, rows.length);
  const context = image.getContext('2d') as CanvasRenderingContext2D;
  for (const [y, row] of pixels.entries()) {
    for (const [x, character] of row.entries()) {
      if (!Object.hasOwn(palette, character)) continue;
      context.fillStyle = palette[character];
      context.fillRect(x, y, 1, 1);
    }
  }
  return image;
}
