import { engineOf } from '../../engine/create-simulation.js';
import { Engine } from '../../engine/engine.js';
import { InputError, SystemError } from '../../errors.js';
import { openSave } from '../../files/load-save.js';
import type { Replay } from '../../files/replay.js';
import type { Game } from '../../game.js';
import { takeTicks, ticksOf } from '../../holds.js';
import { Recorder } from '../../play/recorder.js';
import { playHolds } from '../../play/run-loop.js';
import type { TestCase } from '../harness/fault.js';
import { eventLines, valueChanges } from './trace-tick.js';

/** A failing run, played once more. */
export interface Recording {
  readonly replay: Replay;
  readonly changes: string[];
  /** The worlds before and after its last tick, if that tick came to its end. */
  readonly worlds?: readonly [before: Engine, after: Engine];
}

/** Stands in a replay for the hash of a world that never came to be. */
const NO_HASH = '0'.repeat(16);

function stillborn({ name, version = 1 }: Game, { seed, options, inputs }: TestCase, error: string): Recording {
  return {
    replay: { game: name, version, options, seed, inputs, hashes: [{ tick: 0, hash: NO_HASH }], error },
    changes: [],
  };
}

export function record(game: Game, testCase: TestCase): Recording {
  const { seed, options, start, inputs } = testCase;
  let engine: Engine;
  try {
    engine = start ? engineOf(openSave(game, start)) : new Engine(game, options);
    if (!start) engine.reset(seed);
  } catch (error) {
    if (!(error instanceof SystemError || error instanceof InputError)) throw error;
    return stillborn(game, testCase, error.message);
  }
  const recorder = new Recorder(engine);
  const lastTick = engine.tick + ticksOf(inputs);
  let snapshot = engine.snapshot();
  try {
    playHolds(engine, inputs, (input) => {
      if (engine.tick === lastTick - 1) snapshot = engine.snapshot();
      recorder.step(input);
    });
  } catch (error) {
    if (!(error instanceof SystemError)) throw error;
  }
  const before = new Engine(game, engine.options);
  before.restore(snapshot);
  const outcome = engine.outcome === undefined ? [] : [`outcome: ${engine.outcome}`];
  const changes = [...outcome, ...eventLines(engine).flat(), ...valueChanges(before.inspect(), engine.inspect())];
  return { replay: recorder.replay(), changes, worlds: engine.failure ? undefined : [before, engine] };
}

/** Records a run whose last tick does not end, without playing that tick. */
export function recordStall(game: Game, testCase: TestCase, error: string): Recording {
  const { inputs } = testCase;
  if (inputs.length === 0) return stillborn(game, testCase, error);
  const { replay } = record(game, { ...testCase, inputs: takeTicks(inputs, ticksOf(inputs) - 1) });
  return { replay: { ...replay, inputs, error }, changes: [] };
}
