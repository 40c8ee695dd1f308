import { InputError, quote, wrongValue } from './errors.js';
import {
  describeField,
  type FieldType,
  faultOfType,
  type SingleType,
  type StateEntry,
  typeOfEntry,
  type Untyped,
} from './field-types.js';
import type { AxisRange } from './input.js';
import { LIMITS } from './limits.js';
import { describeAllowed, isAllowed, type OptionSpec, type OptionSpecs, type OptionValues } from './options.js';

/** A component or an event: its fields and their types. */
export type Fields = Readonly<Record<string, FieldType>>;

type FieldsByName = Readonly<Record<string, Fields>>;
type EventsByName = Readonly<Record<string, Readonly<Record<string, SingleType>>>>;
type AnyFields = Readonly<Record<string, Readonly<Record<string, Untyped>>>>;
type StateEntries = Readonly<Record<string, StateEntry>>;
type Nothing = Record<never, never>;

/** The state entries as declared, with each starting value standing for its type. */
type Widened<Entries> = {
  readonly [Name in keyof Entries]: Entries[Name] extends number
    ? number
    : Entries[Name] extends boolean
      ? boolean
      : Entries[Name] extends string
        ? string
        : Entries[Name];
};

/** All that types a world. `Schema` without arguments stands for any schema. */
export interface Schema<
  Components extends FieldsByName = AnyFields,
  State extends string = string,
  Action extends string = string,
  Options extends OptionSpecs = OptionSpecs,
  Data = unknown,
  Events extends FieldsByName = AnyFields,
  Axis extends string = string extends Action ? string : never,
  Entries = { readonly [Name in State]: string extends State ? Untyped : number },
> {
  readonly components: Components;
  readonly state: Entries;
  readonly actions: readonly Action[];
  readonly axes: { readonly [Name in Axis]: AxisRange };
  readonly options: Options;
  data(options: OptionValues<Options>): Data;
  readonly events: Events;
}

/** Describes a world's components, state, actions, axes, options, static data and events. Each part is optional. */
export function defineSchema<
  const Components extends FieldsByName = Nothing,
  State extends string = never,
  const Action extends string = never,
  const Options extends OptionSpecs = Nothing,
  Data = unknown,
  const Events extends EventsByName = Nothing,
  Axis extends string = never,
  Entries extends StateEntries = { readonly [Name in State]: number },
>(parts: {
  readonly components?: Components;
  readonly state?: Entries;
  readonly actions?: readonly Action[];
  readonly axes?: { readonly [Name in Axis]: AxisRange };
  readonly options?: Options;
  readonly data?: (options: OptionValues<Options>) => Data;
  readonly events?: Events;
}): Schema<Components, keyof Entries & string, Action, Options, Data, Events, Axis, Widened<Entries>> {
  const {
    components = {},
    state = {},
    actions = [],
    axes = {},
    options = {},
    data = () => undefined,
    events = {},
    ...rest
  } = parts;
  for (const key of Object.keys(rest)) {
    refuse(`unknown part ${quote(key)}; use components, state, actions, axes, options, data or events`);
  }
  const schema = { components, state, actions, axes, options, data, events };
  checkSchema(schema as Schema);
  return schema as never;
}

function refuse(reason: string): never {
  throw new InputError(reason, { source: 'schema' });
}

/** Names go into scripts, flags and CSV headers unquoted, so they are plain words. */
function checkName(noun: string, name: unknown): void {
  if (typeof name !== 'string' || !/^[A-Za-z][\w-]*$/.test(name) || name in Object.prototype) {
    refuse(`${quote(name)} cannot name ${noun}; use a letter, then letters, digits, _ or -, and no built-in name`);
  }
}

function entriesOf<Value>(what: string, record: Readonly<Record<string, Value>>): [string, Value][] {
  if (typeof record !== 'object' || record === null || Array.isArray(record)) {
    refuse(`${what} must be an object, not ${quote(record)}`);
  }
  return Object.entries(record);
}

function checkFields(noun: string, owner: string, fields: Fields, mayBeCollections: boolean): void {
  checkName(noun, owner);
  for (const [field, type] of entriesOf(owner, fields)) {
    checkName(`a field of ${owner}`, field);
    const fault = faultOfType(type, mayBeCollections);
    if (fault) refuse(`${owner}.${field} ${fault}`);
  }
}

function checkStateEntry(name: string, entry: StateEntry): void {
  const place = `state.${name}`;
  if (!['number', 'boolean', 'string'].includes(typeof entry) && Object(entry).kind === undefined) {
    refuse(wrongValue(place, 'a number, a boolean, a text, oneOf(…), listOf(…) or gridOf(…)', entry));
  }
  const fault = faultOfType(typeOfEntry(entry), true);
  if (fault) refuse(`${place} ${fault}`);
  const { item } = describeField(typeOfEntry(entry));
  if (typeof entry !== 'object' && item.convert(entry) === undefined) refuse(wrongValue(place, item.expected, entry));
}

function checkAxes(axes: Schema['axes']): void {
  const entries = entriesOf('axes', axes);
  if (entries.length > LIMITS.axes) refuse(`${entries.length} axes are too many; the limit is ${LIMITS.axes}`);
  checkDistinct('axis', Object.keys(axes));
  const isBound = (value: number): boolean => Number.isInteger(value) && Math.abs(value) <= LIMITS.axisValue;
  for (const [name, range] of entries) {
    if (isBound(range?.min) && isBound(range.max) && range.min <= range.max) continue;
    refuse(`axis ${name} needs whole numbers within ±${LIMITS.axisValue}, as in { min: -180, max: 180 }`);
  }
}

function checkDistinct(noun: 'action' | 'axis', names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    checkName(`an ${noun}`, name);
    if (seen.has(name.toLowerCase())) refuse(`${noun} ${name} is declared twice; scripts ignore letter case`);
    seen.add(name.toLowerCase());
  }
}

function checkActions(actions: readonly string[]): void {
  if (!Array.isArray(actions)) refuse(`actions must be a list of names, not ${quote(actions)}`);
  if (actions.length > LIMITS.actions) refuse(`${actions.length} actions are too many; the limit is ${LIMITS.actions}`);
  checkDistinct('action', actions);
}

function checkOption(name: string, spec: OptionSpec): void {
  checkName('an option', name);
  if (!['number', 'string', 'boolean'].includes(typeof spec?.default)) {
    refuse(`option ${name} needs a default, as in { default: 3, min: 1, max: 9 }`);
  }
  const hasRange = 'min' in spec && Number.isFinite(spec.min) && Number.isFinite(spec.max);
  if (typeof spec.default === 'number' && !hasRange && !('values' in spec)) {
    refuse(`option ${name} needs its allowed values: give values, or a finite min and max`);
  }
  if (!isAllowed(spec, spec.default)) refuse(`the default of option ${name} must be ${describeAllowed(spec)}`);
}

export function checkSchema(schema: Schema): void {
  if (typeof schema?.data !== 'function')
    refuse('make it with defineSchema, and give data as a function of the options');
  for (const [name, fields] of entriesOf('components', schema.components)) {
    if (!/^[A-Z]/.test(name))
      refuse(`component ${quote(name)} must start with a capital; other names are the world's own`);
    checkFields('a component', name, fields, true);
  }
  for (const [name, fields] of entriesOf('events', schema.events)) checkFields('an event', name, fields, false);
  for (const [name, value] of entriesOf('state', schema.state)) {
    checkName('a state entry', name);
    checkStateEntry(name, value);
  }
  for (const [name, spec] of entriesOf('options', schema.options)) checkOption(name, spec);
  checkActions(schema.actions);
  checkAxes(schema.axes);
}
