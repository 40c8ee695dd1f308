import { engineOf } from '../engine/create-simulation.js';
import type { Scene } from '../scene.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { ReadonlyWorld } from '../world.js';
import { presenterOf } from './presenter.js';
import type { AnyRenderer } from './renderer.js';
import { viewOf } from './view-of.js';

/** The present frame: the game's view, or a plain one if it has none. */
export function sceneOf<S extends Schema>(simulation: Simulation<S>): Scene {
  return viewOf(engineOf(simulation));
}

/**
 * Draws now, and after each step and restore; under a loop, once a frame.
 * Returns the way to detach, which also closes the renderer.
 */
export function attach<S extends Schema>(
  simulation: Simulation<S>,
  renderer: NoInfer<AnyRenderer<ReadonlyWorld<S> & ReadonlyWorld>>,
): () => void {
  if (![renderer?.draw, renderer?.drawWorld, renderer?.onTick].some((method) => typeof method === 'function'))
    throw new TypeError('a renderer needs a draw, drawWorld or onTick method');
  return presenterOf(simulation).attach(renderer as AnyRenderer);
}
