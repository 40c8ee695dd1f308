// What clients and workers send each other. Anyone who can reach the server can write there, so all of it is checked.
import { InputError } from 'tickproof';
import * as v from 'valibot';
import { messageOf } from '../../../core/internal.js';
import { KINDS, type KindName } from '../tasks/kinds.js';
import { TASK_ERROR } from '../tasks/outcome.js';

const ID = v.pipe(v.string(), v.regex(/^[\w-]{1,80}$/));

/** The data of a BullMQ job. Its task stays text until it reaches the process that runs it. */
export const JOB = v.object({
  client: ID,
  id: ID,
  kind: v.picklist(Object.keys(KINDS) as KindName[]),
  task: v.string(),
  /** Whether the client wants to hear of its progress. */
  isWatched: v.boolean(),
});

export type JobData = v.InferOutput<typeof JOB>;

export const REPLY = v.union([
  v.object({ id: ID, result: v.nonOptional(v.unknown()) }),
  v.object({ id: ID, error: TASK_ERROR }),
  v.object({ id: ID, progress: v.array(v.pipe(v.number(), v.finite())) }),
  /** The task took its process with it, for this reason. */
  v.object({ id: ID, crash: v.string() }),
]);

export type Reply = v.InferOutput<typeof REPLY>;

/** What a client can ask of a job that has begun: to stop, or to end soon with what it has. */
export type Order = 'stop' | 'finish';

/** JSON lacks NaN, the infinities and -0, so they travel as text after this mark. Text that starts with it gets another. */
const MARK = '\0';

function marked(_key: string, value: unknown): unknown {
  if (typeof value === 'string') return value.startsWith(MARK) ? MARK + value : value;
  if (Object.is(value, -0)) return `${MARK}-0`;
  return typeof value === 'number' && !Number.isFinite(value) ? MARK + value : value;
}

function unmarked(_key: string, value: unknown): unknown {
  if (typeof value !== 'string' || !value.startsWith(MARK)) return value;
  return value[1] === MARK ? value.slice(1) : Number(value.slice(1));
}

export const encode = (value: unknown): string => JSON.stringify(value, marked);

/** `what` names the value in the error, as in "a task from the queue". */
export function decode<Value>(schema: v.GenericSchema<unknown, Value>, text: string, what: string): Value {
  let value: unknown;
  try {
    value = JSON.parse(text, text.includes('\\u0000') ? unmarked : undefined);
  } catch (error) {
    throw new InputError(`${what} is not valid: ${messageOf(error)}`);
  }
  return validate(schema, value, what);
}

export function validate<Value>(schema: v.GenericSchema<unknown, Value>, value: unknown, what: string): Value {
  const { output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (issues === undefined) return output;
  const place = v.getDotPath(issues[0]);
  throw new InputError(`${what} is not valid${place ? ` at ${place}` : ''}: ${issues[0].message.slice(0, 200)}`);
}
