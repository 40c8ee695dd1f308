import { unknownName, wrongValue } from '../errors.js';
import { describeField, type SingleValue, type ValueType } from '../field-types.js';
import type { Fields } from '../schema.js';

type EventRecord = Readonly<Record<string, SingleValue>>;

interface Kind {
  readonly types: Readonly<Record<string, ValueType>>;
  readonly blank: EventRecord;
}

function describeEvent(fields: Fields): Kind {
  const types = Object.entries(fields).map(([field, type]) => [field, describeField(type).item] as const);
  return {
    types: Object.fromEntries(types),
    blank: Object.fromEntries(types.map(([field, { start }]) => [field, start])),
  };
}

/** The events of the current tick. */
export class Events {
  /** What a world shows as `events`. */
  readonly lists: Record<string, readonly EventRecord[]>;
  /** The same names, always without events. */
  readonly none: Readonly<Record<string, readonly EventRecord[]>>;
  private readonly kinds: ReadonlyMap<string, Kind>;
  private readonly emitted: string[] = [];

  constructor(declared: Readonly<Record<string, Fields>>) {
    this.kinds = new Map(Object.entries(declared).map(([name, fields]) => [name, describeEvent(fields)]));
    this.none = Object.fromEntries(Object.keys(declared).map((name) => [name, []]));
    this.lists = { ...this.none };
  }

  emit(name: string, values?: Readonly<Record<string, unknown>>): void {
    const kind = this.kinds.get(name);
    if (kind === undefined) throw new TypeError(unknownName('event', name, [...this.kinds.keys()]));
    const { types, blank } = kind;
    const record = { ...blank };
    for (const field in values) {
      const value = values[field];
      const type: ValueType | undefined = types[field];
      if (type?.convert === undefined) throw new TypeError(unknownName(`field of ${name}`, field, Object.keys(blank)));
      const stored = type.convert(value);
      if (stored !== undefined) record[field] = stored;
      else if (value !== undefined) throw new TypeError(wrongValue(`${name}.${field}`, type.expected, value));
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
