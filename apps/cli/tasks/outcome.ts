import { InputError } from 'tickproof';
import * as v from 'valibot';
import { describeError } from '../output.js';

/** An error as data, since its class and its stack do not survive the way from a thread. */
export const TASK_ERROR = v.object({
  message: v.string(),
  /** Only bad input has one. */
  place: v.optional(
    v.object({ source: v.optional(v.string()), line: v.optional(v.number()), column: v.optional(v.number()) }),
  ),
});

export type Outcome<Result> = { readonly result: Result } | { readonly error: v.InferOutput<typeof TASK_ERROR> };

export async function outcomeOf<Result>(work: () => Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof InputError) return { error: { message: error.reason, place: error.place } };
    return { error: { message: describeError(error) } };
  }
}

export function unwrap<Result>(outcome: Outcome<Result>): Result {
  if ('result' in outcome) return outcome.result;
  const { message, place } = outcome.error;
  throw place ? new InputError(message, place) : new Error(message);
}
