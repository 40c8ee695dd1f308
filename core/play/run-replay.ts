import { createSimulation } from '../engine/create-simulation.js';
import { SystemError } from '../errors.js';
import { requireGame, versionWarning, within } from '../files/envelope.js';
import { openSave } from '../files/load-save.js';
import type { Replay } from '../files/replay.js';
import { checkHolds } from '../files/script.js';
import type { Game } from '../game.js';
import { HoldReader, ticksOf } from '../holds.js';
import type { Schema } from '../schema.js';
import type { Simulation, SimulationSettings } from '../simulation.js';
import type { Controller } from './controllers.js';
import { playHolds } from './run-loop.js';

/** What came of playing a replay against its hashes. */
export interface Verification<S extends Schema = Schema> {
  /** The simulation after the replay's inputs. */
  readonly simulation: Simulation<S>;
  /** Set if the run left the recording. The first difference lies from `fromTick` to `toTick`, both included. */
  readonly divergence: { readonly fromTick: number; readonly toTick: number; readonly message: string } | undefined;
  /** Set if a system threw, whether or not it did so in the recording. */
  readonly error: SystemError | undefined;
  /** Set if the replay was made under another version of the rules. */
  readonly warning: string | undefined;
}

/** A simulation at a replay's first tick. */
export function startReplay<S extends Schema>(game: Game<S>, replay: Replay): Simulation<S> {
  requireGame(replay, game, 'replay');
  return within('replay', () => {
    const settings = { seed: replay.seed, options: replay.options } as SimulationSettings<S>;
    const simulation = replay.start ? openSave(game, replay.start) : createSimulation(game, settings);
    checkHolds(replay.inputs, simulation);
    return simulation;
  });
}

/** A replay's seed and whole options. It refuses one that does not fit the game, but runs no rule that could fail. */
export function settingsOfReplay(game: Game, replay: Replay): Pick<Simulation, 'seed' | 'options'> {
  const { seed, options } = startReplay({ ...game, setup: () => {}, outcome: undefined }, replay);
  return { seed, options };
}

/** Plays a replay's inputs and returns the simulation at their end. It ignores the hashes, so it suits changed rules. */
export function runReplay<S extends Schema>(game: Game<S>, replay: Replay): Simulation<S> {
  const simulation = startReplay(game, replay);
  playHolds(simulation, replay.inputs);
  return simulation;
}

/** Plays a replay and compares each of its hashes. */
export function verifyReplay<S extends Schema>(game: Game<S>, replay: Replay): Verification<S> {
  const simulation = startReplay(game, replay);
  const work = verifyInParts(simulation, replay, (script) => simulation.step(...script.read()));
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

const TICKS_PER_PART = 64;

/** The work of `verifyReplay`, for a caller that must stay responsive or steps through a timeline. Yields its progress. */
export function* verifyInParts<S extends Schema>(
  simulation: Simulation<S>,
  replay: Replay,
  step: (script: Controller) => void,
): Generator<number, Verification<S>> {
  const { game, tick: firstTick } = simulation;
  const { hashes } = replay;
  const script = new HoldReader(replay.inputs);
  const lastTick = firstTick + ticksOf(replay.inputs);
  let fromTick = firstTick;
  let next = 0;
  let divergence: Verification['divergence'];
  let error: SystemError | undefined;

  const diverge = (toTick: number, evidence: string): void => {
    const from = Math.min(fromTick, toTick);
    const span = from === toTick ? `at tick ${toTick}` : `between ticks ${from} and ${toTick}`;
    divergence ??= { fromTick: from, toTick, message: `the run diverged ${span}: ${evidence}` };
  };
  const compare = (): void => {
    if (divergence || next === hashes.length || hashes[next].tick !== simulation.tick) return;
    const { tick, hash } = hashes[next++];
    if (hash !== simulation.hash()) diverge(tick, `the hash is ${simulation.hash()}, and the replay has ${hash}`);
    fromTick = tick + 1;
  };

  try {
    for (compare(); simulation.tick < lastTick && simulation.outcome === undefined; compare()) {
      step(script);
      if (simulation.tick % TICKS_PER_PART === 0) yield (simulation.tick - firstTick) / (lastTick - firstTick);
    }
  } catch (thrown) {
    if (!(thrown instanceof SystemError)) throw thrown;
    error = thrown;
  }

  const { tick } = simulation;
  const recordedEnd = replay.error === undefined ? (hashes.at(-1)?.tick ?? 0) : lastTick;
  if (error && (replay.error === undefined || tick !== lastTick))
    diverge(tick, 'a system threw, unlike in the recording');
  else if (!error && replay.error !== undefined) diverge(tick, 'no system threw, unlike in the recording');
  else if (tick !== recordedEnd || next < hashes.length)
    diverge(tick, `it ends at tick ${tick}, and the recording at ${recordedEnd}`);
  else if (tick !== lastTick) diverge(tick, `the game ends at tick ${tick}, and the inputs go on to ${lastTick}`);
  return { simulation, divergence, error, warning: versionWarning(replay, game) };
}
