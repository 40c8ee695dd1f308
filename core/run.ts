import { type Controller, createBotController, createScriptController, readControllers } from './controllers.js';
import { checkCount, checkNames } from './errors.js';
import type { Replay } from './files/replay.js';
import { checkHolds, type Hold, parseScript, ticksOf } from './files/script.js';
import type { Bot } from './game.js';
import { DEFAULT_RUN_TICKS, LIMITS } from './limits.js';
import { Recorder } from './recorder.js';
import type { Schema } from './schema.js';
import { engineOf, type Simulation } from './simulation.js';

/** Who plays a run, and for how long. */
export interface RunSettings<S extends Schema = Schema> {
  /** A bot for each player in order, by name or as a function. */
  readonly bots?: readonly (string | Bot<S> | undefined)[];
  /** An input script, as text or parsed. With bots as well, an action is held if either holds it. */
  readonly inputs?: string | readonly Hold[];
  /** How many further ticks: by default the length of `inputs`, or else until the outcome, at most 100,000. */
  readonly ticks?: number;
}

/** Steps a simulation until it has an outcome or the ticks are used up, and returns the recording. */
export function run<S extends Schema>(simulation: Simulation<S>, settings: NoInfer<RunSettings<S>> = {}): Replay {
  checkNames('setting', settings, ['bots', 'inputs', 'ticks']);
  const plan = planRun(simulation, settings);
  const recorder = new Recorder(engineOf(simulation));
  for (let left = plan.ticks; left > 0 && simulation.outcome === undefined; left--) {
    recorder.step(readControllers(plan.controllers));
  }
  return recorder.replay();
}

/** Checks a run's settings before any tick is played. */
export function planRun<S extends Schema>(
  simulation: Simulation<S>,
  { bots = [], inputs, ticks }: RunSettings<S>,
): { readonly controllers: readonly Controller[]; readonly ticks: number } {
  const controllers = bots.length !== 0 ? [createBotController(simulation, bots)] : [];
  const holds = typeof inputs === 'string' ? parseScript(inputs, simulation) : inputs;
  if (holds !== undefined) {
    checkHolds(holds, simulation);
    controllers.push(createScriptController(holds));
  }
  if (ticks !== undefined) checkCount('ticks', ticks, LIMITS.ticks);
  return { controllers, ticks: ticks ?? (holds === undefined ? DEFAULT_RUN_TICKS : ticksOf(holds)) };
}
