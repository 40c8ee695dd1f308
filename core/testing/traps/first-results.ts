import type { Kind } from './trapped-calls.js';

type Result =
  { getTime?(): number; setTime?(time: unknown): void; slice?(): unknown; set?(values: unknown): void } | undefined;

const copyOf = (result: unknown): unknown => (result as Result)?.getTime?.() ?? (result as Result)?.slice?.() ?? result;

/** Makes a call's result what it was the first time. A date or a typed array is changed in place. */
function repeat(first: unknown, result: unknown): unknown {
  const { setTime, set } = (result as Result) ?? {};
  (setTime ?? set)?.call(result, first);
  return (setTime ?? set) ? result : copyOf(first);
}

/** What chance and clocks gave as modules loaded. They would give something else the next time, and get another call blamed. */
export class FirstResults {
  private readonly results = new Map<unknown, unknown>();

  /** The result that the call with this key had the first time, which may be now. */
  settle(key: unknown, kind: Kind, result: unknown): unknown {
    if (kind !== 'chance' && kind !== 'clock') return result;
    if (this.results.has(key)) return repeat(this.results.get(key), result);
    this.results.set(key, copyOf(result));
    return result;
  }
}
