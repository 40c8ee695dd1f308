import { InputError } from 'tickproof';
import * as v from 'valibot';
import { describeError } from '../output.js';

/** An error as data, since its class and its stack do not survive the way from a thread. */
export const TASK_ERROR = v.object({ message: v.string(), isInput: v.boolean() });

export type Outcome<Result> = { readonly result: Result } | { readonly error: v.InferOutput<typeof TASK_ERROR> };

export async function outcomeOf<Result>(work: () => Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    const isInput = error instanceof InputError;
    return { error: { message: isInput ? error.message : describeError(error), isInput } };
  }
}

export function unwrap<Result>(outcome: Outcome<Result>): Result {
  if ('result' in outcome) return outcome.result;
  const { message, isInput } = outcome.error;
  throw isInput ? new InputError(message) : new Error(message);
}
