import { wrongValue } from '../errors.js';
import type { FieldDescription, PlainValue, SingleValue, ValueType } from '../field-types.js';
import { LIMITS } from '../limits.js';
import { type CapturedGrid, CellGrid, type Cells, type GridField } from './cell-grid.js';

/** What a column needs of its world. */
export interface ColumnHost {
  /** Whether a system has had some column in hand since they were last settled. */
  isTouched: boolean;
  /** Whether some field may hold the id of an entity that does not exist. */
  mayDangle: boolean;
  exists(entity: number): boolean;
  /** For a check, which warns of an item of a list or grid that wraps or is NaN. */
  onOddItem: ((place: string, value: number) => void) | undefined;
}

const NO_ITEMS: readonly never[] = Object.freeze([]);

/**
 * A field whose values are no numbers, in an ordinary array by entity. Systems write to it freely, so after each one
 * that had it in hand it is settled: wrong values are refused, and a list or grid from elsewhere is replaced by a copy.
 * Between systems, then, no list is in two places, and a snapshot or save can be faithful.
 */
export class BoxedColumn implements GridField {
  readonly values: unknown[];
  readonly item: ValueType;
  readonly form: FieldDescription['form'];
  isTouched = false;
  /** The values as they were last settled, up to the highest id that has had one. */
  private readonly settled: unknown[] = [];
  /** What is read for an entity that lacks the component. */
  readonly blank: unknown;

  constructor(
    readonly place: string,
    { form, item }: FieldDescription,
    slots: number,
    private readonly host: ColumnHost,
  ) {
    this.form = form;
    this.item = item;
    this.blank = form === 'single' ? item.start : form === 'listOf' ? NO_ITEMS : Object.freeze(new CellGrid(this));
    this.values = new Array(slots).fill(this.blank);
  }

  /** The values, for a system. */
  touch(): unknown[] {
    this.isTouched = true;
    this.host.isTouched = true;
    return this.values;
  }

  noteReference(entity: number): void {
    if (entity !== 0 && !this.host.exists(entity)) this.host.mayDangle = true;
  }

  noteOdd(value: number): void {
    this.host.onOddItem?.(this.place, value);
  }

  /** Gives an entity the starting value. */
  open(entity: number): void {
    this.keep(entity, this.form === 'single' ? this.blank : this.form === 'listOf' ? [] : new CellGrid(this));
  }

  clear(entity: number): void {
    this.keep(entity, this.blank);
  }

  /** Gives an entity a value, or a copy of a list or grid. */
  assign(entity: number, value: unknown): void {
    if (this.form === 'single') {
      this.keep(entity, this.item.convert(value) ?? this.refuse(entity, '', this.item.expected, value));
    } else if (this.form === 'listOf') {
      if (!Array.isArray(value)) this.refuse(entity, '', 'a list', value);
      this.checkLength(entity, value);
      this.keep(entity, this.checkItems(entity, [...value]));
    } else {
      if (Object(value).cells === undefined) this.refuse(entity, '', 'a grid', value);
      const grid = new CellGrid(this);
      grid.copyFrom(value as Cells);
      this.keep(entity, grid);
    }
  }

  settle(owners: readonly number[]): void {
    const { values, settled } = this;
    for (let i = 0; i < owners.length; i++) {
      const entity = owners[i];
      if (values[entity] !== settled[entity]) this.assign(entity, values[entity]);
      else if (this.form === 'listOf') this.checkItems(entity, values[entity] as unknown[]);
    }
    this.isTouched = false;
  }

  /** Takes the ids of entities that do not exist out of each list, and makes them 0 in each grid. */
  dropDangling(owners: readonly number[]): void {
    const { host } = this;
    for (const owner of owners) {
      const value = this.values[owner] as number[] | CellGrid;
      if (Array.isArray(value)) {
        let length = 0;
        for (const id of value) if (id === 0 || host.exists(id)) value[length++] = id;
        if (length < value.length) value.length = length;
      } else value.dropDangling(host);
    }
  }

  /** Copies the first slots as plain data, into memory that an earlier capture used. */
  capture(slots: number, into: unknown[] = []): unknown[] {
    if (this.form === 'single') return this.values.slice(0, slots);
    for (let entity = 0; entity < slots; entity++) {
      const value = this.values[entity];
      if (value === this.blank) into[entity] = undefined;
      else if (value instanceof CellGrid) into[entity] = value.capture(into[entity] as CapturedGrid | undefined);
      else into[entity] = Array.isArray(value) ? value.slice() : undefined;
    }
    if (into.length > slots) into.length = slots;
    return into;
  }

  /** Takes on a capture, and clears the slots past it up to this many. */
  restore(captured: readonly unknown[], slots: number): void {
    for (let entity = 0; entity < slots; entity++) {
      const value = captured[entity] ?? this.blank;
      if (value === this.blank || this.form === 'single') this.keep(entity, value);
      else if (Array.isArray(value)) this.keep(entity, value.slice());
      else {
        const grid =
          (this.settled[entity] ?? this.blank) === this.blank ? new CellGrid(this) : (this.settled[entity] as CellGrid);
        grid.restore(value as CapturedGrid);
        this.keep(entity, grid);
      }
    }
    this.isTouched = false;
  }

  /** About how much memory a capture takes. */
  byteLength(slots: number): number {
    const cellBytes = this.item.array?.BYTES_PER_ELEMENT ?? 8;
    let total = 8 * slots;
    for (let entity = 0; entity < slots && this.form !== 'single'; entity++) {
      const value = (this.settled[entity] ?? this.blank) as unknown[] | CellGrid;
      total += Array.isArray(value) ? 8 * value.length : cellBytes * value.cells.length;
    }
    return total;
  }

  private keep(entity: number, value: unknown): void {
    this.values[entity] = value;
    while (this.settled.length < entity) this.settled.push(this.blank);
    this.settled[entity] = value;
  }

  private checkLength(entity: number, { length }: readonly unknown[]): void {
    if (length <= LIMITS.listLength) return;
    throw new RangeError(`${this.placeOf(entity, '')} has ${length} items; the limit is ${LIMITS.listLength}`);
  }

  /** Also wraps and rounds numbers, as a column of their type would. */
  private checkItems(entity: number, list: unknown[]): unknown[] {
    const { convert, expected, isReference } = this.item;
    this.checkLength(entity, list);
    for (let index = 0; index < list.length; index++) {
      const stored = convert(list[index]) ?? this.refuse(entity, `[${index}]`, expected, list[index]);
      if (stored !== list[index]) this.noteOdd(list[index] as number);
      list[index] = stored;
      if (isReference) this.noteReference(stored as number);
    }
    return list;
  }

  private placeOf(entity: number, part: string): string {
    return `${this.place}${part}${entity === 0 ? '' : ` of entity ${entity}`}`;
  }

  private refuse(entity: number, part: string, expected: string, value: unknown): never {
    throw new TypeError(wrongValue(this.placeOf(entity, part), expected, value));
  }
}

/** A copy of a field's value as plain data. It goes by the value, which may be a wrong one in a tick that failed. */
export function plainOf(value: unknown): PlainValue {
  if (value instanceof CellGrid) return { width: value.width, height: value.height, cells: [...value.cells] };
  return Array.isArray(value) ? value.slice() : (value as SingleValue);
}
