import type { Renderer, Scene, Shape } from 'tickproof';

/** Text in a scene can come from users, so it must not become markup. */
const escaped = (value: unknown): string => String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function tag(name: string, attributes: Record<string, unknown>, content = ''): string {
  const list = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${list.join('')}>${content}</${name}>`;
}

function shapeToSvg(shape: Shape): string {
  if (shape.kind === 'polygon') return tag('polygon', { points: shape.points.join(' '), fill: shape.color });
  const { x, y } = shape;
  if (shape.kind === 'label') {
    const anchor = { left: 'start', center: 'middle', right: 'end' }[shape.align ?? 'center'];
    const font = { 'font-size': shape.size, 'text-anchor': anchor, 'dominant-baseline': 'central' };
    return tag('text', { x, y, ...font, fill: shape.color }, escaped(shape.text));
  }
  const { width, height } = shape;
  if (shape.kind === 'rectangle') return tag('rect', { x, y, width, height, fill: shape.color });
  if (shape.kind === 'ellipse') {
    return tag('ellipse', { cx: x + width / 2, cy: y + height / 2, rx: width / 2, ry: height / 2, fill: shape.color });
  }
  const { rows, palette } = shape.sprite;
  const columns = Math.max(...rows.map((row) => [...row].length));
  const pixel = (fill: string | undefined, column: number, row: number): string =>
    fill ? tag('rect', { x: shape.flipX ? columns - 1 - column : column, y: row, width: 1, height: 1, fill }) : '';
  const pixels = rows.flatMap((text, row) => [...text].map((ink, column) => pixel(palette[ink], column, row)));
  const transform = `translate(${x} ${y}) scale(${width / columns} ${height / rows.length})`;
  return tag('g', { transform, 'shape-rendering': 'crispEdges' }, pixels.join(''));
}

/** Hands each frame to `show` as an SVG document. */
export function createSvgRenderer(show: (svg: string) => void): Renderer {
  const draw = ({ width, height, background, shapes, hud }: Scene): void => {
    const root = { xmlns: 'http://www.w3.org/2000/svg', viewBox: `0 0 ${width} ${height}`, 'font-family': 'monospace' };
    const backdrop = tag('title', {}, escaped(hud.join('\n'))) + tag('rect', { width, height, fill: background });
    const marks = shapes.map((shape) => tag('g', { opacity: shape.opacity ?? 1 }, shapeToSvg(shape)));
    show(tag('svg', root, backdrop + marks.join('')));
  };
  return { draw, close: () => {} };
}
