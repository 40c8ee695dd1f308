import { addEntity, createWorld, Not, registerQuery } from 'bitecs';
import type { ComponentLayout, Layout } from './layout.js';

/** The id of the archetype of ids that are not in use. It matches no query. */
export const VACANT = 0;

/** One distinct set of components. */
export class Archetype {
  /** The archetype that differs by one component, by that component's index. Filled on first use. */
  readonly neighbours: (Archetype | undefined)[] = [];
  readonly firstMask: number;
  /** Its masks folded into one word. */
  readonly signature: number;
  /** The places of all its numeric fields. */
  readonly numbers: readonly number[];
  /** Whether an entity has had it. Many are only passed through on the way to another. */
  isInhabited = false;

  constructor(
    readonly id: number,
    readonly components: readonly ComponentLayout[],
    readonly masks: readonly number[],
  ) {
    this.firstMask = masks[0];
    this.signature = masks.reduce((all, mask) => all | mask);
    this.numbers = components.flatMap(({ numbers }) => numbers);
  }
}

/** What a query asks for, by the indexes of components. */
export interface Filter {
  readonly required: readonly number[];
  readonly excluded: readonly number[];
}

/** A filter's answer for every archetype, present and future. */
export interface Matcher {
  /** 1 or 0, by archetype id. */
  readonly matches: number[];
  /** A change can matter only if it touches one of these bits of a signature. */
  readonly signature: number;
}

export const keyOfFilter = ({ required, excluded }: Filter): string =>
  `${[...new Set(required)].sort()} not ${[...new Set(excluded)].sort()}`;

/**
 * The archetypes of one layout, and which queries they match. bitecs decides that: it holds one stand-in entity for
 * each archetype and one kept handle for each query. So it is asked once per archetype and query, a spawn costs no call
 * into it, and the order of its results, which depends on history, never reaches a game.
 */
export class Archetypes {
  readonly byId: Archetype[] = [];
  /** The ids of those that an entity has had, in any world. */
  readonly inhabited: number[] = [];
  /** Of entities with no component. */
  readonly bare: Archetype;
  private readonly world = createWorld();
  /** bitecs takes an object with a `component` or `data` member for a setter, so it gets blank tokens. */
  private readonly tokens: readonly object[];
  private readonly existsToken = {};
  private readonly standIns: number[] = [];
  private readonly byMasks = new Map<string, Archetype>();
  private readonly matchers = new Map<string, Matcher & { readonly test: (standIn: number) => boolean }>();

  constructor(private readonly layout: Layout) {
    const none: number[] = Array(layout.maskCount).fill(0);
    this.tokens = layout.components.map(() => ({}));
    this.withMasks(none);
    this.bare = this.withMasks([1, ...none.slice(1)]);
  }

  get count(): number {
    return this.byId.length;
  }

  inhabit(archetype: Archetype): void {
    if (!archetype.isInhabited) this.inhabited.push(archetype.id);
    archetype.isInhabited = true;
  }

  /** The archetype with this component if `from` lacks it, and without it if `from` has it. */
  toggle(from: Archetype, component: number): Archetype {
    return from.neighbours[component] ?? this.link(from, component);
  }

  /** The archetype that an entity's masks describe. */
  of(masks: readonly Int32Array[], entity: number): Archetype {
    if ((masks[0][entity] & 1) === 0) return this.byId[VACANT];
    let archetype = this.bare;
    for (let word = 0; word < masks.length; word++) {
      for (let rest = masks[word][entity] & (word === 0 ? ~1 : ~0); rest !== 0; rest &= rest - 1) {
        archetype = this.toggle(archetype, (word << 5) + 30 - Math.clz32(rest & -rest));
      }
    }
    return archetype;
  }

  matcherOf(filter: Filter): Matcher {
    const key = keyOfFilter(filter);
    const known = this.matchers.get(key);
    if (known) return known;
    const { required, excluded } = filter;
    const handle = registerQuery(this.world, [
      this.existsToken,
      ...required.map((index) => this.tokens[index]),
      ...excluded.map((index) => Not(this.tokens[index])),
    ]);
    // While a stand-in gains its components one by one it can enter a query and leave again; bitecs defers the leaving.
    const test = (standIn: number): boolean => handle.has(standIn) && !handle.toRemove.has(standIn);
    // Whoever enters or leaves a query that requires something gains or loses one of its components.
    const signature = [...required, ...excluded].reduce(
      (bits, index) => bits | this.layout.components[index].bit,
      required.length > 0 ? 0 : 1,
    );
    const matcher = { matches: this.standIns.map((standIn) => Number(test(standIn))), signature, test };
    this.matchers.set(key, matcher);
    return matcher;
  }

  private link(from: Archetype, component: number): Archetype {
    const { word, bit } = this.layout.components[component];
    const masks = [...from.masks];
    masks[word] ^= bit;
    const to = this.withMasks(masks);
    while (from.neighbours.length <= component) from.neighbours.push(undefined);
    from.neighbours[component] = to;
    return to;
  }

  private withMasks(masks: readonly number[]): Archetype {
    const key = masks.join();
    const known = this.byMasks.get(key);
    if (known) return known;
    const components = this.layout.components.filter(({ word, bit }) => masks[word] & bit);
    const archetype = new Archetype(this.byId.length, components, masks);
    const tokens = components.map(({ index }) => this.tokens[index]);
    const standIn =
      archetype.id === VACANT ? addEntity(this.world) : addEntity(this.world, this.existsToken, ...tokens);
    this.byMasks.set(key, archetype);
    this.byId.push(archetype);
    this.standIns.push(standIn);
    for (const { matches, test } of this.matchers.values()) matches.push(Number(test(standIn)));
    return archetype;
  }
}
