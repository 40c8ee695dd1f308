import { engineOf } from '../engine/create-simulation.js';
import type { Checkpoint, Replay } from '../files/replay.js';
import { checkHolds } from '../files/script.js';
import { type Hold, HoldReader } from '../holds.js';
import type { Input } from '../input.js';
import { clamp } from '../library/clamp.js';
import type { Schema } from '../schema.js';
import type { Simulation, Snapshot } from '../simulation.js';
import { presenterOf } from '../view/presenter.js';
import { type Controller, readControllers } from './controllers.js';
import { Recorder } from './recorder.js';
import { playHolds } from './run-loop.js';

/** A run that is recorded as it is played, and can be wound to any of its ticks. Step its simulation only through it. */
export interface Timeline {
  readonly firstTick: number;
  /** The end of what is recorded. The simulation's own tick is the playhead. */
  readonly lastTick: number;
  /** Runs one tick: the recorded one if the playhead is in the past, and otherwise a new one from the controllers. */
  advance(controllers?: readonly Controller[]): void;
  /** Moves the playhead, within the recording. Renderers draw once, and their `onTick` hears nothing. */
  seek(tick: number): void;
  /** Forgets what lies after the playhead, so that play goes on from here. */
  takeOver(): void;
  /** The whole recording, wherever the playhead is. */
  replay(): Replay;
}

const FIRST_KEYFRAME_TICKS = 120;
const KEYFRAME_BYTES = 64 * 1024 * 1024;
const MOST_KEYFRAMES = 1024;

/**
 * Starts a timeline at a simulation's present tick. Given inputs, such as a replay's, it records them first and winds
 * back. If a system throws among them, the recording ends there, and the error is raised when that tick is played.
 */
export function createTimeline<S extends Schema>(simulation: Simulation<S>, inputs: readonly Hold[] = []): Timeline {
  checkHolds(inputs, simulation);
  const engine = engineOf(simulation);
  const presenter = presenterOf(simulation);
  const recorder = new Recorder(engine);
  const { firstTick } = recorder;
  let lastTick = firstTick;
  /** How the recording ends, kept while the playhead is elsewhere. */
  let ending: Checkpoint | string | undefined;
  let keyframes: Snapshot[] = [engine.snapshot()];
  let keyframeTicks = FIRST_KEYFRAME_TICKS;
  let reader = new HoldReader(recorder.holds);

  const record = (input: Input): void => {
    try {
      recorder.step(input);
    } finally {
      lastTick = engine.tick;
    }
    if (engine.tick - keyframes[keyframes.length - 1].tick < keyframeTicks) return;
    keyframes.push(engine.snapshot());
    const bytes = keyframes.reduce((total, { byteLength }) => total + byteLength, 0);
    if (keyframes.length <= 2 || (keyframes.length <= MOST_KEYFRAMES && bytes <= KEYFRAME_BYTES)) return;
    keyframes = keyframes.filter((_, index) => index % 2 === 0);
    keyframeTicks *= 2;
  };

  const playRecorded = (): void => {
    reader.position = engine.tick - firstTick;
    engine.step(...reader.read());
  };

  const seek = (wanted: number): void => {
    const tick = clamp(Math.floor(wanted) || 0, firstTick, lastTick);
    if (engine.tick === lastTick) ending = recorder.ending();
    // From a keyframe before the tick, so that the tick itself is played and shows its events.
    const keyframe = keyframes.findLast((candidate) => candidate.tick < tick) ?? keyframes[0];
    presenter.repeating(() => {
      if (tick < engine.tick || keyframe.tick > engine.tick || engine.failure) engine.restore(keyframe);
      for (let left = tick - engine.tick; left > 0; left--) playRecorded();
    });
  };

  presenter.repeating(() => {
    try {
      playHolds(engine, inputs, record);
    } catch (error) {
      if (error !== engine.failure) throw error;
    }
    if (lastTick > firstTick) seek(firstTick);
  });

  return {
    firstTick,
    get lastTick() {
      return lastTick;
    },
    advance: (controllers = []) => {
      if (engine.tick < lastTick) playRecorded();
      else if (engine.outcome === undefined) record(readControllers(controllers));
    },
    seek,
    takeOver: () => {
      lastTick = engine.tick;
      recorder.truncate(lastTick);
      keyframes = keyframes.filter(({ tick }) => tick <= lastTick);
      reader = new HoldReader(recorder.holds);
    },
    replay: () => recorder.replay(engine.tick === lastTick ? undefined : ending),
  };
}
