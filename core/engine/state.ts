import { describeField, type PlainValue, type StateEntry, typeOfEntry } from '../field-types.js';
import { type BoxedColumn, plainOf } from '../storage/boxed-column.js';
import type { BoxedFields } from '../storage/boxed-fields.js';

/** A world's `state`. Its numbers are plain members, and its other entries lie in columns of one slot. */
export class State {
  /** What a world shows. */
  readonly members: Record<string, unknown> = {};
  readonly numberNames: readonly string[];
  readonly boxed = new Map<string, BoxedColumn>();

  constructor(
    private readonly declared: Readonly<Record<string, StateEntry>>,
    boxedFields: BoxedFields,
  ) {
    this.numberNames = Object.keys(declared).filter((name) => typeof declared[name] === 'number');
    for (const [name, entry] of Object.entries(declared)) {
      if (typeof entry === 'number') {
        Object.defineProperty(this.members, name, { value: entry, writable: true, enumerable: true });
        continue;
      }
      const column = boxedFields.add(`state.${name}`, describeField(typeOfEntry(entry)));
      const set = (value: unknown): void => {
        // A single value is checked at once, so that the error has the line that stored it.
        if (column.form === 'single') column.assign(0, value);
        else column.touch()[0] = value;
      };
      const get = column.form === 'single' ? () => column.values[0] : () => column.touch()[0];
      Object.defineProperty(this.members, name, { get, set, enumerable: true });
      this.boxed.set(name, column);
    }
    Object.seal(this.members);
  }

  /** Gives each entry the value given, or else its starting value. */
  start(given: Readonly<Record<string, unknown>> = {}): void {
    for (const name of this.numberNames) this.members[name] = given[name] ?? this.declared[name];
    for (const [name, column] of this.boxed) {
      const declared = this.declared[name];
      const value = given[name] ?? (typeof declared === 'object' ? undefined : declared);
      if (value === undefined) column.open(0);
      else column.assign(0, value);
    }
  }

  captureNumbers(into: unknown[]): void {
    const { numberNames, members } = this;
    for (let i = 0; i < numberNames.length; i++) into[i] = members[numberNames[i]];
  }

  restoreNumbers(numbers: readonly unknown[]): void {
    const { numberNames, members } = this;
    for (let i = 0; i < numberNames.length; i++) members[numberNames[i]] = numbers[i];
  }

  inspect(): Record<string, PlainValue> {
    return Object.fromEntries(Object.entries(this.members).map(([name, value]) => [name, plainOf(value)]));
  }
}
