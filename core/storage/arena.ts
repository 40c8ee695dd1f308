import type { Fields, FieldType } from '../schema.js';

export type TypedColumn = Float64Array | Float32Array | Int32Array | Uint8Array;

const ARRAYS = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array, entity: Int32Array } as const;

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
  const sizeOf = (type: FieldType): number => Math.ceil((slots * ARRAYS[type].BYTES_PER_ELEMENT) / 8) * 8;
  const types = entries.flatMap(([, fields]) => Object.values(fields));
  const buffer = new ArrayBuffer(types.reduce((total, type) => total + sizeOf(type), maskCount * sizeOf('i32')));

  let offset = 0;
  const take = (type: FieldType): TypedColumn => {
    const column = new ARRAYS[type](buffer, offset, slots);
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
