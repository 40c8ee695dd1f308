import { type Game, type Replay, type Simulation, type System, startReplay } from 'tickproof';
import { systemName } from '../../core/internal.js';
import { playHolds } from '../../core/play/internal.js';

/** The cost of one part of a tick. */
export interface Share {
  readonly name: string;
  readonly nanosecondsPerTick: number;
}

/** Plays a recording over and over for about this long, the first third of it to warm up. */
function playFor(
  simulation: Simulation,
  { inputs }: Replay,
  milliseconds: number,
  onWarm: () => void = () => {},
): { ticks: number; nanoseconds: number } {
  const start = simulation.snapshot();
  const passes = (duration: number): { ticks: number; nanoseconds: number } => {
    const from = performance.now();
    let ticks = 0;
    do {
      simulation.restore(start);
      playHolds(simulation, inputs);
      ticks += simulation.tick;
    } while (performance.now() - from < duration);
    return { ticks, nanoseconds: (1e6 * (performance.now() - from)) / ticks };
  };
  passes(milliseconds / 3);
  onWarm();
  return passes((2 * milliseconds) / 3);
}

/** Nanoseconds per tick when a game is fed a recording that starts at its setup. */
export function measureTick(game: Game, replay: Replay, milliseconds: number): number {
  return playFor(startReplay(game, replay), replay, milliseconds).nanoseconds;
}

/** Nanoseconds per tick for each system. Reading the clock costs more than many systems do, so its cost is taken off. */
export function measureSystems(game: Game, replay: Replay, milliseconds: number): Share[] {
  const blank = game.systems.length;
  const spentMs = new Float64Array(blank + 1);
  const timed = [...game.systems, () => {}].map(
    (system, index): System =>
      (world) => {
        const start = performance.now();
        system(world);
        spentMs[index] += performance.now() - start;
      },
  );
  const { ticks } = playFor(startReplay({ ...game, systems: timed }, replay), replay, milliseconds, () =>
    spentMs.fill(0),
  );
  return game.systems.map((_, index) => ({
    name: systemName(game.systems, index),
    nanosecondsPerTick: Math.max(0, (1e6 * (spentMs[index] - spentMs[blank])) / ticks),
  }));
}
