import { addEntity, createWorld, Not, registerQuery } from 'bitecs';
import { type ComponentStorage, maskIndexOf } from './arena.js';
import type { EntitySet } from './entity-set.js';

/** One distinct set of components, and what follows from it for every entity that has just these. */
export class Archetype {
  /** The sets that its entities belong to. */
  readonly sets: EntitySet[] = [];
  /** The same, as a flag for each set's index. */
  readonly isIn: boolean[] = [];
  /** The archetype that differs by one component, by that component's index. Filled on first use. */
  readonly neighbours: (Archetype | undefined)[] = [];
  /** Whether `sets` and `isIn` are filled. Many archetypes are only steps on the way to others, and never need to be. */
  isMatched = false;
  /** Its entity in bitecs, once it is matched. */
  standIn = 0;

  constructor(
    readonly components: readonly ComponentStorage[],
    readonly masks: readonly number[],
  ) {}
}

/** What a query asks for. */
export interface Filter {
  readonly required: readonly ComponentStorage[];
  readonly excluded: readonly ComponentStorage[];
  /** Set for the engine's own lists, which exclude nothing. It has one per component, and a bitecs handle takes 4 KB. */
  readonly isForEngine?: boolean;
}

/**
 * Membership and query matching, by bitecs. It holds one stand-in entity for each archetype, and one kept handle for
 * each query. So it is asked once per archetype and query, a spawn costs no call into it, and the order of its
 * results, which depends on history, never reaches a game.
 */
export class Archetypes {
  /** Of ids not in use. It matches no query. */
  readonly vacant: Archetype;
  /** Of entities with no component. */
  readonly bare: Archetype;
  private readonly world = createWorld();
  /** bitecs takes an object with a `component` or `data` member for a setter, so it gets blank tokens. */
  private readonly tokens: readonly object[];
  private readonly existsToken = {};
  private readonly byMasks = new Map<string, Archetype>();
  private readonly handles: { readonly set: EntitySet; readonly matches: (archetype: Archetype) => boolean }[] = [];

  constructor(
    private readonly components: readonly ComponentStorage[],
    maskCount: number,
  ) {
    const masks = Array.from({ length: maskCount }, () => 0);
    this.tokens = components.map(() => ({}));
    this.vacant = new Archetype([], masks);
    this.vacant.isMatched = true;
    this.bare = this.withMasks([1, ...masks.slice(1)]);
  }

  get count(): number {
    return this.byMasks.size;
  }

  /** The archetype with this component if `from` lacks it, and without it if `from` has it. */
  toggle(from: Archetype, component: ComponentStorage): Archetype {
    return from.neighbours[component.index] ?? this.link(from, component);
  }

  /** The archetype that an entity's masks describe. */
  of(masks: readonly Int32Array[], entity: number): Archetype {
    if ((masks[0][entity] & 1) === 0) return this.vacant;
    let archetype = this.bare;
    for (let word = 0; word < masks.length; word++) {
      for (let rest = masks[word][entity] & (word === 0 ? ~1 : ~0); rest !== 0; rest &= rest - 1) {
        archetype = this.toggle(archetype, this.components[(word << 5) + 30 - Math.clz32(rest & -rest)]);
      }
    }
    return archetype;
  }

  /** Tells every archetype, present and future, whether it belongs to the set. Sets come in the order of their index. */
  register(set: EntitySet, filter: Filter): void {
    const matches = this.matcherOf(filter);
    this.handles.push({ set, matches });
    this.vacant.isIn.push(false);
    for (const archetype of this.byMasks.values()) if (archetype.isMatched) enrol(archetype, set, matches(archetype));
  }

  /** Finds out which sets an archetype belongs to, before its first entity arrives. */
  match(archetype: Archetype): void {
    const tokens = archetype.components.map(({ index }) => this.tokens[index]);
    archetype.standIn = addEntity(this.world, this.existsToken, ...tokens);
    archetype.isMatched = true;
    for (const { set, matches } of this.handles) enrol(archetype, set, matches(archetype));
  }

  private matcherOf({ required, excluded, isForEngine }: Filter): (archetype: Archetype) => boolean {
    if (isForEngine) return ({ components }) => required.every((component) => components.includes(component));
    const handle = registerQuery(this.world, [
      this.existsToken,
      ...required.map(({ index }) => this.tokens[index]),
      ...excluded.map(({ index }) => Not(this.tokens[index])),
    ]);
    // While a stand-in gains its components one by one it can enter a query and leave again; bitecs defers the leaving.
    return ({ standIn }) => handle.has(standIn) && !handle.toRemove.has(standIn);
  }

  private link(from: Archetype, component: ComponentStorage): Archetype {
    const masks = [...from.masks];
    masks[maskIndexOf(component.index)] ^= component.bit;
    const to = this.withMasks(masks);
    while (from.neighbours.length <= component.index) from.neighbours.push(undefined);
    from.neighbours[component.index] = to;
    return to;
  }

  private withMasks(masks: readonly number[]): Archetype {
    const key = masks.join();
    const known = this.byMasks.get(key);
    if (known) return known;
    const components = this.components.filter(({ index, bit }) => masks[maskIndexOf(index)] & bit);
    const archetype = new Archetype(components, masks);
    this.byMasks.set(key, archetype);
    return archetype;
  }
}

function enrol(archetype: Archetype, set: EntitySet, isIn: boolean): void {
  archetype.isIn.push(isIn);
  if (isIn) archetype.sets.push(set);
}
