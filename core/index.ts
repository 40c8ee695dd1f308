export type { GamepadBinding, PointerBinding, Sound } from './devices.js';
export { createSimulation } from './engine/create-simulation.js';
export { InputError, type Place, SystemError } from './errors.js';
export { gridOf, listOf, oneOf } from './field-types.js';
export { loadSave } from './files/load-save.js';
export { formatReplay, parseReplay, type Replay } from './files/replay.js';
export { formatSave } from './files/save.js';
export { formatScript, parseScript } from './files/script.js';
export { type Bot, defineGame, type Game, type Properties, type System, when } from './game.js';
export type { Hold } from './holds.js';
export type { Input } from './input.js';
export { type KeyBinding, keysOf } from './keys.js';
export * from './library/index.js';
export { createBotController } from './play/bots.js';
export type { Controller } from './play/controllers.js';
export { createKeyController, type KeyController } from './play/key-controller.js';
export { type Clock, createLoop, type Loop } from './play/loop.js';
export { run } from './play/run.js';
export { runReplay, startReplay, type Verification, verifyReplay } from './play/run-replay.js';
export { createTimeline, type Timeline } from './play/timeline.js';
export type { Random, Seed } from './random.js';
export type { Scene, Shape, Sprite } from './scene.js';
export { defineSchema, type Schema } from './schema.js';
export type { Simulation, Snapshot } from './simulation.js';
export { definePrefab } from './storage/prefab.js';
export { attach, sceneOf } from './view/attach.js';
export type { Frame, Renderer, WorldRenderer } from './view/renderer.js';
export { watchEntities } from './view/watch-entities.js';
export type {
  Action,
  Bundle,
  Entity,
  Grid,
  Inspection,
  Move,
  Options,
  ReadonlyGrid,
  ReadonlyWorld,
  Term,
  World,
} from './world.js';
