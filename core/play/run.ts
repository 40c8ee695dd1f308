import { engineOf } from '../engine/create-simulation.js';
import { checkCount, checkNames } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { checkHolds, parseScript } from '../files/script.js';
import type { Bot } from '../game.js';
import { type Hold, HoldReader, ticksOf } from '../holds.js';
import { DEFAULT_RUN_TICKS, LIMITS } from '../limits.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import { createBotController } from './bots.js';
import { type Controller, readControllers } from './controllers.js';
import { Recorder } from './recorder.js';
import { playTicks } from './run-loop.js';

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
  const runner = new Runner(simulation, settings);
  const recorder = new Recorder(engineOf(simulation));
  runner.play(recorder);
  return recorder.replay();
}

/** A run whose settings have been checked, before any tick is played. */
export class Runner<S extends Schema = Schema> {
  /** The most that `play` plays. */
  readonly ticks: number;
  private readonly controller: Controller;

  constructor(
    private readonly simulation: Simulation<S>,
    { bots = [], inputs, ticks }: RunSettings<S>,
  ) {
    const controllers = bots.length !== 0 ? [createBotController(simulation, bots)] : [];
    const holds = typeof inputs === 'string' ? parseScript(inputs, simulation) : inputs;
    if (holds !== undefined) {
      checkHolds(holds, simulation);
      controllers.push(new HoldReader(holds));
    }
    if (ticks !== undefined) checkCount('ticks', ticks, LIMITS.ticks);
    this.ticks = ticks ?? (holds === undefined ? DEFAULT_RUN_TICKS : ticksOf(holds));
    this.controller = { read: () => readControllers(controllers) };
  }

  play(recorder?: Recorder): void {
    playTicks(this.simulation, this.controller, this.ticks, recorder && ((input) => recorder.step(input)));
  }
}
