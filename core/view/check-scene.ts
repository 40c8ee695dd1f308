import { quote } from '../errors.js';
import type { Scene, Shape } from '../scene.js';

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

const isColor = (value: unknown): boolean => typeof value === 'string' && COLOR.test(value);
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === 'string');
const fault = (name: string, expected: string, value: unknown): string =>
  `${name} must be ${expected}, not ${quote(value)}`;

function faultOfShape(shape: Shape): string | undefined {
  if (!Object.hasOwn(NUMBERS, shape?.kind))
    return fault('kind', `one of ${Object.keys(NUMBERS).join(', ')}`, shape?.kind);
  for (const name of NUMBERS[shape.kind]) {
    const value: unknown = Reflect.get(shape, name);
    if (typeof value !== 'number') return fault(name, 'a number', value);
  }
  if (shape.kind === 'sprite') {
    const { rows, palette } = shape.sprite ?? {};
    if (!isTexts(rows) || typeof palette !== 'object') return fault('sprite', '{ palette, rows }', shape.sprite);
    for (const ink in palette)
      if (!isColor(palette[ink])) return fault(`sprite.palette[${quote(ink)}]`, A_COLOR, palette[ink]);
    return undefined;
  }
  if (shape.kind === 'polygon' && !(Array.isArray(shape.points) && shape.points.every(Array.isArray))) {
    return fault('points', 'a list of [x, y]', shape.points);
  }
  if (shape.kind === 'label') {
    if (typeof shape.text !== 'string') return fault('text', 'a text', shape.text);
    if (shape.background !== undefined && !isColor(shape.background))
      return fault('background', A_COLOR, shape.background);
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
