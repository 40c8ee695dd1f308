import type { Renderer, Scene } from 'tickproof';
import { HUD_LINE, paintHud, showHud } from './hud.js';
import { paintScene } from './paint.js';
import { createSpriteImages } from './sprite-image.js';

interface CanvasSettings {
  /** An element to hold the HUD as text. Without one, the HUD is painted under the picture. */
  readonly hud?: HTMLElement;
}

/** By canvas, the size in units of what it shows, with a painted HUD. A pointer needs it to find its place. */
export const shownSizes = new WeakMap<Element, Pick<Scene, 'width' | 'height'>>();

/** Draws scenes on a canvas at the screen's resolution. CSS sets its size; the picture is fitted and centred in it. */
export function createCanvasRenderer(canvas: HTMLCanvasElement, { hud }: CanvasSettings = {}): Renderer<unknown> {
  const context = canvas?.getContext?.('2d');
  if (!context) throw new TypeError('createCanvasRenderer needs a <canvas> element that has no other kind of context');
  const { style } = canvas;
  // Otherwise the number of pixels would set the size of a canvas without CSS, and that size the number of pixels.
  style.contain = 'size';
  style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;
  let shown: Scene | undefined;
  let proportions = '';
  const imageOf = createSpriteImages(() => paint());

  const paint = (): void => {
    if (!shown) return;
    const hudHeight = hud ? 0 : shown.hud.length * HUD_LINE * shown.width;
    const height = shown.height + hudHeight;
    shownSizes.set(canvas, { width: shown.width, height });
    if (proportions !== `${shown.width} / ${height}`) {
      proportions = `${shown.width} / ${height}`;
      style.aspectRatio = proportions;
    }
    const scale = Math.min(canvas.width / shown.width, canvas.height / height);
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    context.translate(
      Math.round((canvas.width - shown.width * scale) / 2),
      Math.round((canvas.height - height * scale) / 2),
    );
    paintScene({ context, scale, density: devicePixelRatio, imageOf }, shown);
    if (!hud) paintHud(context, shown, scale);
  };

  const observer = new ResizeObserver(([entry]) => {
    const [width, height] = pixelSizeOf(entry);
    if (width === 0 || height === 0) return;
    canvas.width = width;
    canvas.height = height;
    paint();
  });
  try {
    // This box also changes when the window moves to a screen of another density. Safari refuses it.
    observer.observe(canvas, { box: 'device-pixel-content-box' });
  } catch {
    observer.observe(canvas);
  }

  return {
    draw: (scene) => {
      shown = scene;
      paint();
      if (hud) showHud(hud, scene);
    },
    close: () => {
      observer.disconnect();
      shown = undefined;
      shownSizes.delete(canvas);
    },
  };
}

/** The exact count of device pixels, where the browser gives one. Under emulated density it reports CSS pixels. */
function pixelSizeOf({ contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): [number, number] {
  const width = Math.round(contentRect.width * devicePixelRatio);
  const height = Math.round(contentRect.height * devicePixelRatio);
  const exact: ResizeObserverSize | undefined = devicePixelContentBoxSize?.[0];
  return exact && Math.abs(exact.inlineSize - width) <= 1 ? [exact.inlineSize, exact.blockSize] : [width, height];
}
