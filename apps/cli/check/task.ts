import * as v from 'valibot';
import { LIMITS } from '../../../core/internal.js';
import { integer, OPTIONS, recordOf, SECONDS } from '../tasks/fields.js';

const listOf = <Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, readonly Item[]> => v.array(item);

const TEXTS = listOf(v.string());
const SEED = v.union([v.number(), v.string()]);
const COUNT = integer(0);
const COUNTS = recordOf<number>((value) => v.is(COUNT, value));
const SOURCE = { file: v.string(), line: COUNT };

export const TEST_CASE = v.object({
  seed: SEED,
  options: OPTIONS,
  inputs: listOf(v.object({ ticks: integer(0, LIMITS.ticks), actions: listOf(TEXTS) })),
});

export const CHECK_TASK = v.object({
  seed: SEED,
  runs: v.optional(integer(1)),
  seconds: v.optional(SECONDS),
  budgetShare: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1))),
  isSequel: v.optional(v.boolean()),
  corpus: listOf(TEST_CASE),
  ticks: v.optional(integer(0, LIMITS.ticks)),
  options: v.optional(OPTIONS),
  bots: v.optional(TEXTS),
  required: v.optional(TEXTS),
  isStrict: v.optional(v.boolean()),
  timeoutSeconds: SECONDS,
  death: v.optional(v.object({ call: COUNT, reason: v.string() })),
});

/** One search of a check that is made of several. */
export type CheckTask = v.InferOutput<typeof CHECK_TASK>;

/** What a task's progress holds after the count of calls and whether they are watched. */
export const [RUNS, TICKS, IS_SHRINKING] = [2, 3, 4];

const FAILURE = v.object({
  property: v.string(),
  message: v.string(),
  tick: v.optional(COUNT),
  /** A file's text. */
  replay: v.optional(v.string()),
  options: v.optional(OPTIONS),
  system: v.optional(v.string()),
  source: v.optional(v.object(SOURCE)),
  values: v.optional(listOf(v.object({ place: v.string(), before: v.optional(v.string()), after: v.string() }))),
  trace: v.optional(listOf(v.object({ system: v.string(), changes: TEXTS }))),
  foundAtTick: v.optional(COUNT),
  changes: v.optional(TEXTS),
});

const WARNING = v.object({
  kind: v.picklist(['not a number', 'event order', 'overflow', 'little played', 'not compared']),
  message: v.string(),
});

const REPORT = v.object({
  game: v.string(),
  seed: SEED,
  failure: v.optional(FAILURE),
  warnings: listOf(WARNING),
  proof: v.optional(v.object({ seed: SEED, options: OPTIONS, states: COUNT, isOfLegalMoves: v.boolean() })),
  seeds: COUNT,
  runs: COUNT,
  ticks: COUNT,
  longestRun: COUNT,
  auditedTicks: COUNT,
  situations: COUNT,
  optionSets: COUNT,
  refusals: TEXTS,
  properties: TEXTS,
  sometimes: COUNTS,
  outcomes: COUNTS,
});

const BRANCH = v.object({
  ...SOURCE,
  owner: COUNT,
  lines: v.optional(listOf(COUNT)),
  uses: v.optional(listOf(COUNT)),
  byRules: COUNT,
  byReaders: COUNT,
});

const COVERAGE = v.pipe(
  listOf(BRANCH),
  v.check(
    (all) => all.every(({ owner, uses = [] }) => [owner, ...uses].every((index) => index < all.length)),
    'a branch names one that is not there',
  ),
);

export const PACKED_PART = v.object({
  report: REPORT,
  corpus: listOf(TEST_CASE),
  coverage: COVERAGE,
  required: TEXTS,
  warningSubjects: TEXTS,
});

/** A `CheckPart` as plain data, with its files named from the game's folder. */
export type PackedPart = v.InferOutput<typeof PACKED_PART>;
