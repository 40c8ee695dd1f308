// For the apps alone: running, recording and steering a simulation.
export { createBlankSimulation, engineOf } from '../engine/create-simulation.js';
export { HoldReader, ticksOf } from '../holds.js';
export { bestBotOf, botsOf } from './bots.js';
export { readControllers } from './controllers.js';
export { Pacer } from './pacer.js';
export { Recorder } from './recorder.js';
export { Runner } from './run.js';
export { playHolds } from './run-loop.js';
export { settingsOfReplay, verifyInParts } from './run-replay.js';
export { type Players, Session, type SessionSettings } from './session.js';
