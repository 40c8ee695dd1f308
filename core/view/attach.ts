import { engineOf } from '../engine/create-simulation.js';
import type { Scene } from '../scene.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { ReadonlyWorld } from '../world.js';
import { checkScene } from './check-scene.js';
import { plainView } from './plain-view.js';

/** Shows scenes somewhere. It needs to know no game. */
export interface Renderer<W = ReadonlyWorld> {
  draw(scene: Scene, world: W): void;
  close(): void;
}

/** The present frame: the game's view, or a plain one if it has none. */
export function sceneOf<S extends Schema>(simulation: Simulation<S>): Scene {
  const engine = engineOf(simulation);
  const { view } = engine.game;
  return view ? checkScene(view(engine.world)) : plainView(engine);
}

/**
 * Draws now, and after each step and restore; under a loop, once a frame.
 * Returns the way to detach, which also closes the renderer.
 */
export function attach<S extends Schema>(
  simulation: Simulation<S>,
  renderer: NoInfer<Renderer<ReadonlyWorld<S> & ReadonlyWorld>>,
): () => void {
  const engine = engineOf(simulation);
  const draw = (): void => renderer.draw(sceneOf(simulation), engine.world as ReadonlyWorld<S> & ReadonlyWorld);
  draw();
  const unsubscribe = engine.subscribe(() => (engine.waitingDraws ? engine.waitingDraws.add(draw) : draw()));
  let isAttached = true;
  return () => {
    if (!isAttached) return;
    isAttached = false;
    unsubscribe();
    engine.waitingDraws?.delete(draw);
    renderer.close();
  };
}

/** Runs any number of steps and restores, then lets each attached renderer draw once if there were any. */
export function inOneFrame<S extends Schema>(simulation: Simulation<S>, work: () => void): void {
  const engine = engineOf(simulation);
  const isOutermost = engine.waitingDraws === undefined;
  const draws = engine.waitingDraws ?? new Set();
  engine.waitingDraws = draws;
  try {
    work();
  } finally {
    if (isOutermost) engine.waitingDraws = undefined;
  }
  if (isOutermost) for (const draw of draws) draw();
}
