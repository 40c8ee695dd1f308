import { isNumeric, type ValueType } from '../field-types.js';
import type { BoxedColumn } from './boxed-column.js';
import type { BoxedFields } from './boxed-fields.js';
import type { ComponentLayout, Layout } from './layout.js';

export type TypedColumn = Float64Array | Float32Array | Int32Array | Uint8Array;

/** One world's values of one component. */
export class ComponentStorage {
  readonly name: string;
  readonly index: number;
  /** An entity has this component if `mask[entity] & bit`. */
  readonly mask: Int32Array;
  readonly bit: number;
  /** The fields that are numbers. */
  readonly fields: { readonly name: string; readonly item: ValueType; readonly column: TypedColumn }[] = [];
  /** The others, which lie outside the arena. */
  readonly boxed: { readonly name: string; readonly column: BoxedColumn }[] = [];

  constructor(
    private readonly layout: ComponentLayout,
    arrays: readonly TypedColumn[],
    boxedFields: BoxedFields,
  ) {
    this.name = layout.name;
    this.index = layout.index;
    this.mask = arrays[layout.word] as Int32Array;
    this.bit = layout.bit;
    for (const field of layout.fields) {
      const { name, item } = field;
      if (isNumeric(field)) this.fields.push({ name, item, column: arrays[layout.numbers[this.fields.length]] });
      else this.boxed.push({ name, column: boxedFields.add(`${layout.name}.${name}`, field, layout.index) });
    }
  }

  /** Every field's values by name, in the order of the schema. */
  get columns(): (readonly [name: string, values: ArrayLike<unknown>])[] {
    let [numbers, others] = [0, 0];
    return this.layout.fields.map((field) => [
      field.name,
      isNumeric(field) ? this.fields[numbers++].column : this.boxed[others++].column.values,
    ]);
  }

  /** Gives an entity the starting values of the fields that are no numbers. */
  openBoxed(entity: number): void {
    const { boxed } = this;
    for (let f = 0; f < boxed.length; f++) boxed[f].column.open(entity);
  }

  /** Lets go of the values of an entity that no longer has the component. */
  clear(entity: number): void {
    const { fields, boxed } = this;
    for (let f = 0; f < fields.length; f++) fields[f].column[entity] = 0;
    for (let f = 0; f < boxed.length; f++) boxed[f].column.clear(entity);
  }
}

/** A copy of an arena's first slots: one piece for each array, or one for all. */
export interface ArenaCopy {
  slots: number;
  pieces: Uint8Array[];
}

/** An arena this small is copied whole, which is quicker than a call for each array. */
const SMALL_BYTES = 8192;

const aligned = (bytes: number): number => Math.ceil(bytes / 8) * 8;

/** A world's masks and numeric columns, in one buffer. */
export class Arena {
  readonly bytes: Uint8Array;
  /** As the layout lists them. */
  readonly arrays: TypedColumn[] = [];
  readonly masks: readonly Int32Array[];
  readonly components: readonly ComponentStorage[];
  /** The store's own record of each entity's archetype. It shares the buffer, but is no part of a copy. */
  readonly archetypeIds: Int32Array;
  private readonly slots: number;
  private readonly bytesPerSlot: number;
  /** The first slots of each array, as they were last copied. */
  private source: ArenaCopy = { slots: 0, pieces: [] };

  constructor(layout: Layout, capacity: number, boxedFields: BoxedFields) {
    const slots = capacity + 1;
    let size = 0;
    let bytesPerSlot = 0;
    for (const { BYTES_PER_ELEMENT } of layout.arrays) {
      size += aligned(slots * BYTES_PER_ELEMENT);
      bytesPerSlot += BYTES_PER_ELEMENT;
    }
    const buffer = new ArrayBuffer(size + 4 * slots);
    let offset = 0;
    for (const array of layout.arrays) {
      this.arrays.push(new array(buffer, offset, slots));
      offset += aligned(slots * array.BYTES_PER_ELEMENT);
    }
    this.slots = slots;
    this.bytesPerSlot = bytesPerSlot;
    this.bytes = new Uint8Array(buffer, 0, size);
    this.archetypeIds = new Int32Array(buffer, size, slots);
    this.masks = this.arrays.slice(0, layout.maskCount) as Int32Array[];
    this.components = layout.components.map((component) => new ComponentStorage(component, this.arrays, boxedFields));
  }

  /** The size of a copy that reaches this id. */
  byteLengthFor(highestId: number): number {
    return this.slotsFor(highestId) * this.bytesPerSlot;
  }

  /** Copies at least the slots up to this id, into the memory of an earlier copy if that fits. */
  capture(highestId: number, into: ArenaCopy): void {
    const slots = this.slotsFor(highestId);
    if (this.source.slots !== slots) this.source = { slots, pieces: this.piecesOf(slots) };
    const { pieces } = this.source;
    if (into.slots !== slots) {
      const buffer = new ArrayBuffer(pieces.reduce((total, { length }) => total + length, 0));
      let end = 0;
      into.slots = slots;
      into.pieces = pieces.map(({ length }) => {
        end += length;
        return new Uint8Array(buffer, end - length, length);
      });
    }
    for (let i = 0; i < pieces.length; i++) into.pieces[i].set(pieces[i]);
  }

  /** Takes on a copy, and zeroes what lies past it up to this id. */
  restore({ slots, pieces }: ArenaCopy, highestId: number): void {
    if (this.source.slots !== slots) this.source = { slots, pieces: this.piecesOf(slots) };
    for (let i = 0; i < pieces.length; i++) this.source.pieces[i].set(pieces[i]);
    if (highestId >= slots) for (const array of this.arrays) array.fill(0, slots, highestId + 1);
  }

  /** Zeroes at least the slots up to this id. */
  clear(highestId: number): void {
    const slots = this.slotsFor(highestId);
    if (slots === this.slots) this.bytes.fill(0);
    else for (const array of this.arrays) array.fill(0, 0, slots);
  }

  /** Rounded up to one of few sizes, so that the memory of a copy can be used again while the world grows and shrinks. */
  private slotsFor(highestId: number): number {
    const step = Math.max(32, 1 << (30 - Math.clz32(highestId | 4)));
    const slots = (highestId + step) & -step;
    return this.bytes.length <= SMALL_BYTES || slots >= this.slots ? this.slots : slots;
  }

  private piecesOf(slots: number): Uint8Array[] {
    if (slots === this.slots) return [this.bytes];
    return this.arrays.map(({ byteOffset, BYTES_PER_ELEMENT }) =>
      this.bytes.subarray(byteOffset, byteOffset + slots * BYTES_PER_ELEMENT),
    );
  }
}
