import type { Fields } from '../schema.js';
import { type Archetype, Archetypes, VACANT } from './archetypes.js';
import { Arena, type ArenaCopy, type ComponentStorage, type TypedColumn } from './arena.js';
import { type Blueprint, blueprintOf } from './blueprint.js';
import { BoxedFields } from './boxed-fields.js';
import { Shapes } from './bundle-shapes.js';
import type { EntitySet } from './entity-set.js';
import { IdPool } from './id-pool.js';
import type { Layout } from './layout.js';
import { QuerySets } from './query-sets.js';

/** Archetypes are only ever added, so past this many the unused ones are dropped. */
const ARCHETYPE_ALLOWANCE = 4096;

const ALL_BITS = -1;

/** A store's entities and values, as plain data. */
export interface StoreCopy extends ArenaCopy {
  highestId: number;
  boxed: unknown[][];
}

/**
 * A world's entities. The arena is the truth; archetypes, sets and free ids are derived from its masks.
 * Between ticks, every value that no entity owns is 0 and every 'entity' field is 0 or names an entity, which is what
 * makes a world loaded from a save the same as the one that was saved.
 */
export class Store {
  readonly layout: Layout;
  readonly arena: Arena;
  readonly boxed = new BoxedFields(this);
  readonly ids = new IdPool();
  readonly sets: QuerySets;
  /** Whether no world of this schema was made before this one. */
  readonly isFirst: boolean;
  archetypes: Archetypes;
  shapes: Shapes;
  /** Counts runs of systems, to know when a lent list may be reused. */
  turn = 0;
  private readonly blueprint: Blueprint;
  private readonly archetypeIds: Int32Array;
  private readonly firstMasks: Int32Array;
  private readonly hasMoreMasks: boolean;
  private readonly owners: (EntitySet | undefined)[];
  private everyone: EntitySet | undefined = undefined;
  private readonly references: { readonly component: number; readonly column: TypedColumn }[] = [];
  /** Whether an entity has despawned since references were last cleared. */
  private mayDangle = false;
  /** Pairs for this tick: an entity, and the id of the archetype that it despawned from or the complement of the index of a component that it lost. */
  private readonly losses: number[] = [];
  private lossEnd = 0;
  private querySlot = 0;
  /** No higher id has been in use since the arena was last overwritten. */
  private highestUsed = 0;
  private archetypeLimit = ARCHETYPE_ALLOWANCE;

  constructor(
    components: Readonly<Record<string, Fields>>,
    readonly capacity: number,
  ) {
    this.blueprint = blueprintOf(components);
    this.isFirst = this.blueprint.worlds++ === 0;
    this.layout = this.blueprint.layout;
    this.archetypes = this.blueprint.archetypes;
    this.shapes = this.blueprint.shapes;
    this.arena = new Arena(this.layout, capacity, this.boxed);
    this.archetypeIds = this.arena.archetypeIds;
    this.firstMasks = this.arena.masks[0];
    this.hasMoreMasks = this.layout.maskCount > 1;
    this.sets = new QuerySets(this.archetypes, this.archetypeIds);
    this.owners = this.arena.components.map(() => undefined);
    for (const { index, fields } of this.arena.components) {
      for (const { item, column } of fields) if (item.isReference) this.references.push({ component: index, column });
    }
  }

  /** No entity has a higher id. */
  get highestId(): number {
    return this.sets.highestId;
  }

  /** Every entity. */
  get all(): EntitySet {
    this.everyone ??= this.sets.setOf({ required: [], excluded: [] });
    return this.everyone;
  }

  /** About how much memory a copy takes. */
  get byteLength(): number {
    return this.arena.byteLengthFor(this.highestId) + this.boxed.byteLength;
  }

  exists(entity: number): boolean {
    return (this.firstMasks[entity] & 1) !== 0;
  }

  archetype(entity: number): Archetype {
    return this.archetypes.byId[this.archetypeIds[entity]];
  }

  ownersOf({ index }: ComponentStorage): EntitySet {
    this.owners[index] ??= this.sets.setOf({ required: [index], excluded: [] });
    return this.owners[index];
  }

  ownerList(component: number): readonly number[] {
    return this.ownersOf(this.arena.components[component]).peek(this.turn);
  }

  insert(entity: number, archetype: Archetype): void {
    if (entity > this.sets.highestId) this.sets.highestId = entity;
    this.ids.take(entity);
    this.move(entity, VACANT, archetype, archetype.signature);
  }

  /** Gives an entity another archetype. The two differ in no bits of a signature but these. */
  move(entity: number, from: number, to: Archetype, bits: number): void {
    if (to.isInhabited !== true) this.archetypes.inhabit(to);
    this.firstMasks[entity] = to.firstMask;
    if (this.hasMoreMasks === true) this.writeMasks(entity, to);
    this.archetypeIds[entity] = to.id;
    this.sets.record(entity, from, to.id, bits);
  }

  /** Its values and its id are let go when the tick ends. */
  despawn(entity: number): void {
    const mask = this.firstMasks[entity];
    if ((mask & 1) === 0) return;
    const from = this.archetypeIds[entity];
    this.noteLoss(entity, from);
    this.firstMasks[entity] = 0;
    this.archetypeIds[entity] = VACANT;
    if (this.hasMoreMasks === true) this.writeMasks(entity, this.archetypes.byId[VACANT]);
    this.sets.record(entity, from, VACANT, this.hasMoreMasks === true ? ALL_BITS : mask);
    this.mayDangle = true;
  }

  /** Its values are let go when the tick ends. */
  remove(entity: number, { mask, bit, index }: ComponentStorage): void {
    if ((mask[entity] & bit) === 0) return;
    const from = this.archetype(entity);
    this.noteLoss(entity, ~index);
    this.move(entity, from.id, this.archetypes.toggle(from, index), bit);
  }

  /** Where the present system's next query is remembered. Each system of a tick has eight slots, which it takes in turn. */
  nextQuerySlot(): number {
    const slot = this.querySlot;
    this.querySlot = (slot & ~7) | ((slot + 1) & 7);
    return slot;
  }

  startTick(): void {
    this.querySlot = 0;
  }

  endSystem(): void {
    this.querySlot = (this.querySlot | 7) + 1;
    this.turn = (this.turn + 1) & 0x3fffffff;
    // Each flag is compared with `true`, since V8 tests a bare member for every falsy value there is.
    if (this.boxed.isUsed === true) this.boxed.settle(this.mayDangle);
    if (this.mayDangle === true) this.clearDanglingReferences();
  }

  endTick(): void {
    // In every tick, because a system can write a stale id straight into a column.
    if (this.references.length > 0) this.clearDanglingReferences();
    if (this.lossEnd > 0) this.releaseLosses();
    if (this.archetypes.count > this.archetypeLimit) this.dropUnusedArchetypes();
  }

  capture(into: StoreCopy): void {
    into.highestId = this.highestId;
    this.arena.capture(into.highestId, into);
    this.boxed.capture(into.boxed);
  }

  /** Takes on a copy, or with none becomes empty. Only the entities that differ are touched. */
  restore(copy: StoreCopy | undefined): void {
    const { sets, arena, archetypeIds, losses } = this;
    for (let i = 0; i < this.lossEnd; i += 2) if (losses[i + 1] >= 0) this.ids.release(losses[i]);
    this.lossEnd = 0;
    const highestId = copy?.highestId ?? 0;
    const used = Math.max(this.highestUsed, sets.highestId);
    if (copy) arena.restore(copy, used);
    else arena.clear(used);
    const last = Math.max(sets.highestId, highestId);
    const { byId } = this.archetypes;
    for (let word = 0; word < arena.masks.length; word++) {
      const mask = arena.masks[word];
      for (let entity = 1; entity <= last; entity++) {
        if (mask[entity] !== byId[archetypeIds[entity]].masks[word]) this.rederive(entity);
      }
    }
    sets.highestId = last;
    this.boxed.restore(copy?.boxed);
    sets.highestId = highestId;
    this.highestUsed = copy ? copy.slots - 1 : 0;
  }

  private rederive(entity: number): void {
    const from = this.archetype(entity);
    const to = this.archetypes.of(this.arena.masks, entity);
    this.move(entity, from.id, to, from.signature | to.signature);
    if (to.id === VACANT) this.ids.release(entity);
    else this.ids.take(entity);
  }

  private writeMasks(entity: number, { masks }: Archetype): void {
    for (let word = 1; word < masks.length; word++) this.arena.masks[word][entity] = masks[word];
  }

  private noteLoss(entity: number, what: number): void {
    const { losses, lossEnd } = this;
    losses[lossEnd] = entity;
    losses[lossEnd + 1] = what;
    this.lossEnd = lossEnd + 2;
  }

  private releaseLosses(): void {
    const { losses, lossEnd, sets } = this;
    // Losses of one kind mostly come in a row, and clearing a row column by column is quickest.
    for (let start = 0, end = 0; start < lossEnd; start = end) {
      const what = losses[start + 1];
      while (end < lossEnd && losses[end + 1] === what) end += 2;
      if (what < 0) this.clearRemoved(this.arena.components[~what], start, end);
      else this.clearDespawned(this.archetypes.byId[what], start, end);
    }
    this.lossEnd = 0;
    const { archetypeIds } = this;
    let { highestId } = sets;
    this.highestUsed = Math.max(this.highestUsed, highestId);
    while (highestId > 0 && archetypeIds[highestId] === VACANT) highestId--;
    sets.highestId = highestId;
  }

  private clearRemoved(component: ComponentStorage, start: number, end: number): void {
    const { losses } = this;
    const { mask, bit } = component;
    for (let i = start; i < end; i += 2) if ((mask[losses[i]] & bit) === 0) component.clear(losses[i]);
  }

  private clearDespawned({ numbers, components }: Archetype, start: number, end: number): void {
    const { losses, arena } = this;
    for (let n = 0; n < numbers.length; n++) {
      const column = arena.arrays[numbers[n]];
      for (let i = start; i < end; i += 2) column[losses[i]] = 0;
    }
    for (let c = 0; c < components.length && this.boxed.isUsed; c++) {
      for (const { column } of arena.components[components[c].index].boxed)
        for (let i = start; i < end; i += 2) column.clear(losses[i]);
    }
    this.ids.releaseAll(losses, start, end, 2);
  }

  private clearDanglingReferences(): void {
    const { firstMasks, references } = this;
    for (let r = 0; r < references.length; r++) {
      const { component, column } = references[r];
      const entities = this.ownerList(component);
      for (let i = 0; i < entities.length; i++) {
        if ((firstMasks[column[entities[i]]] & 1) === 0) column[entities[i]] = 0;
      }
    }
    this.mayDangle = false;
  }

  private dropUnusedArchetypes(): void {
    const archetypes = new Archetypes(this.layout);
    for (let entity = 1; entity <= this.highestId; entity++) {
      const archetype = archetypes.of(this.arena.masks, entity);
      archetypes.inhabit(archetype);
      this.archetypeIds[entity] = archetype.id;
    }
    this.archetypes = archetypes;
    this.shapes = new Shapes(this.layout, archetypes);
    Object.assign(this.blueprint, { archetypes, shapes: this.shapes });
    this.sets.rebase(archetypes);
    this.archetypeLimit = ARCHETYPE_ALLOWANCE + 2 * archetypes.count;
  }
}
