import { quote, unknownName } from '../errors.js';
import type { Archetype } from './archetypes.js';
import type { ComponentStorage, TypedColumn } from './arena.js';
import { clearFields, type Store } from './store.js';

export type LooseBundle = Readonly<Record<string, Readonly<Record<string, unknown>> | undefined>>;

/** Structural changes: which entities exist, and which components each has. */
export class Structure {
  private readonly byName: ReadonlyMap<string, ComponentStorage>;

  constructor(private readonly store: Store) {
    this.byName = new Map(store.arena.components.map((component) => [component.name, component]));
  }

  spawn(bundle: LooseBundle): number {
    const { store } = this;
    const entity = store.ids.lowestFree();
    if (entity === 0) {
      throw new RangeError(
        `the world is full at ${store.capacity} entities, counting those despawned in this tick; raise the game's capacity`,
      );
    }
    this.spawnAt(entity, bundle);
    return entity;
  }

  spawnAt(entity: number, bundle: LooseBundle): void {
    this.store.insert(entity, this.write(entity, this.store.archetypes.bare, bundle));
  }

  despawn(entity: number): void {
    const { store } = this;
    if (!store.exists(entity)) return;
    store.shrink(entity, store.archetypes.vacant);
    store.mayDangle = true;
  }

  add(entity: number, bundle: LooseBundle): void {
    const { store } = this;
    if (!store.exists(entity)) throw new RangeError(`cannot add to entity ${quote(entity)}, which does not exist`);
    const from = store.archetype(entity);
    const to = this.write(entity, from, bundle);
    if (to !== from) store.move(entity, to);
  }

  remove(entity: number, component: ComponentStorage): void {
    const { store } = this;
    if ((component.mask[entity] & component.bit) === 0) return;
    store.shrink(entity, store.archetypes.toggle(store.archetype(entity), component));
  }

  /** Writes a bundle's values, and returns the archetype that the entity must move to. */
  private write(entity: number, from: Archetype, bundle: LooseBundle): Archetype {
    if (typeof bundle !== 'object' || bundle === null) refuseBundle('a bundle', '{ Position: { x: 1 } }', bundle);
    let archetype = from;
    for (const name in bundle) {
      const values = bundle[name];
      const component = this.byName.get(name);
      if (component === undefined) throw new TypeError(unknownName('component', name, [...this.byName.keys()]));
      if (values === undefined) continue;
      if (typeof values !== 'object' || values === null) refuseBundle(name, '{}', values);
      if ((component.mask[entity] & component.bit) === 0) {
        archetype = this.store.archetypes.toggle(archetype, component);
        clearFields(component, entity);
        for (const { column } of component.boxed) column.open(entity);
      }
      for (const field in values) {
        const value = values[field];
        const column = numbersOf(component, field);
        if (column === undefined) writeBoxed(component, field, entity, value);
        else if (typeof value === 'number') column[entity] = value;
        else if (value !== undefined) throw new TypeError(`${name}.${field} must be a number, not ${quote(value)}`);
      }
    }
    return archetype;
  }
}

function numbersOf({ fields }: ComponentStorage, field: string): TypedColumn | undefined {
  for (let f = 0; f < fields.length; f++) if (fields[f].name === field) return fields[f].column;
  return undefined;
}

function writeBoxed({ name, boxed, columns }: ComponentStorage, field: string, entity: number, value: unknown): void {
  const found = boxed.find((known) => known.name === field);
  if (found === undefined) throw new TypeError(unknownName(`field of ${name}`, field, [...columns.keys()]));
  if (value !== undefined) found.column.assign(entity, value);
}

function refuseBundle(what: string, example: string, given: unknown): never {
  throw new TypeError(`${what} must be an object such as ${example}, not ${quote(given)}`);
}
