import { quote } from '../errors.js';
import type { Term } from '../world.js';
import type { ComponentStorage } from './arena.js';
import type { EntitySet } from './entity-set.js';
import { fix } from './members.js';
import type { Store } from './store.js';

/** A query as it was asked, and its answer. */
class Asked {
  constructor(
    readonly count: number,
    readonly first: Term | undefined,
    readonly second: Term | undefined,
    readonly third: Term | undefined,
    readonly set: EntitySet,
  ) {}
}

/** A path of terms. Following one costs an array read per term, where building a key would cost a string. */
class Path {
  readonly longer: (Path | undefined)[] = [];
  set: EntitySet | undefined = undefined;
  asked: Asked | undefined = undefined;

  constructor(readonly steps: readonly Handle[]) {}

  extend(handle: Handle): Path {
    return this.longer[handle.code] ?? this.grow(handle);
  }

  private grow(handle: Handle): Path {
    const path = new Path([...this.steps, handle]);
    while (this.longer.length <= handle.code) this.longer.push(undefined);
    this.longer[handle.code] = path;
    return path;
  }
}

/** What a term's `$` holds. */
class Handle {
  readonly code: number;
  /** The path of this term alone. */
  readonly path: Path;
  negation: Term | undefined = undefined;

  constructor(
    readonly owner: Terms,
    readonly component: ComponentStorage,
    readonly isExcluded: boolean,
  ) {
    this.code = 2 * component.index + (isExcluded ? 1 : 0);
    this.path = new Path([this]);
  }
}

/** Gaining it gives a term another hidden class. */
const WARMED_UP = Symbol('warmed up');

/** The components as systems see them, and the way from a list of them to a kept set of entities. */
export class Terms {
  private readonly handles: readonly Handle[];
  /** By the store's query slots. */
  private readonly asked: Asked[] = [];
  /** They note when a system takes a field that is no number, so that it is settled afterwards. */
  readonly forSystems: readonly Term[];

  constructor(private readonly store: Store) {
    this.handles = store.arena.components.map((component) => new Handle(this, component, false));
    this.forSystems = this.handles.map((handle) => {
      const term = Object.defineProperty({}, '$', { value: handle }) as Term;
      for (const { name, column } of handle.component.fields) fix(term, name, column);
      for (const { name, column } of handle.component.boxed)
        Object.defineProperty(term, name, { get: () => column.touch(), enumerable: true });
      return term;
    });
  }

  forReaders(): readonly Term[] {
    return this.handles.map((handle, index) => {
      if (handle.component.boxed.length === 0) return this.forSystems[index];
      const term = Object.defineProperty({}, '$', { value: handle }) as Term;
      for (const [name, values] of handle.component.columns) fix(term, name, values);
      return term;
    });
  }

  /**
   * Makes V8 compile the systems' loops again. A loop over many entities is compiled in the middle of its first run,
   * when its columns are not known to be constants. If the whole system's first compilation then fails for want of
   * type feedback, that code stays in use for thousands of ticks, and is a quarter slower.
   */
  discardCompiledLoops(): void {
    for (const term of this.forSystems) Reflect.defineProperty(term, WARMED_UP, { value: true });
  }

  /**
   * For up to three terms, which is most queries. A system mostly asks the same in each tick, and comparing terms with
   * those of last time is much quicker than reading them, since each has a hidden class of its own.
   */
  setOfFew(count: number, first?: Term, second?: Term, third?: Term): EntitySet {
    const slot = this.store.nextQuerySlot();
    if (slot < this.asked.length) {
      const last = this.asked[slot];
      if (last.first === first && last.second === second && last.third === third && last.count === count)
        return last.set;
    }
    return this.lookUp(slot, count, first, second, third);
  }

  setOfAny(...terms: Term[]): EntitySet {
    if (terms.length === 0) return this.store.all;
    let { path } = this.handleOf(terms[0]);
    for (let i = 1; i < terms.length; i++) path = path.extend(this.handleOf(terms[i]));
    return path.set ?? this.resolve(path);
  }

  componentOf(term: Term): ComponentStorage {
    const handle = this.handleOf(term);
    if (handle.isExcluded === true) refuseNegation(handle);
    return handle.component;
  }

  not(term: Term): Term {
    const handle = this.handles[this.componentOf(term).index];
    handle.negation ??= { $: new Handle(this, handle.component, true) };
    return handle.negation;
  }

  refuseSingle(count: number, ...terms: Term[]): never {
    const names = terms
      .map((term) => this.handleOf(term))
      .map(({ component, isExcluded }) => (isExcluded ? `not(${component.name})` : component.name));
    throw new RangeError(`single(${names.join(', ')}) matched ${count} entities, not 1`);
  }

  private lookUp(slot: number, count: number, first?: Term, second?: Term, third?: Term): EntitySet {
    let { path } = this.handleOf(first);
    if (count > 1) path = path.extend(this.handleOf(second));
    if (count > 2) path = path.extend(this.handleOf(third));
    const set = path.set ?? this.resolve(path);
    path.asked ??= new Asked(count, first, second, third, set);
    while (this.asked.length <= slot) this.asked.push(path.asked);
    this.asked[slot] = path.asked;
    return set;
  }

  private handleOf(term: Term | undefined): Handle {
    const handle = term?.$ as Handle | undefined;
    if (handle === undefined || handle.owner !== this) refuseTerm(term, handle);
    return handle;
  }

  private resolve(path: Path): EntitySet {
    const pick = (isExcluded: boolean): number[] =>
      path.steps.filter((handle) => handle.isExcluded === isExcluded).map(({ component }) => component.index);
    path.set = this.store.sets.setOf({ required: pick(false), excluded: pick(true) });
    return path.set;
  }
}

function refuseNegation({ component }: Handle): never {
  throw new TypeError(`not(${component.name}) can only be a term of query or single`);
}

function refuseTerm(term: unknown, handle: unknown): never {
  if (handle instanceof Handle) throw new TypeError(`this ${handle.component.name} belongs to another world`);
  const advice =
    term === undefined
      ? "list it in the schema's components"
      : 'take it from the world, as in ({ Position, query }) => query(Position)';
  throw new TypeError(`expected a component, not ${quote(term)}; ${advice}`);
}
