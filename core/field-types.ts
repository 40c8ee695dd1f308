import { formatValue, quote } from './errors.js';
import { LIMITS } from './limits.js';

/** A value whose type is not known, in a `Game`, `Simulation` or world without a type argument. */
// biome-ignore lint/suspicious/noExplicitAny: such a world holds any game, and its `state.x` must compile as a number.
export type Untyped = any;

/** A field that holds one of some names. */
export interface OneOf<Name extends string> {
  readonly kind: 'oneOf';
  readonly names: readonly Name[];
}

/** The type of a field that holds one value. An `'entity'` field holds an id, and becomes 0 when that entity despawns. */
export type SingleType = 'f64' | 'f32' | 'i32' | 'u8' | 'entity' | 'bool' | 'text' | OneOf<Untyped>;

/** A field that holds a list or a grid of values. */
export interface Collection<Kind extends 'listOf' | 'gridOf', Item extends SingleType> {
  readonly kind: Kind;
  readonly item: Item;
}

export type FieldType = SingleType | Collection<'listOf', SingleType> | Collection<'gridOf', SingleType>;

/** The type of a field that holds one of these names, and starts as the first. */
export function oneOf<const Name extends string>(...names: readonly Name[]): OneOf<Name> {
  return { kind: 'oneOf', names };
}

/** The type of a field that holds an ordinary array, which starts empty. */
export function listOf<const Item extends SingleType>(item: Item): Collection<'listOf', Item> {
  return { kind: 'listOf', item };
}

/** The type of a field that holds a `Grid`, which starts at 0×0. */
export function gridOf<const Item extends SingleType>(item: Item): Collection<'gridOf', Item> {
  return { kind: 'gridOf', item };
}

export type SingleValue = number | boolean | string;

/** A grid as plain data. */
export interface GridData<Value = SingleValue> {
  width: number;
  height: number;
  /** Row by row, from the top left. */
  cells: Value[];
}

/** A field's value as `inspect` and saves give it. */
export type PlainValue = SingleValue | SingleValue[] | GridData;

export type NumberArray =
  Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor;

/** All that the engine knows of one type of single value. Storage, events, the hash, saves and validation read it. */
export interface ValueType {
  /** What a field holds at first. It adds nothing to the hash. */
  readonly start: SingleValue;
  /** Set for numbers, which lie in typed arrays. */
  readonly array?: NumberArray;
  /** Whether its values are entities, which the engine clears when they despawn. */
  readonly isReference?: boolean;
  /** The value as a field holds it when a system stores it, or undefined if it cannot. */
  readonly convert: (value: unknown) => SingleValue | undefined;
  /** What `convert` takes, in words. */
  readonly expected: string;
  /** For numbers that wrap or round: those that a save may hold, and the same in words. */
  readonly range?: readonly [fits: (value: number) => boolean, expected: string];
}

const numeric = (array: NumberArray, store: (value: number) => number, range?: ValueType['range']): ValueType => ({
  start: 0,
  array,
  convert: (value) => (typeof value === 'number' ? store(value) : undefined),
  expected: 'a number',
  range,
});

const isInt32 = (value: number): boolean => (value | 0) === value;

const NAMED_TYPES: Readonly<Record<Extract<SingleType, string>, ValueType>> = {
  f64: numeric(Float64Array, (value) => value),
  f32: numeric(Float32Array, Math.fround, [
    (value) => !Number.isFinite(value) || Number.isFinite(Math.fround(value)),
    'within the range of an f32',
  ]),
  i32: numeric(Int32Array, (value) => value | 0, [isInt32, 'an i32, a whole number from -2147483648 to 2147483647']),
  u8: numeric(Uint8Array, (value) => value & 255, [
    (value) => (value & 255) === value,
    'a u8, a whole number from 0 to 255',
  ]),
  entity: {
    ...numeric(Int32Array, (value) => value | 0, [isInt32, '0 or the id of an entity in the save']),
    isReference: true,
  },
  bool: {
    start: false,
    convert: (value) => (typeof value === 'boolean' ? value : undefined),
    expected: 'true or false',
  },
  text: {
    start: '',
    convert: (value) => (typeof value === 'string' && value.length <= LIMITS.textLength ? value : undefined),
    expected: `a text of at most ${LIMITS.textLength} characters`,
  },
};

const MOST_NAMES_SHOWN = 24;

function namesType(names: readonly string[]): ValueType {
  const known = new Set<unknown>(names);
  const shown = names.slice(0, MOST_NAMES_SHOWN).map(formatValue).join(', ');
  return {
    start: names[0],
    convert: (value) => (known.has(value) ? (value as string) : undefined),
    expected: `one of ${shown}${names.length > MOST_NAMES_SHOWN ? ' and others' : ''}`,
  };
}

/** How many values a field holds, and of which type. */
export interface FieldDescription {
  readonly form: 'single' | 'listOf' | 'gridOf';
  readonly item: ValueType;
}

export function describeField(type: FieldType): FieldDescription {
  if (typeof type === 'string') return { form: 'single', item: NAMED_TYPES[type] };
  if (type.kind === 'oneOf') return { form: 'single', item: namesType(type.names) };
  return { form: type.kind, item: describeField(type.item).item };
}

/** Whether a field is one number, and so lies in the arena. */
export const isNumeric = ({ form, item }: FieldDescription): boolean => form === 'single' && item.array !== undefined;

/** A state entry is declared by its starting value, or else by its type. */
export type StateEntry = SingleValue | Exclude<FieldType, string>;

export function typeOfEntry(entry: StateEntry): FieldType {
  if (typeof entry === 'object') return entry;
  return typeof entry === 'number' ? 'f64' : typeof entry === 'boolean' ? 'bool' : 'text';
}

/** What is wrong with a declared type, if anything is. */
export function faultOfType(type: FieldType, mayBeCollection: boolean): string | undefined {
  if (typeof type === 'string' && Object.hasOwn(NAMED_TYPES, type)) return undefined;
  const { kind, names, item } = Object(type);
  if (kind === 'listOf' || kind === 'gridOf') {
    return mayBeCollection ? faultOfType(item, false) : `has ${kind} where only a single value can be`;
  }
  if (kind !== 'oneOf' || !Array.isArray(names)) {
    const known = [...Object.keys(NAMED_TYPES), 'oneOf(…)', ...(mayBeCollection ? ['listOf(…)', 'gridOf(…)'] : [])];
    return `has the unknown type ${quote(type)}; use one of ${known.join(', ')}`;
  }
  if (names.length === 0 || !names.every((name) => NAMED_TYPES.text.convert(name) !== undefined)) {
    return "needs one or more names, as in oneOf('strike', 'guard')";
  }
  return new Set(names).size < names.length ? 'has the same name twice in its oneOf' : undefined;
}
