import type { Shape } from 'tickproof';

type Point = readonly [x: number, y: number];
type Outlined = Exclude<Shape, { kind: 'label' | 'sprite' }>;

const ELLIPSE_SIDES = 32;

export function turned([x, y]: Point, rotation: number): Point {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [x * cos - y * sin, x * sin + y * cos];
}

function outlineOf(shape: Outlined): readonly Point[] {
  if (shape.kind === 'polygon') return shape.points;
  const { x, y, width, height } = shape;
  if (shape.kind === 'rectangle') return [0, 1, 3, 2].map((bits) => [x + width * (bits & 1), y + height * (bits >> 1)]);
  return Array.from({ length: ELLIPSE_SIDES }, (_, side) => {
    const [across, down] = turned([0.5, 0], (2 * Math.PI * side) / ELLIPSE_SIDES);
    return [x + width * (0.5 + across), y + height * (0.5 + down)];
  });
}

/** A shape with a rotation, as the polygon that it covers. */
export function turnedPolygon(shape: Outlined): Extract<Shape, { kind: 'polygon' }> {
  const outline = outlineOf(shape);
  const [middleX, middleY] = [0, 1].map((axis) => {
    const values = outline.map((point) => point[axis]).sort((a, b) => a - b);
    return (values[0] + values[values.length - 1]) / 2;
  });
  const points = outline.map(([x, y]): Point => {
    const [across, down] = turned([x - middleX, y - middleY], shape.rotation ?? 0);
    return [middleX + across, middleY + down];
  });
  return { kind: 'polygon', points, color: shape.color };
}
