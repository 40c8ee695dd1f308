import { clamp, type Scene, type Shape } from 'tickproof';

type Label = Extract<Shape, { kind: 'label' }>;

export const FONT_FAMILY = 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** Smaller letters cannot be read on a phone. */
const LEAST_CSS_PIXELS = 10;
/** They grow to no more than this share of the picture's longer side, or they would cover a thumbnail. */
const MOST_SHARE = 1 / 30;
const SHARE_BEFORE_ANCHOR = { left: 0, center: 0.5, right: 1 };
/** As shares of the letters' size. */
const PLATE = { margin: 0.4, height: 1.5, radius: 0.3 };

/** Paints a label at its own size, or else at the least that can be read. `scale` is device pixels to a unit. */
export function paintLabel(context: CanvasRenderingContext2D, label: Label, scene: Scene, scale: number): void {
  const { text, x, y, align = 'center', background } = label;
  const ownSize = label.size * scale;
  if (!(ownSize > 0)) return;
  const [right, bottom] = [scene.width * scale, scene.height * scale];
  const size = Math.max(ownSize, Math.min(LEAST_CSS_PIXELS * devicePixelRatio, MOST_SHARE * Math.max(right, bottom)));
  context.font = `bold ${size}px ${FONT_FAMILY}`;
  const { width } = context.measureText(text);
  const [margin, height] = [PLATE.margin * size, PLATE.height * size];
  let left = x * scale - width * SHARE_BEFORE_ANCHOR[align];
  let middle = y * scale;
  // The view left room for smaller letters.
  if (size > ownSize && x >= 0 && x <= scene.width && y >= 0 && y <= scene.height) {
    left = clamp(left, margin, right - width - margin);
    middle = clamp(middle, height / 2, bottom - height / 2);
  }
  if (background !== undefined) {
    context.fillStyle = background;
    context.beginPath();
    context.roundRect(left - margin, middle - height / 2, width + 2 * margin, height, PLATE.radius * size);
    context.fill();
  }
  context.fillStyle = label.color;
  context.fillText(text, left, middle + 0.05 * size);
}
