// What the schemas of tasks and results have in common.
import * as v from 'valibot';

export const integer = (min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const SECONDS = v.pipe(v.number(), v.finite(), v.gtValue(0));

export const OPTIONS = v.record(v.string(), v.union([v.number(), v.string(), v.boolean()]));
