import { InputError, quote } from './errors.js';
import { FIELD_TYPES, type FieldType } from './field-types.js';
import { LIMITS } from './limits.js';
import { describeAllowed, isAllowed, type OptionSpec, type OptionSpecs, type OptionValues } from './options.js';

/** A component or an event: its fields and their types. */
export type Fields = Readonly<Record<string, FieldType>>;

type FieldsByName = Readonly<Record<string, Fields>>;
type Nothing = Record<never, never>;

/** All that types a world. `Schema` without arguments stands for any schema. */
export interface Schema<
  Components extends FieldsByName = FieldsByName,
  State extends string = string,
  Action extends string = string,
  Options extends OptionSpecs = OptionSpecs,
  Data = unknown,
  Events extends FieldsByName = FieldsByName,
> {
  readonly components: Components;
  readonly state: { readonly [Name in State]: number };
  readonly actions: readonly Action[];
  readonly options: Options;
  data(options: OptionValues<Options>): Data;
  readonly events: Events;
}

/** Describes a world's components, state, actions, options, static data and events. Each part is optional. */
export function defineSchema<
  const Components extends FieldsByName = Nothing,
  State extends string = never,
  const Action extends string = never,
  const Options extends OptionSpecs = Nothing,
  Data = unknown,
  const Events extends FieldsByName = Nothing,
>(parts: {
  readonly components?: Components;
  readonly state?: { readonly [Name in State]: number };
  readonly actions?: readonly Action[];
  readonly options?: Options;
  readonly data?: (options: OptionValues<Options>) => Data;
  readonly events?: Events;
}): Schema<Components, State, Action, Options, Data, Events> {
  const {
    components = {},
    state = {},
    actions = [],
    options = {},
    data = () => undefined,
    events = {},
    ...rest
  } = parts;
  for (const key of Object.keys(rest)) {
    refuse(`unknown part ${quote(key)}; use components, state, actions, options, data or events`);
  }
  const schema = { components, state, actions, options, data, events };
  checkSchema(schema as Schema);
  return schema as Schema<Components, State, Action, Options, Data, Events>;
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

function checkFields(noun: string, owner: string, fields: Fields): void {
  checkName(noun, owner);
  for (const [field, type] of entriesOf(owner, fields)) {
    checkName(`a field of ${owner}`, field);
    if (!Object.hasOwn(FIELD_TYPES, type)) {
      refuse(
        `${owner}.${field} has the unknown type ${quote(type)}; use one of ${Object.keys(FIELD_TYPES).join(', ')}`,
      );
    }
  }
}

function checkActions(actions: readonly string[]): void {
  if (!Array.isArray(actions)) refuse(`actions must be a list of names, not ${quote(actions)}`);
  if (actions.length > LIMITS.actions) refuse(`${actions.length} actions are too many; the limit is ${LIMITS.actions}`);
  const seen = new Set<string>();
  for (const action of actions) {
    checkName('an action', action);
    if (seen.has(action.toLowerCase())) refuse(`action ${action} is declared twice; scripts ignore letter case`);
    seen.add(action.toLowerCase());
  }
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
    checkFields('a component', name, fields);
  }
  for (const [name, fields] of entriesOf('events', schema.events)) checkFields('an event', name, fields);
  for (const [name, value] of entriesOf('state', schema.state)) {
    checkName('a state entry', name);
    if (typeof value !== 'number') refuse(`state.${name} must be a number, not ${quote(value)}`);
  }
  for (const [name, spec] of entriesOf('options', schema.options)) checkOption(name, spec);
  checkActions(schema.actions);
}
