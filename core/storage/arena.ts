import { FIELD_TYPES, type FieldType } from '../field-types.js';
import type { Fields } from '../schema.js';

export type TypedColumn = Float64Array | Float32Array | Int32Array | Uint8Array;

export interface FieldStorage {
  readonly name: string;
  readonly type: FieldType;
  readonly column: TypedColumn;
}

export interface ComponentStorage {
  readonly name: string;
  readonly index: number;
  readonly fields: readonly FieldStorage[];
  /** An entity has this component if `mask[entity] & bit`. */
  readonly mask: Int32Array;
  readonly bit: number;
}

/** All of a world's entities and values in one buffer, so that a snapshot is one copy. */
export interface Arena {
  readonly bytes: Uint8Array;
  /** One word per entity for each 32 components. Bit 0 of the first says that the entity exists. */
  readonly masks: readonly Int32Array[];
  readonly components: readonly ComponentStorage[];
}

/** Which mask holds the component with this index. */
export const maskIndexOf = (componentIndex: number): number => (componentIndex + 1) >> 5;

export function createArena(declared: Readonly<Record<string, Fields>>, capacity: number): Arena {
  const slots = capacity + 1;
  const entries = Object.entries(declared);
  const maskCount = maskIndexOf(entries.length - 1) + 1;
  const sizeOf = (type: FieldType): number => Math.ceil((slots * FIELD_TYPES[type].array.BYTES_PER_ELEMENT) / 8) * 8;
  const types = entries.flatMap(([, fields]) => Object.values(fields));
  const buffer = new ArrayBuffer(types.reduce((total, type) => total + sizeOf(type), maskCount * sizeOf('i32')));

  let offset = 0;
  const take = (type: FieldType): TypedColumn => {
    const column = new FIELD_TYPES[type].array(buffer, offset, slots);
    offset += sizeOf(type);
    return column;
  };
  const masks = Array.from({ length: maskCount }, () => take('i32') as Int32Array);
  const components = entries.map(([name, fields], index) => ({
    name,
    index,
    fields: Object.entries(fields).map(([field, type]) => ({ name: field, type, column: take(type) })),
    mask: masks[maskIndexOf(index)],
    bit: 1 << ((index + 1) & 31),
  }));
  return { bytes: new Uint8Array(buffer), masks, components };
}
