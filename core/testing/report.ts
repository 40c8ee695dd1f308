import type { Replay } from '../files/replay.js';
import { type Source, sourceOf } from '../files/stack.js';
import { changedOptions } from '../options.js';
import type { Seed } from '../random.js';
import { blame, type Claim, type ReadValue } from './explain/blame.js';
import { record, recordStall } from './explain/record.js';
import { type SystemChanges, traceTick } from './explain/trace-tick.js';
import type { Counterexample } from './harness/fault.js';
import type { Settings } from './harness/settings.js';
import type { Warning } from './harness/warnings.js';
import type { Proof } from './solve/exhaustive-pass.js';

/** A property that does not hold. */
export interface Failure {
  readonly property: string;
  readonly message: string;
  /** The tick that broke it, which is the replay's last. Undefined if no run is to blame. */
  readonly tick?: number;
  /** The smallest failing run that was found. Undefined if no run is to blame. */
  readonly replay?: Replay;
  /** Those of the replay's options that are not at their defaults. */
  readonly options?: Replay['options'];
  /**
   * The system at fault, or `setup`, `data`, `outcome`, `view`, a bot and so on. For an `always` or `steps`, the system
   * after which it stayed false.
   */
  readonly system?: string;
  /** The throw, the banned call, the endless loop, or the last write to a value that the property read. */
  readonly source?: Source;
  /** What the property read: first the values that changed, and of those first the last read. */
  readonly values?: readonly ReadValue[];
  /** What each system changed in the last tick. */
  readonly trace?: readonly SystemChanges[];
  /** What was thrown, if anything was. */
  readonly cause?: unknown;
  /** The tick at which the run failed before it was shrunk. */
  readonly foundAtTick?: number;
  /** What happened in the last tick, a line for each value and event. */
  readonly changes?: readonly string[];
}

/** What a check played and found. */
export interface Report {
  readonly game: string;
  /** The check's own seed. A failing run's is in its replay. */
  readonly seed: Seed;
  /** Undefined if the check passed. */
  readonly failure: Failure | undefined;
  /** What is suspect, but was allowed. */
  readonly warnings: readonly Warning[];
  /** Set if the exhaustive pass visited every state, and none broke a property. */
  readonly proof?: Proof;
  /** The lines with a branch of the rules that no run took. Undefined without the command or the vitest plugin. */
  readonly unreached?: readonly Source[];
  readonly runs: number;
  /** How many seeds `setup` was played under, counting those that went no further than tick 0. */
  readonly seeds: number;
  /** How many ticks were played against the properties. */
  readonly ticks: number;
  /** The highest tick that a run reached. */
  readonly longestRun: number;
  /** How many ticks went through the determinism audit. */
  readonly auditedTicks: number;
  /** How many situations the search told apart. */
  readonly situations: number;
  /** How many sets of options were played. */
  readonly optionSets: number;
  /** The distinct messages with which the game refused drawn options. */
  readonly refusals: readonly string[];
  /** The names of the `always` and `steps` that were tried. */
  readonly properties: readonly string[];
  /** How many runs reached each `sometimes`. */
  readonly sometimes: Readonly<Record<string, number>>;
  /** How many runs ended in each outcome. */
  readonly outcomes: Readonly<Record<string, number>>;
}

export function failureOf(settings: Settings, { fault, testCase }: Counterexample, foundAtTick: number): Failure {
  const { game } = settings;
  const { property, message, tick, cause, stall } = fault;
  const isCut = stall !== undefined && fault.rerun === undefined;
  const { replay, changes, worlds } = isCut
    ? recordStall(game, testCase, `${game.name}, tick ${tick}, system ${stall.caller}: ${stall.reason}`)
    : record(game, testCase);
  const claim = claimOf(settings, property);
  const blamed = claim && worlds && blame(game, testCase, claim, ...worlds);
  // A property that throws, or answers neither true nor false, is itself at fault.
  const culprit = message.startsWith('it is false') ? blamed : undefined;
  const system = fault.system ?? culprit?.system;
  const source = fault.source ?? sourceOf(cause) ?? culprit?.source;
  return {
    property,
    message,
    tick,
    ...(system !== undefined && { system }),
    ...(source !== undefined && { source }),
    ...(cause !== undefined && { cause }),
    foundAtTick,
    options: changedOptions(game.schema.options, testCase.options),
    replay,
    changes,
    values: blamed?.values ?? [],
    trace: blamed?.trace ?? (isCut ? [] : traceTick(game, testCase, tick)),
  };
}

function claimOf({ properties }: Settings, property: string): Claim | undefined {
  const [always, steps] = [properties.always, properties.steps].map((all) => all.find(({ name }) => name === property));
  return always ? (_, after) => always.test(after, after) : steps?.test;
}
