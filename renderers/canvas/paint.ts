import { clamp, type Scene, type Shape, type Sprite } from 'tickproof';
import { centerOf, pixelBoxOf } from './geometry.js';
import { FONT_FAMILY, letterSizeOf, placeLabel } from './label.js';
import type { SpriteImage } from './sprite-image.js';

type Context = CanvasRenderingContext2D;
type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;
type Figure = Exclude<Shape, { kind: 'label' }>;

/** What a scene is painted on. */
export interface Surface {
  readonly context: Context;
  /** Device pixels to a unit. */
  readonly scale: number;
  /** Device pixels to a CSS pixel. */
  readonly density: number;
  imageOf(sprite: Sprite): SpriteImage;
}

/** Paints a scene from the context's origin. */
export function paintScene(surface: Surface, scene: Scene): void {
  const { context, scale } = surface;
  context.save();
  context.beginPath();
  context.rect(0, 0, Math.round(scene.width * scale), Math.round(scene.height * scale));
  context.clip();
  context.fillStyle = scene.background;
  context.fill();
  context.lineJoin = 'round';
  context.textBaseline = 'middle';
  try {
    for (const shape of scene.shapes) {
      context.globalAlpha = clamp(shape.opacity ?? 1, 0, 1);
      if (shape.kind === 'label') paintLabel(surface, shape, scene);
      else if (shape.rotation) paintTurned(surface, shape, shape.rotation);
      else paintFigure(surface, shape);
    }
  } finally {
    context.restore();
  }
}

function paintTurned(surface: Surface, shape: Figure, rotation: number): void {
  const { context, scale } = surface;
  const [x, y] = centerOf(shape);
  context.save();
  context.translate(x * scale, y * scale);
  context.rotate(rotation);
  context.translate(-x * scale, -y * scale);
  paintFigure(surface, shape);
  context.restore();
}

function paintFigure(surface: Surface, shape: Figure): void {
  const { context, scale } = surface;
  if ('width' in shape && !(shape.width > 0 && shape.height > 0)) return;
  if (shape.kind !== 'sprite') context.fillStyle = shape.color;
  if (shape.kind === 'rectangle') context.fillRect(...pixelBoxOf(shape, scale));
  else if (shape.kind === 'ellipse') paintEllipse(context, shape, scale);
  else if (shape.kind === 'polygon') paintPolygon(context, shape, scale);
  else if (shape.kind === 'sprite') paintSprite(surface, shape);
  else throw new TypeError(`a scene has a shape of the unknown kind ${JSON.stringify((shape as Shape).kind)}`);
}

function paintLabel({ context, scale, density }: Surface, label: ShapeOf<'label'>, scene: Scene): void {
  if (!(label.size * scale > 0 && Number.isFinite(label.x + label.y))) return;
  const size = letterSizeOf(label, scene, scale, density);
  context.font = `bold ${size}px ${FONT_FAMILY}`;
  const { width } = context.measureText(label.text);
  const { x, y, drop, box, radius } = placeLabel(label, scene, scale, size, width);
  context.save();
  context.translate(x, y);
  context.rotate(label.rotation ?? 0);
  if (label.background !== undefined) {
    context.fillStyle = label.background;
    context.beginPath();
    context.roundRect(...box, radius);
    context.fill();
  }
  context.fillStyle = label.color;
  context.fillText(label.text, -width / 2, drop);
  context.restore();
}

function paintEllipse(context: Context, { x, y, width, height }: ShapeOf<'ellipse'>, scale: number): void {
  const radiusX = (width * scale) / 2;
  const radiusY = (height * scale) / 2;
  context.beginPath();
  context.ellipse(x * scale + radiusX, y * scale + radiusY, radiusX, radiusY, 0, 0, 2 * Math.PI);
  context.fill();
}

function paintPolygon(context: Context, { points, color }: ShapeOf<'polygon'>, scale: number): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x * scale, y * scale);
  context.closePath();
  context.fill();
  // Two smoothed edges that meet let the background through, and an outline closes that seam. It would show on glass.
  if (context.globalAlpha < 1) return;
  context.strokeStyle = color;
  context.stroke();
}

function paintSprite({ context, scale, imageOf }: Surface, shape: ShapeOf<'sprite'>): void {
  const image = imageOf(shape.sprite);
  const [left, top, width, height] = pixelBoxOf(shape, scale);
  context.imageSmoothingEnabled = width < image.width || height < image.height;
  if (shape.flipX) context.scale(-1, 1);
  context.drawImage(image, shape.flipX ? -left - width : left, top, width, height);
  if (shape.flipX) context.scale(-1, 1);
}
