import type { Collection, GridData, OneOf, Untyped } from './field-types.js';
import type { OptionValues } from './options.js';
import type { Random } from './random.js';
import type { Fields, Schema } from './schema.js';

// An enum, because only then does `Position.x[entity]` type as a number under `noUncheckedIndexedAccess`.
/** An entity's id: a whole number from 1. 0 means none. */
export declare enum Entity {
  None = 0,
  Some = 1,
}

/** One field's values, indexed by entity. */
export type Column<Value = number> = { [Id in Entity]: Value } & { [id: number]: Value };

/** What `query` and `single` take: a world's component, or `not` of one. */
export interface Term {
  /** The engine's own handle. */
  readonly $: unknown;
}

/** A grid that can only be read. */
export interface ReadonlyGrid<Value> {
  readonly width: number;
  readonly height: number;
  /** Throws outside the grid. */
  get(x: number, y: number): Value;
  /** Whether this is one of its cells. */
  has(x: number, y: number): boolean;
}

/** The value of a `gridOf` field. (0, 0) is its top left cell. */
export interface Grid<Value> extends ReadonlyGrid<Value> {
  /** Throws outside the grid. */
  set(x: number, y: number, value: Value): void;
  fill(value: Value): void;
  /** Gives it another size, and every cell its starting value. */
  resize(width: number, height: number): void;
}

type ItemOf<Type, Id> = Type extends 'entity'
  ? Id
  : Type extends 'f64' | 'f32' | 'i32' | 'u8'
    ? number
    : Type extends 'bool'
      ? boolean
      : Type extends 'text'
        ? string
        : Type extends OneOf<infer Name>
          ? Name
          : Untyped;

/** A collection as systems, readers, bundles and `inspect` have it. */
interface Forms<Item> {
  write: { listOf: Item[]; gridOf: Grid<Item> };
  read: { listOf: readonly Item[]; gridOf: ReadonlyGrid<Item> };
  plain: { listOf: Item[]; gridOf: GridData<Item> };
}
type Use = keyof Forms<never>;

type ValueOf<Type, U extends Use, Id = Entity> =
  Type extends Collection<infer Kind, infer Item> ? Forms<ItemOf<Item, Id>>[U][Kind] : ItemOf<Type, Id>;
type EntryOf<Entry, U extends Use> = Entry extends number
  ? number
  : Entry extends boolean
    ? boolean
    : Entry extends string
      ? string
      : ValueOf<Entry, U>;

type Values<F extends Fields> = { readonly [Name in keyof F]: ValueOf<F[Name], 'plain'> };
type Given<F extends Fields> = { readonly [Name in keyof F]?: ValueOf<F[Name], 'read', number> };
type Component<F extends Fields> = Term & { readonly [Name in keyof F]: Column<ValueOf<F[Name], 'write'>> };
type ReadonlyComponent<F extends Fields> = Term & {
  readonly [Name in keyof F]: Readonly<Column<ValueOf<F[Name], 'read'>>>;
};

/** Leaves out the index signature of the schema that stands for any. */
type Named<Key> = string extends Key ? never : Key;

/** The actions of a schema. */
export type Action<S extends Schema> = S['actions'][number];

type Axis<S extends Schema> = keyof S['axes'] & string;

/** One player's input for one tick: the actions that are held, and axis settings such as `'aim=90'`. */
export type Move<S extends Schema> = readonly (Action<S> | `${Axis<S>}=${number}`)[];

/** The options of a schema, with their values. */
export type Options<S extends Schema> = OptionValues<S['options']>;

/** Components with starting values, for `spawn` and `add`. Fields not given have their starting values. */
export type Bundle<S extends Schema> = {
  readonly [Name in keyof S['components']]?: keyof S['components'][Name] extends never
    ? Readonly<Record<string, never>>
    : Given<S['components'][Name]>;
};

/**
 * A function that is compared as a method is, in both directions. That is what lets a `Game`, `Simulation` or world
 * without a type argument hold any. `defineGame` and the members beside these still catch a system that does not fit.
 */
export type Lenient<F extends (...parameters: never[]) => unknown> = {
  method(...parameters: Parameters<F>): ReturnType<F>;
}['method'];

export interface Reads<S extends Schema> {
  /** The entities that match every term, by ascending id. The list does not change while this system runs. */
  readonly query: (...terms: Term[]) => readonly Entity[];
  /** A term that matches entities without this component. */
  readonly not: (component: Term) => Term;
  /** The one entity that matches. Throws if there are none or several. */
  readonly single: (...terms: Term[]) => Entity;
  readonly has: (entity: number, component: Term) => boolean;
  readonly exists: (entity: number) => boolean;
  readonly options: Options<S>;
  readonly data: Readonly<ReturnType<S['data']>>;
  /** 0 in `setup`, 1 in the first step. */
  readonly tick: number;
  /** Undefined until the game ends, and so always in a system. */
  readonly outcome: string | undefined;
  /** What has been emitted in this tick, by name, in order. */
  readonly events: { readonly [Name in keyof S['events']]: readonly Values<S['events'][Name]>[] };
  readonly input: {
    /** Whether the action is held in this tick. Players count from 0. */
    readonly held: Lenient<(action: Action<S>, player?: number) => boolean>;
    /** Whether the action is held in this tick and was not in the one before. */
    readonly pressed: Lenient<(action: Action<S>, player?: number) => boolean>;
    /** The axis's value in this tick. One that is not given rests at the value nearest 0. */
    readonly axis: Lenient<(axis: Axis<S>, player?: number) => number>;
    /** For the type checker alone. */
    readonly $: { readonly [Name in Action<S>]: unknown };
    readonly $axes: S['axes'];
  };
}

export interface Writes<S extends Schema> {
  /** Makes an entity with the lowest free id. */
  readonly spawn: Lenient<(bundle: Bundle<S>) => Entity>;
  /** Removes an entity, if it exists. Its values can be read until the tick ends. */
  readonly despawn: (entity: number) => void;
  /** Gives an entity components. Of one that it has, only the fields given are overwritten. */
  readonly add: Lenient<(entity: number, bundle: Bundle<S>) => void>;
  /** Takes a component from an entity, if it has it. */
  readonly remove: (entity: number, component: Term) => void;
  /** Says that something happened, to later systems, properties and subscribers. Fields not given have their starting values. */
  readonly emit: {
    method<Name extends keyof S['events']>(name: Name, values?: Given<S['events'][Name]>): void;
  }['method'];
  readonly state: { -readonly [Name in keyof S['state']]: EntryOf<S['state'][Name], 'write'> };
  readonly random: Random;
}

/** What a system receives: a member per component, and the means to read and change the world. */
export type World<S extends Schema = Schema> = Reads<S> &
  Writes<S> & {
    readonly [Name in keyof S['components'] as Named<Name>]: Component<S['components'][Name]>;
  };

/** What views, bots, properties and renderers receive: the world without `random` or any way to change it. */
export type ReadonlyWorld<S extends Schema = Schema> = Reads<S> & {
  readonly state: { readonly [Name in keyof S['state']]: EntryOf<S['state'][Name], 'read'> };
} & {
  readonly [Name in keyof S['components'] as Named<Name>]: ReadonlyComponent<S['components'][Name]>;
};

/** A copy of a world's state and entities as plain data. */
export interface Inspection<S extends Schema = Schema> {
  tick: number;
  state: { -readonly [Name in keyof S['state']]: EntryOf<S['state'][Name], 'plain'> };
  entities: ({ id: number } & {
    -readonly [Name in keyof S['components'] as string extends Name ? Capitalize<string> : Name]?: Values<
      S['components'][Name]
    >;
  })[];
}
