import type { Engine } from '../engine/engine.js';
import type { Scene } from '../scene.js';
import { checkScene } from './check-scene.js';
import { plainView } from './plain-view.js';

export function viewOf(engine: Engine): Scene {
  const { view } = engine.game;
  return view ? checkScene(view(engine.world)) : plainView(engine);
}
