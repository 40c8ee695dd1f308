import { quote, unknownName } from '../errors.js';
import { FIELD_TYPES } from '../field-types.js';
import type { Fields } from '../schema.js';

type EventRecord = Readonly<Record<string, number>>;

/** The events of the current tick. */
export class Events {
  /** What a world shows as `events`. */
  readonly lists: Record<string, readonly EventRecord[]>;
  /** The same names, always without events. */
  readonly none: Readonly<Record<string, readonly EventRecord[]>>;
  private readonly kinds: ReadonlyMap<string, { readonly fields: Fields; readonly blank: EventRecord }>;
  private readonly emitted: string[] = [];

  constructor(declared: Readonly<Record<string, Fields>>) {
    const zeroes = (fields: Fields): EventRecord => Object.fromEntries(Object.keys(fields).map((field) => [field, 0]));
    this.kinds = new Map(Object.entries(declared).map(([name, fields]) => [name, { fields, blank: zeroes(fields) }]));
    this.none = Object.fromEntries(Object.keys(declared).map((name) => [name, []]));
    this.lists = { ...this.none };
  }

  emit(name: string, values?: Readonly<Record<string, number | undefined>>): void {
    const kind = this.kinds.get(name);
    if (kind === undefined) throw new TypeError(unknownName('event', name, [...this.kinds.keys()]));
    const { fields, blank } = kind;
    const record = { ...blank };
    for (const field in values) {
      const value = values[field];
      if (typeof blank[field] !== 'number')
        throw new TypeError(unknownName(`field of ${name}`, field, Object.keys(blank)));
      if (typeof value === 'number') record[field] = FIELD_TYPES[fields[field]].convert(value);
      else if (value !== undefined) throw new TypeError(`${name}.${field} must be a number, not ${quote(value)}`);
    }
    const list = this.lists[name];
    if (list.length > 0) {
      (list as EventRecord[]).push(record);
    } else {
      // A new list each tick, so a subscriber may keep the one it got.
      this.lists[name] = [record];
      this.emitted.push(name);
    }
  }

  clear(): void {
    while (this.emitted.length > 0) {
      const name = this.emitted.pop() as string;
      this.lists[name] = this.none[name];
    }
  }
}
