import type { Scene, Shape } from '../scene.js';

const TURN = 2 * Math.PI;

/** For each shape of a scene, the one that it slides from. Shapes that share an id and a kind are paired in order. */
export function originsIn(before: Scene, after: Scene): (Shape | undefined)[] {
  const byId = new Map<Shape['id'], Shape[]>();
  for (const shape of before.shapes) {
    if (shape.id !== undefined && !byId.get(shape.id)?.push(shape)) byId.set(shape.id, [shape]);
  }
  return after.shapes.map(({ id, kind, jump }) => {
    const namesakes = byId.get(id);
    const index = namesakes?.findIndex((other) => other.kind === kind) ?? -1;
    const origin = index < 0 ? undefined : namesakes?.splice(index, 1)[0];
    return jump ? undefined : origin;
  });
}

function between(from: Shape, to: Shape, alpha: number): Shape {
  const mix = (start: number, end: number): number => start + (end - start) * alpha;
  const shape: Record<string, unknown> = { ...to };
  if (from.rotation !== to.rotation) {
    const turned = (to.rotation ?? 0) - (from.rotation ?? 0);
    shape.rotation = (from.rotation ?? 0) + (turned - TURN * Math.round(turned / TURN)) * alpha;
  }
  if (from.kind !== 'polygon' && to.kind !== 'polygon') {
    shape.x = mix(from.x, to.x);
    shape.y = mix(from.y, to.y);
    if (from.kind !== 'label' && to.kind !== 'label') {
      shape.width = mix(from.width, to.width);
      shape.height = mix(from.height, to.height);
    }
  } else if (from.kind === 'polygon' && to.kind === 'polygon' && from.points.length === to.points.length) {
    shape.points = from.points.map(([x, y], index) => [mix(x, to.points[index][0]), mix(y, to.points[index][1])]);
  }
  return shape as unknown as Shape;
}

/** The scene with its shapes this far along the way from their origins. */
export function interpolate(scene: Scene, origins: readonly (Shape | undefined)[], alpha: number): Scene {
  const shapes = scene.shapes.map((shape, index) => (origins[index] ? between(origins[index], shape, alpha) : shape));
  return { ...scene, shapes };
}
