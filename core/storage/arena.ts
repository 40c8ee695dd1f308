import { describeField, isNumeric, type NumberArray, type ValueType } from '../field-types.js';
import type { Fields } from '../schema.js';
import type { BoxedColumn } from './boxed-column.js';
import type { BoxedFields } from './boxed-fields.js';

export type TypedColumn = Float64Array | Float32Array | Int32Array | Uint8Array;

export interface FieldStorage {
  readonly name: string;
  readonly item: ValueType;
  readonly column: TypedColumn;
}

export interface ComponentStorage {
  readonly name: string;
  readonly index: number;
  /** Those that are numbers. */
  readonly fields: readonly FieldStorage[];
  /** The others, which lie outside the arena. */
  readonly boxed: readonly { readonly name: string; readonly column: BoxedColumn }[];
  /** Every field's values by name, in the order of the schema. */
  readonly columns: ReadonlyMap<string, ArrayLike<unknown>>;
  /** An entity has this component if `mask[entity] & bit`. */
  readonly mask: Int32Array;
  readonly bit: number;
}

/** All of a world's entities and numbers in one buffer, so that a snapshot is one copy. */
export interface Arena {
  readonly bytes: Uint8Array;
  /** One word per entity for each 32 components. Bit 0 of the first says that the entity exists. */
  readonly masks: readonly Int32Array[];
  readonly components: readonly ComponentStorage[];
}

/** Which mask holds the component with this index. */
export const maskIndexOf = (componentIndex: number): number => (componentIndex + 1) >> 5;

export function createArena(
  declared: Readonly<Record<string, Fields>>,
  capacity: number,
  boxedFields: BoxedFields,
): Arena {
  const slots = capacity + 1;
  const described = Object.entries(declared).map(([name, fields]) => ({
    name,
    fields: Object.entries(fields).map(([field, type]) => ({ name: field, ...describeField(type) })),
  }));
  const maskCount = maskIndexOf(described.length - 1) + 1;
  const sizeOf = (array: NumberArray): number => Math.ceil((slots * array.BYTES_PER_ELEMENT) / 8) * 8;
  const arrays = described.flatMap(({ fields }) =>
    fields.filter(isNumeric).map(({ item }) => item.array as NumberArray),
  );
  const buffer = new ArrayBuffer(
    arrays.reduce((total, array) => total + sizeOf(array), maskCount * sizeOf(Int32Array)),
  );

  let offset = 0;
  const take = (array: NumberArray): TypedColumn => {
    const column = new array(buffer, offset, slots);
    offset += sizeOf(array);
    return column;
  };
  const masks = Array.from({ length: maskCount }, () => take(Int32Array) as Int32Array);
  const components = described.map(({ name, fields: all }, index) => {
    const fields: FieldStorage[] = [];
    const boxed: ComponentStorage['boxed'][number][] = [];
    const columns = new Map<string, ArrayLike<unknown>>();
    for (const field of all) {
      if (isNumeric(field)) {
        const column = take(field.item.array as NumberArray);
        fields.push({ name: field.name, item: field.item, column });
        columns.set(field.name, column);
      } else {
        const column = boxedFields.add(`${name}.${field.name}`, field, index);
        boxed.push({ name: field.name, column });
        columns.set(field.name, column.values);
      }
    }
    return { name, index, fields, boxed, columns, mask: masks[maskIndexOf(index)], bit: 1 << ((index + 1) & 31) };
  });
  return { bytes: new Uint8Array(buffer), masks, components };
}
