import { type Hold, HoldReader, ticksOf } from '../holds.js';
import type { Input } from '../input.js';
import type { Simulation } from '../simulation.js';
import type { Controller } from './controllers.js';

/** Takes input from a controller, and gives it to `step`, until the ticks are used up or the game has an outcome. */
export function playTicks(
  simulation: Pick<Simulation, 'outcome' | 'step'>,
  controller: Controller,
  ticks: number,
  step?: (input: Input) => void,
): void {
  for (let left = ticks; left > 0 && simulation.outcome === undefined; left--) {
    if (step) step(controller.read());
    else simulation.step(...controller.read());
  }
}

/** Plays holds to their end, or to the game's. */
export function playHolds(
  simulation: Pick<Simulation, 'outcome' | 'step'>,
  holds: readonly Hold[],
  step?: (input: Input) => void,
): void {
  playTicks(simulation, new HoldReader(holds), ticksOf(holds), step);
}
