import type { Fields } from '../schema.js';
import { type Archetype, Archetypes, type Filter } from './archetypes.js';
import { type Arena, type ComponentStorage, createArena } from './arena.js';
import { BoxedFields } from './boxed-fields.js';
import { EntitySet } from './entity-set.js';
import { IdPool } from './id-pool.js';

/** Archetypes are only ever added, so past this many the unused ones are dropped. */
const ARCHETYPE_ALLOWANCE = 4096;

/**
 * A world's entities. The arena is the truth; archetypes, sets and free ids are derived from its masks.
 * Between ticks, every value that no entity owns is 0 and every 'entity' field is 0 or names an entity, which is what
 * makes a world loaded from a save the same as the one that was saved.
 */
export class Store {
  readonly arena: Arena;
  readonly boxed = new BoxedFields(this);
  readonly ids: IdPool;
  /** Every entity. */
  readonly all: EntitySet;
  archetypes: Archetypes;
  /** Counts runs of systems, to know when a lent list may be reused. */
  turn = 0;
  /** Whether an entity has despawned since references were last cleared. */
  mayDangle = false;
  /** By id, up to the highest ever used. */
  private readonly archetypeOf: Archetype[];
  private readonly queries = new Map<string, { readonly set: EntitySet; readonly filter: Filter }>();
  private readonly references: readonly { readonly owners: EntitySet; readonly column: Int32Array }[];
  /** The entities that lost components in this tick, and what each had before. */
  private readonly losers: number[] = [];
  private readonly lost: Archetype[] = [];
  private readonly owners: EntitySet[] = [];
  private lossCount = 0;
  private archetypeLimit = ARCHETYPE_ALLOWANCE;

  constructor(
    components: Readonly<Record<string, Fields>>,
    readonly capacity: number,
  ) {
    this.arena = createArena(components, capacity, this.boxed);
    this.ids = new IdPool(capacity);
    this.archetypes = new Archetypes(this.arena.components, this.arena.masks.length);
    this.archetypeOf = [this.archetypes.vacant];
    this.all = this.setOf({ required: [], excluded: [], isForEngine: true });
    this.references = this.arena.components.flatMap((component) =>
      component.fields
        .filter(({ item }) => item.isReference)
        .map(({ column }) => ({ owners: this.ownersOf(component), column: column as Int32Array })),
    );
  }

  /** No entity has a higher id. */
  get highestId(): number {
    return this.archetypeOf.length - 1;
  }

  exists(entity: number): boolean {
    return (this.arena.masks[0][entity] & 1) !== 0;
  }

  archetype(entity: number): Archetype {
    return this.archetypeOf[entity];
  }

  ownersOf(component: ComponentStorage): EntitySet {
    return this.setOf({ required: [component], excluded: [], isForEngine: true });
  }

  ownerList(component: number): readonly number[] {
    this.owners[component] ??= this.ownersOf(this.arena.components[component]);
    return this.owners[component].peek(this.turn);
  }

  /** The kept set for a filter, whatever the order of its terms. */
  setOf(filter: Filter): EntitySet {
    const keyOf = (components: Filter['required']): string =>
      [...new Set(components.map(({ index }) => index))].sort().join();
    const key = `${keyOf(filter.required)} not ${keyOf(filter.excluded)}`;
    const known = this.queries.get(key);
    if (known) return known.set;
    const set = new EntitySet(this.queries.size, this.capacity);
    this.queries.set(key, { set, filter });
    this.archetypes.register(set, filter);
    for (let entity = 1; entity <= this.highestId; entity++) {
      if (this.archetypeOf[entity].isIn[set.index]) set.add(entity);
    }
    return set;
  }

  insert(entity: number, archetype: Archetype): void {
    this.reach(entity);
    this.ids.take(entity);
    this.move(entity, archetype);
  }

  move(entity: number, to: Archetype): void {
    if (!to.isMatched) this.archetypes.match(to);
    const { sets: left, isIn: wasIn } = this.archetypeOf[entity];
    const { sets: joined, isIn } = to;
    for (let i = 0; i < left.length; i++) if (isIn[left[i].index] === false) left[i].delete(entity);
    for (let i = 0; i < joined.length; i++) if (wasIn[joined[i].index] === false) joined[i].add(entity);
    const { masks } = this.arena;
    for (let word = 0; word < masks.length; word++) masks[word][entity] = to.masks[word];
    this.archetypeOf[entity] = to;
  }

  /** A move that loses components. Their values, and a despawned id, are let go when the tick ends. */
  shrink(entity: number, to: Archetype): void {
    this.losers[this.lossCount] = entity;
    this.lost[this.lossCount++] = this.archetypeOf[entity];
    this.move(entity, to);
  }

  endSystem(): void {
    this.turn = (this.turn + 1) & 0x3fffffff;
    const { boxed, mayDangle } = this;
    if (mayDangle || boxed.isTouched || boxed.mayDangle) boxed.settle(mayDangle);
    if (mayDangle) this.clearDanglingReferences();
  }

  private clearDanglingReferences(): void {
    const exists = this.arena.masks[0];
    for (let r = 0; r < this.references.length; r++) {
      const { owners, column } = this.references[r];
      const entities = owners.peek(this.turn);
      for (let i = 0; i < entities.length; i++) {
        if ((exists[column[entities[i]]] & 1) === 0) column[entities[i]] = 0;
      }
    }
    this.mayDangle = false;
  }

  endTick(): void {
    // In every tick, because a system can write a stale id straight into a column.
    this.clearDanglingReferences();
    for (let i = 0; i < this.lossCount; i++) {
      const entity = this.losers[i];
      const { components } = this.lost[i];
      for (let c = 0; c < components.length; c++) {
        if ((components[c].mask[entity] & components[c].bit) === 0) clearFields(components[c], entity);
      }
      if (!this.exists(entity)) this.ids.release(entity);
    }
    this.lossCount = 0;
    if (this.archetypes.count > this.archetypeLimit) this.dropUnusedArchetypes();
  }

  /** Derives everything again after the arena was overwritten, touching only the entities that differ. */
  rederive(highestId: number): void {
    for (let i = 0; i < this.lossCount; i++)
      if (this.archetypeOf[this.losers[i]] === this.archetypes.vacant) this.ids.release(this.losers[i]);
    this.lossCount = 0;
    this.reach(highestId);
    const { archetypeOf, archetypes } = this;
    const { masks } = this.arena;
    for (let word = 0; word < masks.length; word++) {
      const mask = masks[word];
      for (let entity = 1; entity < archetypeOf.length; entity++) {
        if (mask[entity] === archetypeOf[entity].masks[word]) continue;
        const archetype = archetypes.of(masks, entity);
        this.move(entity, archetype);
        if (archetype === archetypes.vacant) this.ids.release(entity);
        else this.ids.take(entity);
      }
    }
  }

  private reach(entity: number): void {
    while (this.archetypeOf.length <= entity) this.archetypeOf.push(this.archetypes.vacant);
  }

  private dropUnusedArchetypes(): void {
    const { components, masks } = this.arena;
    this.archetypes = new Archetypes(components, masks.length);
    for (const { set, filter } of this.queries.values()) this.archetypes.register(set, filter);
    for (let entity = 0; entity <= this.highestId; entity++) {
      const archetype = this.archetypes.of(masks, entity);
      if (!archetype.isMatched) this.archetypes.match(archetype);
      this.archetypeOf[entity] = archetype;
    }
    this.lost.length = 0;
    this.archetypeLimit = ARCHETYPE_ALLOWANCE + 2 * this.archetypes.count;
  }
}

export function clearFields({ fields, boxed }: ComponentStorage, entity: number): void {
  for (let f = 0; f < boxed.length; f++) boxed[f].column.clear(entity);
  for (let f = 0; f < fields.length; f++) fields[f].column[entity] = 0;
}
