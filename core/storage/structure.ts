import { quote, unknownName, wrongValue } from '../errors.js';
import type { Archetype } from './archetypes.js';
import type { ComponentStorage } from './arena.js';
import { type LooseBundle, Prefab, type PrefabPlan, planOf } from './prefab.js';
import type { Store } from './store.js';

/** Gives entities the components and values of bundles. */
export class Structure {
  private readonly components: readonly ComponentStorage[];
  /** By prefab and by the archetype that it was given to. Null where there can be no plan. */
  private plans: WeakMap<object, WeakMap<Archetype, PrefabPlan | null>> | undefined = undefined;
  private lastPlan: PrefabPlan | undefined = undefined;

  constructor(private readonly store: Store) {
    this.components = store.arena.components;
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
    let archetype = from;
    for (const name in bundle) {
      const values = bundle[name];
      if (name !== archetype.nextName) this.lookUp(name, archetype);
      const component = this.components[archetype.nextIndex];
      if (values === undefined) continue;
      if (typeof values !== 'object' || values === null) refuseBundle(name, '{}', values);
      if ((component.mask[entity] & component.bit) === 0) {
        archetype = this.store.archetypes.toggle(archetype, component.index);
        component.open(entity);
      }
      const { fields } = component;
      for (const field in values) {
        const value = values[field];
        let f = 0;
        while (f < fields.length && fields[f].name !== field) f++;
        if (f < fields.length && typeof value === 'number') fields[f].column[entity] = value;
        else writeOther(component, field, entity, value);
      }
    }
    return archetype;
  }

  private lookUp(name: string, archetype: Archetype): void {
    const { byName } = this.store.layout;
    const component = byName.get(name);
    if (component === undefined) throw new TypeError(unknownName('component', name, [...byName.keys()]));
    archetype.nextName = name;
    archetype.nextIndex = component.index;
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
