import * as v from 'valibot';
import { LIMITS } from '../../../core/internal.js';
import { integer, isSingleValue, OPTIONS, recordOf, SECONDS } from '../tasks/fields.js';
import type { Row } from './rows.js';

export const LARGEST_CHUNK = 2000;

export const BATCH_TASK = v.object({
  /** The game's own name. */
  game: v.string(),
  options: OPTIONS,
  bots: v.optional(v.pipe(v.array(v.string()), v.readonly())),
  ticks: v.optional(integer(0, LIMITS.ticks)),
  timeoutSeconds: SECONDS,
  first: integer(Number.MIN_SAFE_INTEGER),
  count: integer(0, LARGEST_CHUNK),
});

/** Consecutive seeds to play. */
export type BatchTask = v.InferOutput<typeof BATCH_TASK>;

const RUN = { game: v.string(), seed: integer(Number.MIN_SAFE_INTEGER), tick: integer(0) };

const isList = (value: unknown): boolean => Array.isArray(value) && value.every(isSingleValue);
const GRID = v.strictObject({ width: integer(0), height: integer(0), cells: v.custom(isList) });
const isStateValue = (value: unknown): boolean => isSingleValue(value) || isList(value) || v.is(GRID, value);

const ROW = v.union([
  v.object({ ...RUN, outcome: v.nullable(v.string()), hash: v.string(), state: recordOf(isStateValue) }),
  v.object({ ...RUN, outcome: v.null(), hash: v.null(), state: v.null(), error: v.string() }),
]);

export interface Chunk {
  readonly rows: readonly Row[];
  readonly milliseconds: number;
}

export const CHUNK = v.object({ rows: v.array(ROW), milliseconds: v.pipe(v.number(), v.minValue(0)) });
