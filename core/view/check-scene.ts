import { quote } from '../errors.js';
import type { Scene, Shape, Sprite } from '../scene.js';

const BOX = ['x', 'y', 'width', 'height'];
const NUMBERS: Readonly<Record<Shape['kind'], readonly string[]>> = {
  rectangle: BOX,
  ellipse: BOX,
  sprite: BOX,
  polygon: [],
  label: ['x', 'y', 'size'],
};
const COLOR = /^#(?:[\da-f]{3}){1,2}$/i;
const A_COLOR = 'a colour as #rgb or #rrggbb';
const A_FLAG = 'true or false';
const ALIGNMENTS = ['left', 'center', 'right'];

const isColor = (value: unknown): boolean => typeof value === 'string' && COLOR.test(value);
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === 'string');
const fault = (name: string, expected: string, value: unknown): string =>
  `${name} must be ${expected}, not ${quote(value)}`;

/** Games in JavaScript give a flag straight from a numeric column. */
const isFlag = (value: unknown): boolean => value == null || typeof value === 'boolean' || typeof value === 'number';
const isPoint = (value: unknown): boolean =>
  Array.isArray(value) && typeof value[0] === 'number' && typeof value[1] === 'number';

function faultOfMarks({ id, jump, rotation, opacity, glyph, detail }: Shape): string | undefined {
  if (id !== undefined && typeof id !== 'number' && typeof id !== 'string')
    return fault('id', 'a number or a text', id);
  if (!isFlag(jump)) return fault('jump', A_FLAG, jump);
  if (rotation !== undefined && !Number.isFinite(rotation)) return fault('rotation', 'a finite number', rotation);
  if (opacity !== undefined && typeof opacity !== 'number') return fault('opacity', 'a number', opacity);
  if (glyph != null && typeof glyph !== 'string') return fault('glyph', 'a text', glyph);
  return isFlag(detail) ? undefined : fault('detail', A_FLAG, detail);
}

/** A scene may show one sprite thousands of times. */
const checkedSprites = new WeakSet<Sprite>();

function faultOfSprite(sprite: Sprite): string | undefined {
  if (checkedSprites.has(sprite)) return undefined;
  const { rows, palette, smaller, image } = sprite ?? {};
  if (!isTexts(rows)) return fault('sprite', '{ palette, rows }', sprite);
  if (typeof palette !== 'object' || palette === null) return fault('sprite.palette', 'colours by character', palette);
  for (const ink in palette)
    if (!isColor(palette[ink])) return fault(`sprite.palette[${quote(ink)}]`, A_COLOR, palette[ink]);
  if (smaller != null && !(Array.isArray(smaller) && smaller.every(isTexts)))
    return fault('sprite.smaller', 'a list of drawings, each a list of rows', smaller);
  if (image !== undefined && typeof image !== 'string') return fault('sprite.image', 'a URL as a text', image);
  checkedSprites.add(sprite);
  return undefined;
}

function faultOfLabel({ text, align, background }: Extract<Shape, { kind: 'label' }>): string | undefined {
  if (typeof text !== 'string') return fault('text', 'a text', text);
  if (align !== undefined && !ALIGNMENTS.includes(align))
    return fault('align', `one of ${ALIGNMENTS.join(', ')}`, align);
  return background === undefined || isColor(background) ? undefined : fault('background', A_COLOR, background);
}

function faultOfShape(shape: Shape): string | undefined {
  if (!Object.hasOwn(NUMBERS, shape?.kind))
    return fault('kind', `one of ${Object.keys(NUMBERS).join(', ')}`, shape?.kind);
  for (const name of NUMBERS[shape.kind]) {
    const value: unknown = Reflect.get(shape, name);
    if (typeof value !== 'number') return fault(name, 'a number', value);
  }
  const found = faultOfMarks(shape) ?? (shape.kind === 'label' ? faultOfLabel(shape) : undefined);
  if (found) return found;
  if (shape.kind === 'sprite')
    return isFlag(shape.flipX) ? faultOfSprite(shape.sprite) : fault('flipX', A_FLAG, shape.flipX);
  if (shape.kind === 'polygon' && !(Array.isArray(shape.points) && shape.points.every(isPoint))) {
    return fault('points', 'a list of [x, y]', shape.points);
  }
  return isColor(shape.color) ? undefined : fault('color', A_COLOR, shape.color);
}

function faultOfScene(scene: Scene): string | undefined {
  const { width, height, background, shapes, hud, result = '' } = scene;
  if (!(width > 0 && Number.isFinite(width))) return fault('width', 'a number above 0', width);
  if (!(height > 0 && Number.isFinite(height))) return fault('height', 'a number above 0', height);
  if (!isColor(background)) return fault('background', A_COLOR, background);
  if (!isTexts(hud)) return fault('hud', 'a list of texts', hud);
  if (typeof result !== 'string') return fault('result', 'a text', result);
  if (!Array.isArray(shapes)) return fault('shapes', 'a list', shapes);
  for (let index = 0; index < shapes.length; index++) {
    const found = faultOfShape(shapes[index]);
    if (found) return `shapes[${index}].${found}`;
  }
  return undefined;
}

/** Refuses what a view returned unless every renderer can draw it, so that none is more forgiving than another. */
export function checkScene(scene: Scene): Scene {
  if (typeof scene !== 'object' || scene === null) throw new TypeError(`a view returns a scene, not ${quote(scene)}`);
  const found = faultOfScene(scene);
  if (found) throw new TypeError(`a scene's ${found}`);
  return scene;
}
