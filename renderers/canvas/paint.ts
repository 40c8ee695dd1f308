import { clamp, type Scene, type Shape } from 'tickproof';
import { paintLabel } from './label.js';
import { spriteImage } from './sprite-image.js';

type Context = CanvasRenderingContext2D;
type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;

/** Paints a scene from the context's origin. `scale` is device pixels to a unit. */
export function paintScene(context: Context, scene: Scene, scale: number): void {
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
      paintShape(context, shape, scene, scale);
    }
  } finally {
    context.restore();
  }
}

function paintShape(context: Context, shape: Shape, scene: Scene, scale: number): void {
  if ('width' in shape && !(shape.width > 0 && shape.height > 0)) return;
  if (shape.kind !== 'sprite') context.fillStyle = shape.color;
  if (shape.kind === 'rectangle') paintRectangle(context, shape, scale);
  else if (shape.kind === 'ellipse') paintEllipse(context, shape, scale);
  else if (shape.kind === 'polygon') paintPolygon(context, shape, scale);
  else if (shape.kind === 'sprite') paintSprite(context, shape, scale);
  else if (shape.kind === 'label') paintLabel(context, shape, scene, scale);
  else throw new TypeError(`a scene has a shape of the unknown kind ${JSON.stringify((shape as Shape).kind)}`);
}

/** Each edge is rounded by itself, so that neighbours meet without gap or overlap. */
function paintRectangle(context: Context, { x, y, width, height }: ShapeOf<'rectangle'>, scale: number): void {
  const left = Math.round(x * scale);
  const top = Math.round(y * scale);
  const right = Math.round((x + width) * scale);
  const bottom = Math.round((y + height) * scale);
  context.fillRect(left, top, Math.max(1, right - left), Math.max(1, bottom - top));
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

function paintSprite(context: Context, shape: ShapeOf<'sprite'>, scale: number): void {
  const image = spriteImage(shape.sprite);
  const left = Math.round(shape.x * scale);
  const top = Math.round(shape.y * scale);
  // A size that does not depend on the place keeps a moving sprite from shimmering; rounded up, tiles leave no gaps.
  const width = Math.ceil(shape.width * scale - 1e-6);
  const height = Math.ceil(shape.height * scale - 1e-6);
  context.imageSmoothingEnabled = width < image.width || height < image.height;
  if (shape.flipX) context.scale(-1, 1);
  context.drawImage(image, shape.flipX ? -left - width : left, top, width, height);
  if (shape.flipX) context.scale(-1, 1);
}
