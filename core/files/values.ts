import { InputError, quote, wrongValue } from '../errors.js';
import type { FieldDescription, PlainValue, SingleValue } from '../field-types.js';
import { LIMITS } from '../limits.js';
import { GRID_SIZES, isGridSize } from '../storage/cell-grid.js';
import { isObject } from './envelope.js';

/** The numbers that JSON cannot hold are written as these texts, and such a text as `{ "text": "NaN" }`. */
const SPECIAL_NUMBERS: readonly unknown[] = ['NaN', 'Infinity', '-Infinity', '-0'];

export type PlainValues = Readonly<Record<string, PlainValue>>;

function encodeSingle(value: SingleValue): unknown {
  if (typeof value === 'number') return Object.is(value, -0) ? '-0' : Number.isFinite(value) ? value : String(value);
  return SPECIAL_NUMBERS.includes(value) ? { text: value } : value;
}

function encodeValue(value: PlainValue): unknown {
  if (Array.isArray(value)) return value.map(encodeSingle);
  return typeof value === 'object' ? { ...value, cells: value.cells.map(encodeSingle) } : encodeSingle(value);
}

export function encodeValues(values: PlainValues): object {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, encodeValue(value)]));
}

function decodeSingle(value: unknown): SingleValue | undefined {
  if (SPECIAL_NUMBERS.includes(value)) return Number(value);
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string') return value;
  return isObject(value) && typeof value.text === 'string' && Object.keys(value).length === 1 ? value.text : undefined;
}

/** Reads the values of `state` or of one component, as far as that can be done without their types. */
export function decodeValues(values: unknown, format: unknown, owner: string, source: string): PlainValues {
  const refuse = (reason: string): never => {
    throw new InputError(reason, { source });
  };
  const decodeItems = (items: readonly unknown[], place: string): SingleValue[] =>
    items.map(
      (item, index) => decodeSingle(item) ?? refuse(wrongValue(`item ${index} of ${place}`, 'a single value', item)),
    );

  const decode = (value: unknown, place: string): PlainValue => {
    const single = decodeSingle(value);
    if (format === 1 && typeof single !== 'number') refuse(wrongValue(place, 'a number', value));
    if (single !== undefined) return single;
    if (Array.isArray(value)) {
      if (value.length > LIMITS.listLength)
        refuse(`${place} has ${value.length} items; the limit is ${LIMITS.listLength}`);
      return decodeItems(value, place);
    }
    const { width, height, cells, ...rest } = Object(value);
    if (!Array.isArray(cells) || Object.keys(rest).length > 0) {
      refuse(wrongValue(place, 'a number, a boolean, a text, a list or { width, height, cells }', value));
    }
    if (!isGridSize(width, height)) refuse(`${place} must have ${GRID_SIZES}`);
    if (cells.length !== width * height) refuse(`${place} is ${width}×${height}, and has ${cells.length} cells`);
    return { width, height, cells: decodeItems(cells, place) };
  };

  if (!isObject(values)) return refuse(`${owner} must be an object, not ${quote(values)}`);
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? value : decode(value, `${quote(name)} of ${owner}`),
    ]),
  );
}

/** Why a field cannot hold a value from a save, if it cannot. `ids` are the entities of that save. */
export function faultOfValue(
  place: string,
  { form, item }: FieldDescription,
  value: PlainValue,
  ids: ReadonlySet<number>,
): string | undefined {
  const expectedOf = (single: unknown): string | undefined => {
    if (item.convert(single) === undefined) return item.expected;
    const [fits, expected] = item.range ?? [];
    const isDangling = item.isReference && single !== 0 && !ids.has(single as number);
    return isDangling || fits?.(single as number) === false ? expected : undefined;
  };
  if (form === 'single') {
    const expected = expectedOf(value);
    return expected && wrongValue(place, expected, value);
  }
  const { width, cells } = Object(value);
  const items: unknown = form === 'listOf' ? value : cells;
  if (!Array.isArray(items)) return wrongValue(place, form === 'listOf' ? 'a list' : 'a grid', value);
  const index = items.findIndex(expectedOf);
  if (index < 0) return undefined;
  return wrongValue(
    place + (form === 'listOf' ? `[${index}]` : cellName(index, width)),
    expectedOf(items[index]) as string,
    items[index],
  );
}

/** Such as `(3,4)`. */
export const cellName = (index: number, width: number): string => `(${index % width},${Math.floor(index / width)})`;
