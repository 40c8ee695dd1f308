import type { Save } from '../../files/save.js';
import type { Source } from '../../files/stack.js';
import { type Hold, takeTicks } from '../../holds.js';
import type { OptionValue } from '../../options.js';
import type { Seed } from '../../random.js';

export const NO_ERRORS = 'no errors';
export const DETERMINISM = 'determinism';
export const SOMETHING_PLAYED = 'something is played';

export type OptionSet = Readonly<Record<string, OptionValue>>;

/** All that fixes a run: a replay without its hashes. */
export interface TestCase {
  readonly seed: Seed;
  readonly options: OptionSet;
  readonly start?: Save;
  readonly inputs: readonly Hold[];
}

/** A call of the game's code that did not end. */
export interface Stall {
  readonly caller: string;
  readonly reason: string;
  /** The loop that was stopped. Without one, the call killed its thread, and cannot be made again. */
  readonly site: string | undefined;
  /** How often loops had gone round in the call. */
  readonly turns?: number;
}

/** The ways in which the audit plays a run again. */
export type RerunKind = 'twin' | 'rewind' | 'reload' | 'watched' | 'nudged';

export type FaultDetails = Partial<Pick<Fault, 'system' | 'cause' | 'rerun' | 'source' | 'stall'>>;

/** A broken property. It is thrown from wherever it is seen, and is no `Error`, since shrinking throws thousands. */
export class Fault {
  /** The system at fault, or `setup`, `data`, `outcome`, `view`, `explore`, a bot or a property. */
  readonly system: string | undefined;
  readonly cause: unknown;
  /** Set if it takes this rerun of the audit to see the fault again. */
  readonly rerun: RerunKind | undefined;
  /** Its place, where the stack of its cause does not give it. */
  readonly source: Source | undefined;
  /** Set if a call did not end. Playing its run again would take as long. */
  readonly stall: Stall | undefined;

  constructor(
    readonly property: string,
    readonly message: string,
    readonly tick: number,
    { system, cause, rerun, source, stall }: FaultDetails = {},
  ) {
    this.system = system;
    this.cause = cause;
    this.rerun = rerun;
    this.source = source;
    this.stall = stall;
  }

  /** Whether this is the earlier fault over again. It may name a system where that one could not. */
  repeats(earlier: Fault): boolean {
    if ((this.stall === undefined) !== (earlier.stall === undefined)) return false;
    return this.property === earlier.property && (earlier.system === undefined || this.system === earlier.system);
  }
}

/** A fault and the run that shows it. */
export interface Counterexample {
  readonly fault: Fault;
  readonly testCase: TestCase;
}

/** The fault that some work throws, if any. */
export function faultOf(work: () => void): Fault | undefined {
  try {
    work();
    return undefined;
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}

/** A counterexample whose inputs end at the fault's tick. */
export function counterexampleOf(fault: Fault, testCase: TestCase): Counterexample {
  const inputs = takeTicks(testCase.inputs, fault.tick - (testCase.start?.tick ?? 0));
  return { fault, testCase: { ...testCase, inputs } };
}
