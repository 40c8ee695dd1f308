/** The language leaves the last bits of these functions' results to each engine. */
const INEXACT_MATH =
  'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh';

const ADVICE = {
  chance: 'differs from run to run; use the random that it is given',
  clock: 'reads a clock; count ticks',
  inexact: 'differs between JavaScript engines; use tickproof/math',
} as const;

type Kind = keyof typeof ADVICE;
type Callable = (...parameters: unknown[]) => unknown;

/** By path from `globalThis`, since core may not name these. Those that this engine lacks are passed over. */
const TRAPPED: Readonly<Record<Kind, readonly string[]>> = {
  chance: ['Math.random', 'crypto.getRandomValues', 'crypto.randomUUID'],
  clock: ['Date.now', 'performance.now', 'process.hrtime.bigint', 'process.hrtime', 'process.uptime'],
  inexact: INEXACT_MATH.split(' ').map((name) => `Math.${name}`),
};

/** Test runners stamp each logged line with the time, which is not the doing of the system that logs. */
const EXCUSED = ['log', 'info', 'warn', 'error', 'debug', 'dir', 'table', 'trace'].map((name) => `console.${name}`);

/** A call that a deterministic game cannot make. */
export interface TrappedCall {
  readonly caller: string;
  /** Its stack shows the place of the call. */
  readonly error: Error;
}

/** Notices calls of clocks, chance and engine-dependent math. Every call still goes through. */
export class Traps {
  /** The part of the game that is running now. While there is none, nothing is noticed. */
  caller: string | undefined = undefined;
  /** Bots may use any math, because a replay holds their answers. */
  allowsInexact = false;
  caught: TrappedCall | undefined = undefined;

  /** Patches the globals, and returns the way to put them back. */
  set(): () => void {
    const undo: (() => void)[] = [];
    for (const kind of Object.keys(TRAPPED) as Kind[]) {
      for (const path of TRAPPED[kind]) patch(path, undo, (original) => this.noticing(original, path, kind));
    }
    patch('Date', undo, (original) => this.noticingDates(original));
    for (const path of EXCUSED) patch(path, undo, (original) => this.excusing(original));
    return () => {
      while (undo.length > 0) undo.pop()?.();
    };
  }

  private notice(name: string, kind: Kind): void {
    const { caller } = this;
    if (caller === undefined || this.caught !== undefined || (kind === 'inexact' && this.allowsInexact)) return;
    // Making a stack may run a source-map library, whose own calls must not come back here.
    this.caller = undefined;
    this.caught = { caller, error: new Error(`${caller} called ${name}, which ${ADVICE[kind]}`) };
    this.caller = caller;
  }

  private noticing(original: Callable, name: string, kind: Kind): Callable {
    const traps = this;
    function trap(this: unknown, ...parameters: unknown[]): unknown {
      traps.notice(name, kind);
      return original.apply(this, parameters);
    }
    return Object.assign(trap, original);
  }

  private noticingDates(original: Callable): Callable {
    return new Proxy(original, {
      apply: (target) => {
        this.notice('Date()', 'clock');
        return target();
      },
      construct: (target, parameters, derived) => {
        if (parameters.length === 0) this.notice('new Date()', 'clock');
        return Reflect.construct(target, parameters, derived);
      },
    });
  }

  private excusing(original: Callable): Callable {
    return new Proxy(original, {
      apply: (target, self, parameters) => {
        const { caller } = this;
        this.caller = undefined;
        try {
          return target.apply(self, parameters);
        } finally {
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
