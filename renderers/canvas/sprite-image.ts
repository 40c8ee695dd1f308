import type { Sprite } from 'tickproof';

export type SpriteImage = HTMLCanvasElement | HTMLImageElement;

const drawings = new WeakMap<Sprite, HTMLCanvasElement>();

/** Makes a canvas a picture of a sprite's rows, with one pixel for each character. */
export function paintRows({ rows, palette }: Sprite, image: HTMLCanvasElement): HTMLCanvasElement {
  const pixels = rows.map((row) => [...row]);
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

function drawingOf(sprite: Sprite): HTMLCanvasElement {
  let drawing = drawings.get(sprite);
  if (!drawing) {
    drawing = paintRows(sprite, document.createElement('canvas'));
    drawings.set(sprite, drawing);
  }
  return drawing;
}

/** Makes the function that gives a sprite's file once that has loaded, and until then its rows. */
export function createSpriteImages(onLoad: () => void): (sprite: Sprite) => SpriteImage {
  const files = new Map<string, HTMLImageElement | undefined>();
  const load = (url: string): void => {
    const image = new Image();
    files.set(url, undefined);
    // WebGL takes another host's image only with that host's leave.
    if (/^(https?:)?\/\//.test(url)) image.crossOrigin = 'anonymous';
    image.onload = () => {
      files.set(url, image);
      onLoad();
    };
    image.onerror = () => console.warn(`tickproof cannot load the image ${url.slice(0, 200)}, so it draws the rows`);
    image.src = url;
  };
  return (sprite) => {
    if (sprite.image === undefined) return drawingOf(sprite);
    if (!files.has(sprite.image)) load(sprite.image);
    return files.get(sprite.image) ?? drawingOf(sprite);
  };
}
