// What the schemas of tasks and results have in common.
import * as v from 'valibot';

export const integer = (min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const SECONDS = v.pipe(v.number(), v.finite(), v.gtValue(0));

/** valibot's own `number` refuses NaN. */
export const ANY_NUMBER = v.custom<number>((value) => typeof value === 'number', 'Expected a number');

export const isSingleValue = (value: unknown): boolean =>
  typeof value === 'number' || typeof value === 'string' || typeof value === 'boolean';

/** valibot's own `record` drops some names that a game may use, such as `prototype`. */
export const recordOf = <Value>(isValue: (value: unknown) => boolean): v.GenericSchema<Record<string, Value>> =>
  v.custom(
    (value) =>
      typeof value === 'object' && value !== null && !Array.isArray(value) && Object.values(value).every(isValue),
    'Expected named values of other types',
  );

export const OPTIONS = recordOf<number | string | boolean>(isSingleValue);
