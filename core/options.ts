import { checkNames, InputError, quote, unknownName } from './errors.js';
import { LIMITS } from './limits.js';

export type OptionValue = number | string | boolean;

/** An option's default and allowed values, from which flags, forms and test generators derive. */
export type OptionSpec = { readonly description?: string } & (
  | { readonly default: number | string; readonly values: readonly (number | string)[] }
  | {
      readonly default: number;
      readonly min: number;
      readonly max: number;
      /** Allows numbers that are not whole. */
      readonly fractional?: boolean;
    }
  | { readonly default: boolean }
  | {
      readonly default: string;
      /** Valid values for property tests to try besides the default. */
      readonly examples?: readonly string[];
      /** Asks forms for a text area. */
      readonly multiline?: boolean;
    }
);

export type OptionSpecs = Readonly<Record<string, OptionSpec>>;

type ValueOf<Spec> = Spec extends { readonly values: readonly (infer Value)[] }
  ? Value
  : Spec extends { readonly default: number }
    ? number
    : Spec extends { readonly default: boolean }
      ? boolean
      : string;

export type OptionValues<Specs extends OptionSpecs> = { readonly [Name in keyof Specs]: ValueOf<Specs[Name]> };

/** What an option accepts, in words: "a whole number from 1 to 99". */
export function describeAllowed(spec: OptionSpec): string {
  if ('values' in spec) return `one of ${spec.values.join(', ')}`;
  if ('min' in spec) return `a ${spec.fractional ? '' : 'whole '}number from ${spec.min} to ${spec.max}`;
  return typeof spec.default === 'boolean' ? 'true or false' : 'text';
}

export function isAllowed(spec: OptionSpec, value: unknown): value is OptionValue {
  if ('values' in spec) return spec.values.some((allowed) => allowed === value);
  if ('min' in spec) {
    const inRange = typeof value === 'number' && value >= spec.min && value <= spec.max;
    return inRange && (spec.fractional === true || Number.isInteger(value));
  }
  return typeof value === typeof spec.default;
}

function specOf(specs: OptionSpecs, name: string): OptionSpec {
  if (!Object.hasOwn(specs, name)) throw new InputError(unknownName('option', name, Object.keys(specs)));
  return specs[name];
}

function checked(name: string, spec: OptionSpec, value: unknown): OptionValue {
  if (!isAllowed(spec, value)) {
    throw new InputError(`option ${name} must be ${describeAllowed(spec)}, not ${quote(value)}`);
  }
  if (typeof value === 'string' && value.length > LIMITS.optionLength) {
    throw new InputError(`has ${value.length} characters; the limit is ${LIMITS.optionLength}`, { source: name });
  }
  // JSON would turn -0 into 0 on the way into a file.
  return value === 0 ? 0 : value;
}

/** Every declared option, checked, with defaults filled in. */
export function resolveOptions(
  specs: OptionSpecs,
  given: Readonly<Record<string, unknown>> = {},
): Readonly<Record<string, OptionValue>> {
  checkNames('option', given, Object.keys(specs));
  const entries = Object.entries(specs).map(([name, spec]): [string, OptionValue] => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    return [name, checked(name, spec, value === undefined ? spec.default : value)];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** An option's value from the text that a person typed in a flag, form or URL. */
export function parseOption(specs: OptionSpecs, name: string, text: string): OptionValue {
  const spec = specOf(specs, name);
  const word = text.trim().toLowerCase();
  const find = (values: readonly OptionValue[]): OptionValue | undefined =>
    values.find((value) => value === text) ?? values.find((value) => String(value).toLowerCase() === word);
  if ('values' in spec) return checked(name, spec, find(spec.values) ?? text);
  if ('min' in spec)
    return checked(name, spec, /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(word) ? Number(word) : text);
  return checked(name, spec, typeof spec.default === 'boolean' ? (find([true, false]) ?? text) : text);
}

/** Those of a run's options that are not at their defaults. */
export function changedOptions(
  specs: OptionSpecs,
  options: Readonly<Record<string, OptionValue>>,
): Record<string, OptionValue> {
  return Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== specs[name].default));
}
