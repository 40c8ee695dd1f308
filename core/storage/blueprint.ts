import type { Fields } from '../schema.js';
import { Archetypes } from './archetypes.js';
import { Shapes } from './bundle-shapes.js';
import { describeLayout, type Layout } from './layout.js';

/** What the worlds of one schema have in common. It saves each of them work, and none of it can be seen in a run. */
export interface Blueprint {
  readonly layout: Layout;
  /** Both are replaced when the archetypes have grown many. */
  archetypes: Archetypes;
  shapes: Shapes;
  /** How many worlds have been made from it. */
  worlds: number;
}

const blueprints = new WeakMap<object, Blueprint>();

export function blueprintOf(components: Readonly<Record<string, Fields>>): Blueprint {
  let blueprint = blueprints.get(components);
  if (blueprint === undefined) {
    const layout = describeLayout(components);
    const archetypes = new Archetypes(layout);
    blueprint = { layout, archetypes, shapes: new Shapes(layout, archetypes), worlds: 0 };
    blueprints.set(components, blueprint);
  }
  return blueprint;
}
