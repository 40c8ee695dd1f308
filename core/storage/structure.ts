import { quote, unknownName, wrongValue } from '../errors.js';
import type { Archetype } from './archetypes.js';
import type { ComponentStorage, TypedColumn } from './arena.js';
import { type LooseBundle, Prefab, type PrefabPlan, planOf } from './prefab.js';
import type { Store } from './store.js';

/** Gives entities the components and values of bundles. */
export class Structure {
  private readonly components: readonly ComponentStorage[];
  private readonly arrays: readonly TypedColumn[];
  /** By prefab and by the archetype that it was given to. Null where there can be no plan. */
  private plans: WeakMap<object, WeakMap<Archetype, PrefabPlan | null>> | undefined = undefined;
  private lastPlan: PrefabPlan | undefined = undefined;

  constructor(private readonly store: Store) {
    this.components = store.arena.components;
    this.arrays = store.arena.arrays;
  }

  /** Only a save that is being loaded chooses the id. */
  spawn(bundle: LooseBundle, entity = this.store.ids.lowestFree()): number {
    const { store } = this;
    if (entity > store.capacity) refuseSpawn(store);
    store.insert(entity, this.apply(entity, store.archetypes.bare, bundle));
    return entity;
  }

  add(entity: number, bundle: LooseBundle): void {
    const { store } = this;
    if (!store.exists(entity)) refuseAdd(entity);
    const from = store.archetype(entity);
    const to = this.apply(entity, from, bundle);
    // Folded into one word, a component could hide behind another.
    if (to !== from)
      store.move(entity, from.id, to, store.layout.maskCount > 1 ? to.signature : to.signature ^ from.signature);
  }

  /** Writes a bundle's values, and returns the archetype that the entity must move to. */
  private apply(entity: number, from: Archetype, bundle: LooseBundle): Archetype {
    const plan = this.lastPlan;
    if (plan !== undefined && plan.prefab === bundle && plan.from === from) return follow(plan, entity);
    return bundle instanceof Prefab ? this.applyPrefab(entity, from, bundle) : this.write(entity, from, bundle);
  }

  private applyPrefab(entity: number, from: Archetype, prefab: LooseBundle): Archetype {
    this.plans ??= new WeakMap();
    let plans = this.plans.get(prefab);
    const plan = plans?.get(from);
    if (plan) {
      this.lastPlan = plan;
      return follow(plan, entity);
    }
    const to = this.write(entity, from, prefab);
    if (plan === null) return to;
    plans ??= new WeakMap();
    this.plans.set(prefab, plans.set(from, planOf(prefab, this.components, entity, from, to) ?? null));
    return to;
  }

  private write(entity: number, from: Archetype, bundle: LooseBundle): Archetype {
    if (typeof bundle !== 'object' || bundle === null) refuseBundle('a bundle', '{ Position: { x: 1 } }', bundle);
    const { arrays } = this;
    const { shapes } = this.store;
    let shape = shapes.startOf(from);
    for (const name in bundle) {
      const values = bundle[name];
      const expected = shape.nextComponent;
      const next = expected !== undefined && expected.name === name ? expected : shapes.withComponent(shape, name);
      if (values === undefined) continue;
      if (typeof values !== 'object' || values === null) refuseBundle(name, '{}', values);
      shape = next;
      if (shape.opensBoxed === true) this.components[shape.component].openBoxed(entity);
      for (const field in values) {
        const value = values[field];
        const expected = shape.nextField;
        const next = expected !== undefined && expected.name === field ? expected : shapes.withField(shape, field);
        if (next !== undefined && typeof value === 'number') {
          shape = next;
          arrays[shape.place][entity] = value;
        } else writeOther(this.components[shape.component], field, entity, value);
      }
    }
    const { blanks } = shape;
    for (let i = 0; i < blanks.length; i++) arrays[blanks[i]][entity] = 0;
    return shape.archetype;
  }
}

function follow(plan: PrefabPlan, entity: number): Archetype {
  const { columns, values } = plan;
  for (let i = 0; i < columns.length; i++) columns[i][entity] = values[i];
  return plan.to;
}

/** Writes a value that is no number, or refuses it. */
function writeOther(component: ComponentStorage, field: string, entity: number, value: unknown): void {
  const { name, fields, boxed } = component;
  const column = boxed.find((known) => known.name === field)?.column;
  if (column === undefined && !fields.some((known) => known.name === field)) {
    throw new TypeError(
      unknownName(
        `field of ${name}`,
        field,
        component.columns.map(([known]) => known),
      ),
    );
  }
  if (value === undefined) return;
  if (column === undefined) throw new TypeError(wrongValue(`${name}.${field}`, 'a number', value));
  column.assign(entity, value);
}

function refuseSpawn({ capacity }: Store): never {
  throw new RangeError(
    `the world is full at ${capacity} entities, counting those despawned in this tick; raise the game's capacity`,
  );
}

function refuseAdd(entity: number): never {
  throw new RangeError(`cannot add to entity ${quote(entity)}, which does not exist`);
}

function refuseBundle(what: string, example: string, given: unknown): never {
  throw new TypeError(`${what} must be an object such as ${example}, not ${quote(given)}`);
}
