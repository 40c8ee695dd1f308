import { BranchCounts } from './branch-counts.js';
import { ConditionLog } from './condition-log.js';

/** What core may not read for itself. */
export interface Machine {
  /** In milliseconds. */
  now(): number;
  heapBytes(): number;
}

/** Who hears the probes. A site is a place in the source, such as `/game/rules.ts:12`. */
export interface ProbeListeners {
  /** Loops have gone round `turnsLeft` times, the last of them here. It sets the count again. */
  onTurns?: (site: string) => void;
  onEnterLoop?: (site: string) => void;
  onAwait?: (site: string) => void;
  onPower?: (site: string, base: number, exponent: number, result: number) => number;
  /** A value was stored that a field might not hold as it is. */
  onOddWrite?: (site: string, object: object, key: unknown, value: unknown) => void;
}

type Table = Record<PropertyKey, unknown>;

/** What instrumented code calls. Most of these run in the hottest loops, so they are small enough to be inlined. */
export class Probes {
  turnsLeft = 0;
  readonly branches = new BranchCounts();
  readonly conditions = new ConditionLog();
  /** Where a branch adds 1 when it is taken. */
  counts: Float64Array = this.branches.byReaders;
  /** Where conditions report, if anyone reads them. */
  reading: ConditionLog | undefined = undefined;
  readonly listeners: ProbeListeners = {
    onTurns: undefined,
    onEnterLoop: undefined,
    onAwait: undefined,
    onPower: undefined,
    onOddWrite: undefined,
  };
  /** The parts of the field that is being written. */
  object: unknown = undefined;
  key: unknown = undefined;

  /** Set by the vitest plugin: what it knows of a game's modules, as a `Host`. */
  hostFor: ((game: unknown) => object) | undefined = undefined;

  constructor(readonly machine: Machine) {}

  /** Adds listeners, and returns the way to put back those that were there. */
  listen(listeners: ProbeListeners): () => void {
    const earlier = { ...this.listeners };
    Object.assign(this.listeners, listeners);
    return () => void Object.assign(this.listeners, earlier);
  }

  registerBranches(table: string, count: number): number {
    const areOfRules = this.counts === this.branches.byRules;
    const first = this.branches.register(table, count);
    this.countFor(areOfRules);
    return first;
  }

  /** Says whether the code that runs from now on is the rules. */
  countFor(areOfRules: boolean): void {
    this.conditions.isInRules = areOfRules;
    this.counts = areOfRules ? this.branches.byRules : this.branches.byReaders;
  }

  enterLoop(site: string): void {
    this.listeners.onEnterLoop?.(site);
  }

  loop(site: string): void {
    if (--this.turnsLeft < 0) this.endTurns(site);
  }

  await<Value>(site: string, value: Value): Value {
    this.listeners.onAwait?.(site);
    return value;
  }

  power(site: string, base: number, exponent: number): number {
    // biome-ignore lint/plugin: this is the game's own operator.
    const result = base ** exponent;
    return this.listeners.onPower?.(site, base, exponent, result) ?? result;
  }

  hold(object: unknown, key: unknown): unknown {
    this.object = object;
    this.key = key;
    return object;
  }

  /** `step` is what a postfix operator added to the value. */
  wrote(site: string, object: Table, key: unknown, value: number, step = 0): unknown {
    const isOdd =
      typeof value === 'number'
        ? object instanceof Uint8Array
          ? !(value + step > -1 && value + step < 256)
          : !(value + step > -2_147_483_649 && value + step < 2_147_483_648)
        : value === undefined && ArrayBuffer.isView(object);
    if (isOdd) this.listeners.onOddWrite?.(site, object, key, step === 0 ? value : value + step);
    return value;
  }

  private endTurns(site: string): void {
    this.turnsLeft = 1_000_000;
    this.listeners.onTurns?.(site);
  }
}

/** The probes, if the command or the vitest plugin has installed them. */
export const installedProbes = (): Probes | undefined => (globalThis as { __tickproof?: Probes }).__tickproof;
