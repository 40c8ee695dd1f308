import type { Scene } from '../../scene.js';
import type { Inspection } from '../../world.js';

function holdsNaN(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return Number.isNaN(value);
  return (Array.isArray(value) ? value : Object.values(value)).some(holdsNaN);
}

/** The fields that hold a NaN, such as `Position.x`. */
export function fieldsWithNaN({ state, entities }: Inspection): string[] {
  const owners = [['state', state] as const, ...entities.filter(holdsNaN).flatMap((entity) => Object.entries(entity))];
  return owners.flatMap(([owner, values]) =>
    Object.entries(values as object)
      .filter(([, value]) => holdsNaN(value))
      .map(([field]) => `${owner}.${field}`),
  );
}

/** The first place in a scene that holds a NaN, such as `shapes[0].x`. */
export function drawnNaN({ shapes, hud }: Scene): string | undefined {
  for (let index = 0; index < shapes.length; index++) {
    const shape = shapes[index];
    if (shape.kind === 'polygon') {
      if (holdsNaN(shape.points)) return `shapes[${index}].points`;
    } else if (Number.isNaN(shape.x + shape.y + (shape.kind === 'label' ? shape.size : shape.width + shape.height))) {
      const field = Object.entries(shape).find(([, value]) => Number.isNaN(value))?.[0];
      if (field) return `shapes[${index}].${field}`;
    }
  }
  const line = hud.findIndex((text) => /\bNaN\b/.test(text));
  return line < 0 ? undefined : `hud[${line}]`;
}
