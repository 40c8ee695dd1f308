import { plainOf } from '../storage/boxed-column.js';
import type { Store } from '../storage/store.js';
import type { Inspection } from '../world.js';

/** Every entity as plain data, by ascending id. */
export function inspectEntities(store: Store): Inspection['entities'] {
  const components = store.arena.components.map(({ name, columns }) => ({ name, columns }));
  return store.all.peek(store.turn).map((id) => {
    const entity: Record<string, unknown> = { id };
    for (const { index } of store.archetype(id).components) {
      const { name, columns } = components[index];
      entity[name] = Object.fromEntries(columns.map(([field, column]) => [field, plainOf(column[id])]));
    }
    return entity as Inspection['entities'][number];
  });
}
