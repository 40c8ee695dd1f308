import { checkNames } from '../errors.js';
import { clamp } from '../library/clamp.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import { presenterOf } from '../view/presenter.js';
import { type Controller, readControllers } from './controllers.js';
import { Pacer } from './pacer.js';
import type { Timeline } from './timeline.js';

/** Real time, from outside: `tickproof/canvas` and `tickproof/terminal` each have one. */
export interface Clock {
  /** Calls back once a frame with the time in milliseconds, from any origin. Returns the way to stop. */
  everyFrame(frame: (nowMs: number) => void): () => void;
  /** The time now, in milliseconds. With it, a frame whose ticks take too long is cut short. */
  now?(): number;
}

/** What drives a loop. */
export interface LoopSettings {
  readonly clock: Clock;
  readonly controllers?: readonly Controller[];
  /** Records the run. With no controllers, the loop plays what is recorded and waits at its end. */
  readonly timeline?: Timeline;
  /** The most real time that one frame makes up for, 250 ms by default. After a longer stall the game resumes late. */
  readonly maxCatchUpMs?: number;
  /** Draws in every frame, between the last two ticks. The picture is then up to one tick behind. */
  readonly smooth?: boolean;
  /** Called at the end of each frame, also while paused. */
  readonly onFrame?: () => void;
  /** Receives what a tick or a draw throws, after the loop has paused. By default it is thrown to the clock. */
  readonly onError?: (error: unknown) => void;
}

/** A simulation running in real time. */
export interface Loop {
  paused: boolean;
  /** 1 is the game's own pace. */
  speed: number;
  smooth?: boolean;
  /** May be replaced at any time, as when a person takes over from a bot. */
  controllers: readonly Controller[];
  /** Pauses, and runs one tick. */
  step(): void;
  stop(): void;
}

const DEFAULT_CATCH_UP_MS = 250;
/** A frame starts no tick after this long, so that a game too slow for its speed still draws and takes input. */
const MOST_WORK_MS = 30;
/** Sums of fractions fall a hair short; without this much grace, a tick that is due could wait a whole frame. */
const GRACE_TICKS = 1e-6;

/** Runs a simulation at its own tick rate, whatever the frame rate. Attached renderers draw at most once a frame. */
export function createLoop<S extends Schema>(simulation: Simulation<S>, settings: LoopSettings): Loop {
  checkNames('setting', settings, ['clock', 'controllers', 'timeline', 'maxCatchUpMs', 'smooth', 'onFrame', 'onError']);
  const { clock, timeline, maxCatchUpMs = DEFAULT_CATCH_UP_MS, onFrame, onError } = settings;
  const presenter = presenterOf(simulation);
  const pacer = new Pacer();
  let speed = 1;
  let lastMs: number | undefined;
  let owedTicks = 0;
  let isStopped = false;

  const tick = (): void => {
    if (simulation.outcome !== undefined) return;
    if (!timeline) simulation.step(...readControllers(loop.controllers));
    else if (loop.controllers.length > 0 || simulation.tick < timeline.lastTick) timeline.advance(loop.controllers);
  };

  const guarded = (work: () => void): void => {
    try {
      presenter.inOneFrame(work);
      if (!isStopped) onFrame?.();
    } catch (error) {
      loop.paused = true;
      if (!onError) throw error;
      onError(error);
    }
  };

  const runOwedTicks = (): void => {
    const startMs = clock.now?.() ?? 0;
    while (owedTicks + GRACE_TICKS >= 1 && !loop.paused && !isStopped) {
      owedTicks--;
      if (loop.smooth && owedTicks + GRACE_TICKS < 1) presenter.keepTick();
      tick();
      // The rest is let go, or the debt would grow with every frame.
      if (clock.now && clock.now() - startMs > MOST_WORK_MS) owedTicks %= 1;
    }
    presenter.placeFrame(loop.smooth && !loop.paused ? clamp(owedTicks, 0, 1) : 1);
  };

  const frame = (nowMs: number): void => {
    const elapsedMs = clamp(nowMs - (lastMs ?? nowMs), 0, maxCatchUpMs);
    lastMs = nowMs;
    const tickMs = 1000 / (speed * simulation.game.ticksPerSecond);
    owedTicks = loop.paused ? 0 : owedTicks + pacer.ticksIn(elapsedMs, tickMs);
    guarded(runOwedTicks);
  };

  let stopClock: (() => void) | undefined;
  const loop: Loop = {
    paused: false,
    smooth: settings.smooth ?? false,
    controllers: settings.controllers ?? [],
    get speed() {
      return speed;
    },
    set speed(value) {
      if (!(Number.isFinite(value) && value > 0)) throw new RangeError(`a loop's speed must be above 0, not ${value}`);
      speed = value;
    },
    step: () => {
      loop.paused = true;
      guarded(() => {
        tick();
        presenter.placeFrame(1);
      });
    },
    stop: () => {
      isStopped = true;
      stopClock?.();
      stopClock = undefined;
    },
  };
  stopClock = clock.everyFrame(frame);
  return loop;
}
