/** How a field is stored. An `'entity'` field holds an id, and becomes 0 when that entity despawns. */
export type FieldType = keyof typeof FIELD_TYPES;

/** All that the engine knows of one type of field. */
export interface TypeDescription {
  readonly array: Float64ArrayConstructor | Float32ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor;
  /** A number as a column of this type would hold it. */
  readonly convert: (value: number) => number;
  /** Whether a save may hold this value. */
  readonly fits: (value: number) => boolean;
  /** The values that fit, in words. */
  readonly expected: string;
  /** Whether its values are entities, which the engine clears when they despawn. */
  readonly isReference?: boolean;
}

export const FIELD_TYPES: Readonly<Record<'f64' | 'f32' | 'i32' | 'u8' | 'entity', TypeDescription>> = {
  f64: { array: Float64Array, convert: (value) => value, fits: () => true, expected: 'a number' },
  f32: {
    array: Float32Array,
    convert: Math.fround,
    fits: (value) => !Number.isFinite(value) || Number.isFinite(Math.fround(value)),
    expected: 'within the range of an f32',
  },
  i32: {
    array: Int32Array,
    convert: (value) => value | 0,
    fits: (value) => (value | 0) === value,
    expected: 'an i32, a whole number from -2147483648 to 2147483647',
  },
  u8: {
    array: Uint8Array,
    convert: (value) => value & 255,
    fits: (value) => (value & 255) === value,
    expected: 'a u8, a whole number from 0 to 255',
  },
  entity: {
    array: Int32Array,
    convert: (value) => value | 0,
    fits: (value) => (value | 0) === value,
    expected: '0 or the id of an entity in the save',
    isReference: true,
  },
};
