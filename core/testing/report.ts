import { createSimulation, engineOf } from '../engine/create-simulation.js';
import { formatValue, InputError, SystemError } from '../errors.js';
import { placeOf, worldDifferences } from '../files/differences.js';
import { openSave } from '../files/load-save.js';
import type { Replay } from '../files/replay.js';
import type { Game } from '../game.js';
import { ticksOf } from '../holds.js';
import { changedOptions } from '../options.js';
import { Recorder } from '../play/recorder.js';
import { playHolds } from '../play/run-loop.js';
import type { Seed } from '../random.js';
import type { Counterexample, TestCase } from './harness/fault.js';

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
  /** For `no errors` and `determinism`, the system at fault, or `setup`, `data`, `outcome`, `view`, a bot and so on. */
  readonly system?: string;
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
  readonly runs: number;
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

export function failureOf(game: Game, { fault, testCase }: Counterexample, foundAtTick: number): Failure {
  const { property, message, tick, system, cause } = fault;
  return {
    property,
    message,
    tick,
    ...(system !== undefined && { system }),
    ...(cause !== undefined && { cause }),
    foundAtTick,
    options: changedOptions(game.schema.options, testCase.options),
    ...record(game, testCase),
  };
}

/** Stands in a replay for the hash of a world that never came to be. */
const NO_HASH = '0'.repeat(16);

function record(game: Game, { seed, options, start, inputs }: TestCase): { replay: Replay; changes: string[] } {
  let simulation: ReturnType<typeof createSimulation>;
  try {
    simulation = start ? openSave(game, start) : createSimulation(game, { seed, options } as { seed: Seed });
  } catch (error) {
    if (!(error instanceof SystemError || error instanceof InputError)) throw error;
    const header = { game: game.name, version: game.version ?? 1, options, seed };
    return { replay: { ...header, inputs, hashes: [{ tick: 0, hash: NO_HASH }], error: error.message }, changes: [] };
  }
  const engine = engineOf(simulation);
  const recorder = new Recorder(engine);
  const lastTick = engine.tick + ticksOf(inputs);
  let before = engine.inspect();
  try {
    playHolds(engine, inputs, (input) => {
      if (engine.tick === lastTick - 1) before = engine.inspect();
      recorder.step(input);
    });
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
  }
  const values = [...worldDifferences(before, engine.inspect())].map((difference) => {
    const { entity, field, first, second } = difference;
    if (field !== 'exists') return `${placeOf(difference)}: ${first} -> ${second}`;
    return `entity ${entity} ${first === 'no' ? second.replace('yes', 'spawned') : first.replace('yes', 'despawned')}`;
  });
  const events = Object.entries(engine.world.events).flatMap(([name, list]) =>
    list.map((event) =>
      ['event', name, ...Object.entries(event).map(([field, value]) => `${field}=${formatValue(value)}`)].join(' '),
    ),
  );
  const outcome = engine.outcome === undefined ? [] : [`outcome: ${engine.outcome}`];
  return { replay: recorder.replay(), changes: [...outcome, ...events, ...values] };
}
