import { describeField, type FieldDescription, isNumeric, type NumberArray } from '../field-types.js';
import type { Fields } from '../schema.js';

/** One component as its schema declares it, and its place in the masks. */
export interface ComponentLayout {
  readonly name: string;
  readonly index: number;
  /** An entity has this component if its mask with the index `word` has this bit. */
  readonly word: number;
  readonly bit: number;
  readonly fields: readonly (FieldDescription & { readonly name: string })[];
  /** The places of its numeric fields among those of all components. */
  readonly numbers: readonly number[];
}

/** What follows from a schema's components alone. */
export interface Layout {
  readonly components: readonly ComponentLayout[];
  readonly byName: ReadonlyMap<string, ComponentLayout>;
  /** One word per entity for each 32 components. Bit 0 of the first says that the entity exists. */
  readonly maskCount: number;
  /** The type of array of each mask, and then of each numeric field. */
  readonly arrays: readonly NumberArray[];
}

export function describeLayout(declared: Readonly<Record<string, Fields>>): Layout {
  const entries = Object.entries(declared);
  const maskCount = (entries.length >> 5) + 1;
  const arrays: NumberArray[] = Array(maskCount).fill(Int32Array);
  const components = entries.map(([name, types], index) => {
    const fields = Object.entries(types).map(([field, type]) => ({ name: field, ...describeField(type) }));
    const numbers = fields.filter(isNumeric).map(({ item }) => arrays.push(item.array as NumberArray) - 1);
    return { name, index, word: (index + 1) >> 5, bit: 1 << ((index + 1) & 31), fields, numbers };
  });
  return { components, byName: new Map(components.map((component) => [component.name, component])), maskCount, arrays };
}
