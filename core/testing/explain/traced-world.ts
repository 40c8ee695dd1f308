import { formatValue } from '../../errors.js';
import type { Untyped } from '../../field-types.js';
import type { Schema } from '../../schema.js';

/** A value that was read. */
export interface Read {
  /** Such as `entity 3 Position.x`, `state.score` or `query(Coin)`. */
  readonly place: string;
  /** For a query, the components that it asks about. */
  readonly components?: readonly string[];
  /** The same value in any world of the game. */
  readonly peek: (world: Untyped) => unknown;
}

/** A value that changed, as text. */
export interface Write {
  readonly place: string;
  /** Set if an entity gained or lost this component. */
  readonly component?: string;
  readonly from: string;
  readonly to: string;
}

export interface Tracer {
  read?(read: Read): void;
  write?(write: Write): void;
}

const GRID_WRITERS = ['set', 'fill', 'resize'];
const LIST_WRITERS = ['push', 'pop', 'shift', 'unshift', 'splice', 'sort', 'reverse', 'fill', 'copyWithin'];

/** A stand-in for a world that tells of each read and write. It is slow, so it is for a few ticks of one run. */
export function traceWorld<W extends object>(real: W, schema: Schema, tracer: Tracer): W {
  const world: Untyped = real;
  const names = Object.keys(schema.components);
  const originals = new WeakMap<object, unknown>();
  const terms = new Map<unknown, { text: string; name: string; of: (world: Untyped) => unknown }>();
  const original = (value: Untyped): Untyped => originals.get(value) ?? value;
  const standIn = (target: Untyped, handler: ProxyHandler<object>): Untyped => {
    const proxy = new Proxy(target, handler);
    originals.set(proxy, target);
    return proxy;
  };

  const writing = <Result>(place: string, value: () => unknown, write: () => Result): Result => {
    const text = (): string => JSON.stringify(value()) ?? '';
    const [from, before] = [formatValue(value()), text()];
    const result = write();
    if (text() !== before) tracer.write?.({ place, from, to: formatValue(value()) });
    return result;
  };

  /** A field's value. A list or grid is traced in its turn. */
  const read = (place: string, peek: Read['peek']): unknown => {
    const value: Untyped = peek(world);
    const isList = Array.isArray(value);
    if (typeof value !== 'object' || isList) tracer.read?.({ place, peek });
    if (typeof value !== 'object') return value;
    const method =
      (key: string) =>
      (...given: Untyped[]) => {
        const [x, y] = given;
        const call = (): unknown => value[key](...given.map(original));
        if (key === 'get')
          tracer.read?.({ place: `${place}(${x}, ${y})`, peek: (other) => (peek(other) as Untyped).get(x, y) });
        if (key === 'set' && value.has(x, y)) return writing(`${place}(${x}, ${y})`, () => value.get(x, y), call);
        return (isList ? LIST_WRITERS : GRID_WRITERS).includes(key) ? writing(place, () => value, call) : call();
      };
    return standIn(value, {
      get: (_, key) => (typeof value[key] === 'function' && key !== 'constructor' ? method(key as string) : value[key]),
      set: (_, key, item) =>
        writing(
          place,
          () => value,
          () => Reflect.set(value, key, item),
        ),
    });
  };

  /** `state`, or a column. */
  const table = (of: (world: Untyped) => Untyped, placeOf: (key: string) => string | undefined): unknown =>
    standIn(of(world), {
      get: (target: Untyped, key) => {
        const place = typeof key === 'string' && placeOf(key);
        if (place) return read(place, (other) => of(other)[key]);
        return typeof target[key] === 'function' ? target[key].bind(target) : target[key];
      },
      set: (target: Untyped, key, value) =>
        writing(
          placeOf(String(key)) ?? '',
          () => target[key],
          () => Reflect.set(target, key, original(value)),
        ),
    });

  const componentsOf = (entity: number): string[] =>
    world.exists(entity) ? names.filter((name) => world.has(entity, world[name])) : [];
  const noteComponents = (entity: number, before: readonly string[]): void => {
    const after = componentsOf(entity);
    for (const component of names) {
      const [from, to] = [before, after].map((all) => (all.includes(component) ? 'present' : 'absent'));
      if (from !== to) tracer.write?.({ place: `entity ${entity} ${component}`, component, from, to });
    }
  };
  const restructuring = (verb: string) => (entity: number, given?: Untyped) => {
    const before = componentsOf(entity);
    const fields = before.flatMap((name) =>
      (verb === 'add' ? Object.keys(given?.[name] ?? {}) : []).map((field) => [name, field]),
    );
    fields.reduce(
      (inner, [name, field]) =>
        () =>
          writing(`entity ${entity} ${name}.${field}`, () => world[name][field]?.[entity], inner),
      (): unknown => world[verb](entity, original(given)),
    )();
    noteComponents(entity, before);
  };
  const querying =
    (verb: string) =>
    (...given: unknown[]) => {
      const result = world[verb](...given.map(original));
      const asked = given.flatMap((term) => terms.get(original(term)) ?? []);
      const peek = (other: Untyped): unknown => other.query(...asked.map(({ of }) => of(other)));
      tracer.read?.({
        place: `query(${asked.map(({ text }) => text).join(', ')})`,
        components: asked.map(({ name }) => name),
        peek,
      });
      return result;
    };

  const members: Record<string, unknown> = {
    state: table(
      (other) => other.state,
      (key) => (Object.hasOwn(schema.state, key) ? `state.${key}` : undefined),
    ),
    events: new Proxy(world.events, {
      get: (target, name: string) => {
        if (Object.hasOwn(target, name))
          tracer.read?.({ place: `events.${name}.length`, peek: (other) => other.events[name].length });
        return target[name];
      },
    }),
    query: querying('query'),
    single: querying('single'),
    not: (term: unknown) => world.not(original(term)),
    has: (entity: number, term: unknown) => {
      const name = terms.get(original(term))?.name ?? '';
      tracer.read?.({
        place: `entity ${entity} ${name}`,
        peek: (other) => (other.has(entity, other[name]) ? 'present' : 'absent'),
      });
      return world.has(entity, original(term));
    },
    exists: (entity: number) => {
      tracer.read?.({ place: `exists(${entity})`, components: names, peek: (other) => other.exists(entity) });
      return world.exists(entity);
    },
    spawn: (bundle: unknown) => {
      const entity = world.spawn(bundle);
      noteComponents(entity, []);
      return entity;
    },
    despawn: restructuring('despawn'),
    add: restructuring('add'),
    remove: restructuring('remove'),
    emit: (name: string, values: unknown) =>
      writing(
        `events.${name}.length`,
        () => world.events[name]?.length,
        () => world.emit(name, values),
      ),
  };
  for (const name of names) {
    const component = {};
    for (const field of Object.keys(schema.components[name])) {
      const placeOf = (key: string): string | undefined =>
        /^\d+$/.test(key) ? `entity ${key} ${name}.${field}` : undefined;
      Object.defineProperty(component, field, {
        get: () => table((other) => other[name][field], placeOf),
        enumerable: true,
      });
    }
    members[name] = Object.defineProperty(component, '$', { value: world[name].$ });
    originals.set(component, world[name]);
    terms.set(world[name], { text: name, name, of: (other) => other[name] });
    terms.set(world.not(world[name]), { text: `not(${name})`, name, of: (other) => other.not(other[name]) });
  }
  const face = {};
  for (const key of Object.keys(world))
    Object.defineProperty(face, key, { get: () => members[key] ?? world[key], enumerable: true });
  return face as W;
}

/** Whether a write may have changed what was read. */
export function affects({ place, component }: Write, read: Read): boolean {
  if (component !== undefined && read.components?.includes(component)) return true;
  return read.place.startsWith(place) && !/\w/.test(read.place.charAt(place.length));
}
