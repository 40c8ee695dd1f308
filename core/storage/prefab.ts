import { checkNames } from '../errors.js';
import type { Schema } from '../schema.js';
import type { Bundle } from '../world.js';
import type { Archetype } from './archetypes.js';
import type { ComponentStorage, TypedColumn } from './arena.js';

export type LooseBundle = Readonly<Record<string, Readonly<Record<string, unknown>> | undefined>>;

/** A bundle that cannot change, so that a world needs to read it only once. */
export class Prefab {}

/**
 * Gives a frozen copy of a bundle, which `spawn` and `add` take several times as fast. Set the values that differ from
 * entity to entity afterwards, in the columns.
 */
export function definePrefab<S extends Schema>(schema: S, bundle: NoInfer<Bundle<S>>): Bundle<S> {
  checkNames('component', bundle, Object.keys(schema.components));
  const entries = Object.entries(bundle as LooseBundle).flatMap(([name, values]) => {
    if (values === undefined) return [];
    checkNames(`field of ${name}`, values, Object.keys(schema.components[name]));
    return [[name, Object.freeze({ ...values })]];
  });
  return Object.freeze(Object.assign(new Prefab(), Object.fromEntries(entries)));
}

/** What a prefab did to an entity of one archetype, which can be done again to the next without reading it. */
export interface PrefabPlan {
  readonly prefab: LooseBundle;
  readonly from: Archetype;
  readonly to: Archetype;
  readonly columns: readonly TypedColumn[];
  readonly values: readonly number[];
}

/** Notes what a prefab has just written for an entity. There is no plan if it has fields that are no numbers. */
export function planOf(
  prefab: LooseBundle,
  components: readonly ComponentStorage[],
  entity: number,
  from: Archetype,
  to: Archetype,
): PrefabPlan | undefined {
  const given = components.filter(({ name }) => Object.hasOwn(prefab, name));
  if (given.some(({ boxed }) => boxed.length > 0)) return undefined;
  const columns = given.flatMap(({ name, index, fields }) => {
    const wasPresent = from.components.some((component) => component.index === index);
    return fields
      .filter((field) => !wasPresent || prefab[name]?.[field.name] !== undefined)
      .map(({ column }) => column);
  });
  return { prefab, from, to, columns, values: columns.map((column) => column[entity]) };
}
