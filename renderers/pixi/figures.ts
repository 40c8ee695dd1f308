import { Container, Graphics, type GraphicsContext, Sprite as Picture, Text, Texture } from 'pixi.js';
import type { Scene, Shape, Sprite } from 'tickproof';
import { centerOf, FONT_FAMILY, letterSizeOf, type PixelBox, pixelBoxOf, placeLabel } from '../canvas/internal.js';

/** What a frame's figures share. They are laid out in device pixels, as on the canvas. */
export interface Stage {
  readonly scene: Scene;
  /** Device pixels to a unit. */
  readonly scale: number;
  /** Device pixels to a CSS pixel. */
  readonly density: number;
  /** A white circle about the origin, of `CIRCLE_SIZE` across. */
  readonly circle: GraphicsContext;
  textureOf(sprite: Sprite, width: number, height: number): Texture;
}

/** A display object with its origin at its centre, and the way to make it look like a shape. */
export interface Figure<Kind extends Shape['kind'] = Shape['kind']> {
  readonly object: Container;
  show(shape: Extract<Shape, { kind: Kind }>, stage: Stage): void;
}

/** Large, since PixiJS cuts a circle into sides by its size. */
export const CIRCLE_SIZE = 256;
const WHITE = 0xffffff;

/** Setting a tint parses it, which costs more than all else that is done for a shape. */
function tinter(object: Container): (color: string) => void {
  let last: string | undefined;
  return (color) => {
    if (color !== last) object.tint = color;
    last = color;
  };
}

function fill(object: Picture, [left, top, width, height]: PixelBox, isFlipped = false): void {
  object.position.set(left + width / 2, top + height / 2);
  object.scale.set((isFlipped ? -width : width) / object.texture.width, height / object.texture.height);
}

function rectangle(): Figure<'rectangle'> {
  const object = new Picture({ texture: Texture.WHITE, anchor: 0.5 });
  const tint = tinter(object);
  return {
    object,
    show: (shape, { scale }) => {
      fill(object, pixelBoxOf(shape, scale));
      tint(shape.color);
    },
  };
}

function sprite(): Figure<'sprite'> {
  const object = new Picture({ anchor: 0.5 });
  return {
    object,
    show: (shape, stage) => {
      const box = pixelBoxOf(shape, stage.scale);
      object.texture = stage.textureOf(shape.sprite, box[2], box[3]);
      fill(object, box, shape.flipX);
    },
  };
}

function ellipse({ circle }: Stage): Figure<'ellipse'> {
  const object = new Graphics(circle);
  const tint = tinter(object);
  return {
    object,
    show: ({ x, y, width, height, color }, { scale }) => {
      object.position.set((x + width / 2) * scale, (y + height / 2) * scale);
      object.scale.set((width * scale) / CIRCLE_SIZE, (height * scale) / CIRCLE_SIZE);
      tint(color);
    },
  };
}

function polygon(): Figure<'polygon'> {
  const object = new Graphics();
  const tint = tinter(object);
  let drawn: number[] = [];
  let hasOutline = false;
  return {
    object,
    show: (shape, { scale }) => {
      const [middleX, middleY] = centerOf(shape);
      const corners = shape.points.flatMap(([x, y]) => [(x - middleX) * scale, (y - middleY) * scale]);
      const isOpaque = (shape.opacity ?? 1) >= 1;
      const isSame = corners.length === drawn.length && corners.every((value, i) => Math.abs(value - drawn[i]) < 0.01);
      if (!isSame || isOpaque !== hasOutline) {
        object.clear();
        // The outline is the canvas's, which closes the seams between neighbours.
        if (corners.length >= 6 && corners.every(Number.isFinite)) {
          object.poly(corners).fill(WHITE);
          if (isOpaque) object.stroke({ color: WHITE, width: 1, join: 'bevel' });
        }
        [drawn, hasOutline] = [corners, isOpaque];
      }
      object.position.set(middleX * scale, middleY * scale);
      tint(shape.color);
    },
  };
}

function label(): Figure<'label'> {
  const plate = new Graphics();
  const style = { fontFamily: FONT_FAMILY.replaceAll('"', '').split(', '), fontWeight: 'bold' } as const;
  const letters = new Text({ anchor: 0.5, resolution: 1, roundPixels: true, style });
  const object = new Container({ children: [plate, letters] });
  let drawnPlate = '';
  return {
    object,
    show: (shape, { scene, scale, density }) => {
      const size = letterSizeOf(shape, scene, scale, density);
      // A label is one line.
      letters.text = shape.text.replace(/\s/g, ' ');
      if (letters.style.fontSize !== size) letters.style.fontSize = size;
      const { x, y, drop, box, radius } = placeLabel(shape, scene, scale, size, letters.width);
      object.position.set(x, y);
      letters.y = drop;
      if (letters.style.fill !== shape.color) letters.style.fill = shape.color;
      const wanted = `${shape.background} ${box}`;
      if (wanted === drawnPlate) return;
      plate.clear();
      if (shape.background !== undefined) plate.roundRect(...box, radius).fill(shape.background);
      drawnPlate = wanted;
    },
  };
}

export const FIGURES: { readonly [Kind in Shape['kind']]: (stage: Stage) => Figure<Kind> } = {
  rectangle,
  ellipse,
  polygon,
  sprite,
  label,
};
