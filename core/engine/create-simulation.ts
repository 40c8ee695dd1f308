import { checkNames } from '../errors.js';
import type { Game } from '../game.js';
import type { Schema } from '../schema.js';
import type { Simulation, SimulationSettings } from '../simulation.js';
import { Engine } from './engine.js';

/** Makes a world and runs the game's `setup` in it. */
export function createSimulation<S extends Schema>(
  game: Game<S>,
  settings: NoInfer<SimulationSettings<S>> = {},
): Simulation<S> {
  checkNames('setting', settings, ['seed', 'options']);
  const { seed = 1, options } = settings;
  const engine = new Engine(game, options);
  engine.reset(seed);
  return engine as unknown as Simulation<S>;
}

/** A simulation whose `setup` has not run, for a caller that will `reset` it for each of many seeds. */
export function createBlankSimulation(game: Game, options: Readonly<Record<string, unknown>>): Simulation {
  return new Engine(game, options);
}

/** The engine behind a simulation, for the parts of core that need more than the public face. */
export function engineOf<S extends Schema>(simulation: Simulation<S>): Engine {
  if (!((simulation as unknown) instanceof Engine)) {
    throw new TypeError('expected a simulation made by createSimulation or loadSave of this copy of tickproof');
  }
  return simulation as unknown as Engine;
}
