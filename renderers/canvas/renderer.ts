import type { Renderer, Scene } from 'tickproof';
import { FONT_FAMILY } from './label.js';
import { paintScene } from './paint.js';

interface CanvasSettings {
  /** An element to hold the HUD as text. Without one, the HUD is painted under the picture. */
  readonly hud?: HTMLElement;
}

/** The height of a painted HUD line, as a share of the scene's width. */
const HUD_LINE = 1 / 24;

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

  const paint = (): void => {
    if (!shown) return;
    const hudHeight = hud ? 0 : shown.hud.length * HUD_LINE * shown.width;
    const height = shown.height + hudHeight;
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
    paintScene(context, shown, scale);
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
  if (hud) hud.style.whiteSpace = 'pre-wrap';

  return {
    draw: (scene) => {
      shown = scene;
      paint();
      const text = scene.hud.join('\n');
      if (hud && hud.textContent !== text) hud.replaceChildren(...phrasesOf(text));
    },
    close: () => {
      observer.disconnect();
      shown = undefined;
    },
  };
}

/** A HUD's phrases stand two spaces apart, and a narrow element should wrap between them and not within. */
function phrasesOf(text: string): (Node | string)[] {
  return text.split(/( {2,}|\n)/).map((part, index) => {
    if (index % 2 === 1) return part;
    const phrase = document.createElement('span');
    phrase.style.display = 'inline-block';
    phrase.textContent = part;
    return phrase;
  });
}

/** The exact count of device pixels, where the browser gives one. Under emulated density it reports CSS pixels. */
function pixelSizeOf({ contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): [number, number] {
  const width = Math.round(contentRect.width * devicePixelRatio);
  const height = Math.round(contentRect.height * devicePixelRatio);
  const exact: ResizeObserverSize | undefined = devicePixelContentBoxSize?.[0];
  return exact && Math.abs(exact.inlineSize - width) <= 1 ? [exact.inlineSize, exact.blockSize] : [width, height];
}

function paintHud(context: CanvasRenderingContext2D, { hud, width, height }: Scene, scale: number): void {
  const line = HUD_LINE * width * scale;
  const top = Math.round(height * scale);
  context.fillStyle = '#11151f';
  context.fillRect(0, top, Math.round(width * scale), Math.ceil(hud.length * line));
  context.fillStyle = '#e8ecf4';
  context.font = `${0.6 * line}px ${FONT_FAMILY}`;
  context.textBaseline = 'middle';
  for (const [index, text] of hud.entries()) {
    context.fillText(text, line / 2, top + (index + 0.5) * line, width * scale - line);
  }
}
