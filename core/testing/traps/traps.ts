import { parseSite, type Source, sourceOf } from '../../files/stack.js';
import { installedProbes } from './probes.js';
import {
  ADVICE,
  type Comparator,
  EXCUSED,
  INTL,
  isConsistent,
  isExactPower,
  isLocalTime,
  type Kind,
  SORTS,
  TIMERS,
  TRAPPED,
} from './trapped-calls.js';

type Callable = (...parameters: unknown[]) => unknown;

/** The caller while a game's modules load. */
export const LOADING = 'a module';

/** Of the sorts, so many are checked thoroughly, and then one in so many. */
const THOROUGH_SORTS = 256;

/** A call that a deterministic game cannot make. */
export interface TrappedCall {
  readonly caller: string;
  /** Its stack shows the place of the call. */
  readonly error: Error;
  readonly source: Source | undefined;
}

/** Hears of a call made while the modules load, and gives the result that it is to have. */
export type LoadListener = (deed: string, kind: Kind, result: unknown, site?: string) => unknown;

/** Notices what would make a run differ between machines, engines or playings. Every call but a timer's goes through. */
export class Traps {
  /** The part of the game that is running now. While there is none, nothing is noticed. */
  caller: string | undefined = undefined;
  /** Bots may use any math, locale and order, because a replay holds their answers. */
  allowsInexact = false;
  caught: TrappedCall | undefined = undefined;
  onLoad: LoadListener | undefined = undefined;
  /** Keeps timers from starting while a failed run is played again. */
  isReplaying = false;
  private sorts = 0;
  private hasBadSort = false;

  /** Patches the globals, and returns the way to put them back. */
  set(): () => void {
    const undo: (() => void)[] = [];
    for (const [kind, paths] of Object.entries(TRAPPED) as [Kind, string[]][]) {
      for (const path of paths)
        patch(path, undo, (original) => this.noticing(original, path.replace(/.*prototype\./, ''), kind));
    }
    for (const path of TIMERS) patch(path, undo, (original) => this.stopping(original, path));
    for (const path of SORTS) patch(path, undo, (original) => this.checkingOrder(original));
    for (const path of INTL) patch(path, undo, (original) => this.noticingIntl(original, path));
    patch(
      'Date.parse',
      undo,
      (original) => (text) =>
        isLocalTime([text]) ? this.notice('called Date.parse', 'locale', original(text)) : original(text),
    );
    patch('Date', undo, (original) => this.noticingDates(original));
    for (const path of EXCUSED) patch(path, undo, (original) => this.excusing(original));
    const stopListening = installedProbes()?.listen({
      onAwait: (site) => this.notice('used await', 'deferred', undefined, site),
      onPower: (site, base, exponent, result) =>
        this.caller === undefined || isExactPower(base, exponent, result)
          ? result
          : this.notice(
              this.caller === LOADING ? 'used **' : `computed ${base} ** ${exponent}`,
              'inexact',
              result,
              site,
            ),
    });
    return () => {
      stopListening?.();
      while (undo.length > 0) undo.pop()?.();
    };
  }

  /** Notes what the caller did, such as `called Math.sin`, and passes its result on. */
  notice<Result>(deed: string, kind: Kind, result: Result, site?: string): Result {
    const { caller } = this;
    if (caller === undefined || this.caught !== undefined) return result;
    if (this.allowsInexact && kind !== 'chance' && kind !== 'clock') return result;
    // Making a stack may run a source-map library, whose own calls must not come back here.
    this.caller = undefined;
    try {
      if (caller === LOADING) return this.onLoad ? (this.onLoad(deed, kind, result, site) as Result) : result;
      const error = new Error(`${caller} ${deed}, which ${ADVICE[kind]}`);
      this.caught = { caller, error, source: site === undefined ? sourceOf(error) : parseSite(site) };
      return result;
    } finally {
      this.caller = caller;
    }
  }

  private get isInRules(): boolean {
    return this.caller !== undefined && this.caller !== LOADING && !this.allowsInexact;
  }

  private noticing(original: Callable, name: string, kind: Kind): Callable {
    const traps = this;
    const deed = `called ${name}`;
    function trap(this: unknown, ...parameters: unknown[]): unknown {
      const result = original.apply(this, parameters);
      if (traps.caller === undefined) return result;
      // A constant such as Math.pow(2, 8) or Math.log2(8) is the same everywhere.
      if (traps.caller === LOADING && kind === 'inexact') {
        const [base, exponent] = parameters as number[];
        if (name === 'Math.pow' ? isExactPower(base, exponent, result as number) : Number.isSafeInteger(result))
          return result;
      }
      return traps.notice(deed, kind, result);
    }
    return Object.assign(trap, original);
  }

  private stopping(original: Callable, name: string): Callable {
    return new Proxy(original, {
      apply: (target, self, parameters) => {
        if (!this.isInRules && !this.isReplaying) return target.apply(self, parameters);
        // What stands in for a timer or a promise, so that the line which made it can run to its end.
        const idle: object = new Proxy({}, { get: (_, key) => (typeof key === 'symbol' ? () => 0 : () => idle) });
        return this.notice(`called ${name}`, 'deferred', idle);
      },
    });
  }

  private checkingOrder(original: Callable): Callable {
    const traps = this;
    return function sort(this: unknown, compare?: unknown): unknown {
      const sorted = original.call(this, compare) as unknown[];
      if (typeof compare !== 'function' || traps.caller === undefined || traps.allowsInexact) return sorted;
      const isThorough = traps.hasBadSort || ++traps.sorts <= THOROUGH_SORTS || traps.sorts % THOROUGH_SORTS === 0;
      if (isConsistent(sorted, compare as Comparator, isThorough)) return sorted;
      traps.hasBadSort = true;
      return traps.notice('called sort with a comparator that contradicts itself', 'order', sorted);
    };
  }

  /** A collator or format that is made while the module loads goes on being watched. */
  private noticingIntl(original: Callable, name: string): Callable {
    const make = (parameters: unknown[]): object => {
      const made: object = Reflect.construct(original, parameters);
      if (this.caller !== LOADING) return this.notice(`called ${name}`, 'locale', made);
      const get = (_: object, key: PropertyKey): unknown => {
        const member = Reflect.get(made, key);
        return typeof member === 'function' ? this.noticing(member.bind(made), name, 'locale') : member;
      };
      return new Proxy(made, { get });
    };
    return new Proxy(original, { apply: (_, __, given) => make(given), construct: (_, given) => make(given) });
  }

  private noticingDates(original: Callable): Callable {
    return new Proxy(original, {
      apply: (target) => this.notice('called Date()', 'clock', target()),
      construct: (target, parameters, derived) => {
        const date = Reflect.construct(target, parameters, derived);
        if (parameters.length === 0) return this.notice('called new Date()', 'clock', date);
        return isLocalTime(parameters) ? this.notice('called new Date with a local time', 'locale', date) : date;
      },
    });
  }

  private excusing(original: Callable): Callable {
    return new Proxy(original, {
      apply: (target, self, parameters) => {
        const { caller, isReplaying } = this;
        this.caller = undefined;
        this.isReplaying = false;
        try {
          return target.apply(self, parameters);
        } finally {
          this.isReplaying = isReplaying;
          this.caller = caller;
        }
      },
    });
  }
}

function patch(path: string, undo: (() => void)[], replace: (original: Callable) => Callable): void {
  const names = path.split('.');
  const name = names.pop() as string;
  type Owner = Record<string, unknown> | undefined;
  const owner = names.reduce<Owner>((outer, inner) => outer?.[inner] as Owner, globalThis);
  const original = owner?.[name];
  if (owner === undefined || typeof original !== 'function') return;
  const own = Object.getOwnPropertyDescriptor(owner, name);
  const value = replace(original as Callable);
  // Where the globals are frozen this does nothing, and the audit's comparisons are all that is left.
  if (!Reflect.defineProperty(owner, name, { value, configurable: true, writable: true })) return;
  undo.push(() => (own ? Reflect.defineProperty(owner, name, own) : Reflect.deleteProperty(owner, name)));
}
