import { quote } from '../errors.js';
import type { Term } from '../world.js';
import type { ComponentStorage } from './arena.js';
import type { EntitySet } from './entity-set.js';
import type { Store } from './store.js';

/** A path of terms. Following one costs an array read per term, where building a key would cost a string. */
class Path {
  readonly longer: (Path | undefined)[] = [];
  set: EntitySet | undefined = undefined;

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

  constructor(
    readonly owner: Terms,
    readonly component: ComponentStorage,
    readonly isExcluded: boolean,
  ) {
    this.code = 2 * component.index + (isExcluded ? 1 : 0);
  }
}

/** An object whose properties are fixed. Adding them by assignment would drop V8 into its slow dictionary mode. */
export function fixedObject(members: Iterable<readonly [string, unknown]>): Record<string, unknown> {
  const object = {};
  for (const [name, value] of members) Object.defineProperty(object, name, { value, enumerable: name !== '$' });
  return object;
}

/** The components as systems see them, and the way from a list of them to a kept set of entities. */
export class Terms {
  readonly forReaders: readonly (readonly [string, Term])[];
  /** The same, but they note when a system takes a field that is no number, so that it is settled afterwards. */
  readonly forSystems: readonly (readonly [string, Term])[];
  private readonly negations: readonly Term[];
  private readonly root = new Path([]);

  constructor(private readonly store: Store) {
    const { components } = store.arena;
    const handles = components.map((component) => new Handle(this, component, false));
    const termOf = (handle: Handle, columns: Iterable<readonly [string, unknown]>): Term =>
      fixedObject([['$', handle], ...columns]) as unknown as Term;
    this.forReaders = components.map(({ name, index, columns }) => [name, termOf(handles[index], columns)]);
    this.forSystems = components.map(({ name, index, fields, boxed }) => {
      if (boxed.length === 0) return this.forReaders[index];
      const term = termOf(
        handles[index],
        fields.map((field) => [field.name, field.column]),
      );
      for (const field of boxed)
        Object.defineProperty(term, field.name, { get: () => field.column.touch(), enumerable: true });
      return [name, term];
    });
    this.negations = components.map((component) => ({ $: new Handle(this, component, true) }));
  }

  setOf(terms: readonly Term[]): EntitySet {
    let path = this.root;
    for (let i = 0; i < terms.length; i++) path = path.extend(this.handleOf(terms[i]));
    return path.set ?? this.resolve(path);
  }

  componentOf(term: Term): ComponentStorage {
    const handle = this.handleOf(term);
    if (handle.isExcluded) throw new TypeError(`not(${handle.component.name}) can only be a term of query or single`);
    return handle.component;
  }

  not(term: Term): Term {
    return this.negations[this.componentOf(term).index];
  }

  describe(terms: readonly Term[]): string {
    return terms
      .map((term) => this.handleOf(term))
      .map(({ component, isExcluded }) => (isExcluded ? `not(${component.name})` : component.name))
      .join(', ');
  }

  private handleOf(term: Term): Handle {
    const handle = term?.$ as Handle | undefined;
    if (handle === undefined || handle.owner !== this) refuseTerm(term, handle);
    return handle;
  }

  private resolve(path: Path): EntitySet {
    const pick = (isExcluded: boolean): ComponentStorage[] =>
      path.steps.filter((handle) => handle.isExcluded === isExcluded).map(({ component }) => component);
    path.set = this.store.setOf({ required: pick(false), excluded: pick(true) });
    return path.set;
  }
}

function refuseTerm(term: unknown, handle: unknown): never {
  if (handle instanceof Handle) throw new TypeError(`this ${handle.component.name} belongs to another world`);
  const advice =
    term === undefined
      ? "list it in the schema's components"
      : 'take it from the world, as in ({ Position, query }) => query(Position)';
  throw new TypeError(`expected a component, not ${quote(term)}; ${advice}`);
}
