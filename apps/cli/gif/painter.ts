import { readFileSync } from 'node:fs';
import { createCanvas, GlobalFonts, loadImage } from '@napi-rs/canvas';
import type { Scene, Sprite } from 'tickproof';
import { messageOf } from '../../../core/internal.js';
import { HUD_LINE, paintHud, paintRows, paintScene, type SpriteImage } from '../../../renderers/canvas/internal.js';
import { warn } from '../output.js';

const BACKDROP = '#11151f';

/** A scene's height with its HUD, as a share of its width. */
export const proportionOf = ({ width, height, hud }: Scene): number => height / width + hud.length * HUD_LINE;

/** Skia's canvas stands in for a browser's, so a GIF is painted by the code that paints the arcade. */
export function createPainter(width: number, height: number): (scene: Scene) => Promise<Uint8ClampedArray> {
  if (GlobalFonts.families.length === 0) warn('This machine has no fonts, so the GIF has no text.');
  const files = new Map<string | undefined, SpriteImage | undefined>([[undefined, undefined]]);
  const drawings = new WeakMap<Sprite, SpriteImage>();
  const context = createCanvas(width, height).getContext('2d') as unknown as CanvasRenderingContext2D;

  const imageOf = (sprite: Sprite): SpriteImage => {
    if (!drawings.has(sprite))
      drawings.set(sprite, paintRows(sprite, createCanvas(1, 1) as unknown as HTMLCanvasElement));
    return files.get(sprite.image) ?? (drawings.get(sprite) as SpriteImage);
  };

  return async (scene) => {
    for (const shape of scene.shapes) {
      const url = shape.kind === 'sprite' ? shape.sprite.image : undefined;
      if (!files.has(url)) files.set(url, await load(url as string));
    }
    const scale = Math.min(width, height / proportionOf(scene)) / scene.width;
    context.reset();
    context.fillStyle = BACKDROP;
    context.fillRect(0, 0, width, height);
    context.translate(Math.round((width - scene.width * scale) / 2), 0);
    paintScene({ context, scale, density: 1, imageOf }, scene);
    paintHud(context, scene, scale);
    return context.getImageData(0, 0, width, height).data;
  };
}

async function load(url: string): Promise<SpriteImage | undefined> {
  try {
    if (!/^(file|data):/.test(url)) throw new Error('only file: and data: URLs are read');
    const bytes = url.startsWith('file:') ? readFileSync(new URL(url)) : await (await fetch(url)).arrayBuffer();
    return (await loadImage(bytes)) as unknown as SpriteImage;
  } catch (error) {
    warn(`Cannot load the image ${url.slice(0, 200)}, so its rows are drawn: ${messageOf(error)}`);
    return undefined;
  }
}
