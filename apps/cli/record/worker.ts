// The thread of `tickproof run --record`.
import { formatReplay, type Input, type Replay } from 'tickproof';
import { describeEndless, formatSource, sourceOf, systemName } from '../../../core/internal.js';
import { engineOf, Recorder, ticksOf } from '../../../core/play/internal.js';
import { writeFiles } from '../files.js';
import { loadGame } from '../load-game.js';
import { reportError, warn } from '../output.js';
import { finishRun, startRun } from '../run-flags.js';
import { endJob, serveJob } from '../threads/game-thread.js';
import { RESCUE, type RecordJob } from './record-run.js';

const INTERRUPTED = Symbol('interrupted');

await serveJob(async ({ name, flags, interrupt }: RecordJob) => {
  const onRescue = (work: () => void): void => {
    const rescue = (): void => {
      try {
        work();
        endJob(interrupt[0]);
      } catch (error) {
        endJob(reportError(error));
      }
    };
    Reflect.set(globalThis, RESCUE, rescue);
  };
  onRescue(() => warn(`Interrupted before the first tick${placeOf(wholeStack())}, so nothing is recorded.`));
  const { simulation, runner } = startRun(await loadGame(name), flags);
  const keep = (replay: Replay): void => {
    Reflect.deleteProperty(globalThis, RESCUE);
    writeFiles([[flags.record, formatReplay(replay)]]);
  };

  let latest: Input = [];
  const recorder = new (class extends Recorder {
    override step(input: Input): void {
      if (interrupt[0] !== 0) throw INTERRUPTED;
      latest = input;
      super.step(input);
    }
  })(engineOf(simulation));

  onRescue(() => {
    const { game, tick } = simulation;
    const stack = wholeStack();
    const isInTick = tick > recorder.firstTick + ticksOf(recorder.holds);
    const where = isInTick ? `in tick ${tick}${systemOn(stack, game.systems)}` : `in a bot after tick ${tick}`;
    const replay = isInTick ? recorder.replay(`${game.name}, tick ${tick}: ${describeEndless()}`) : recorder.replay();
    keep(isInTick ? { ...replay, inputs: [...replay.inputs, { ticks: 1, actions: latest }] } : replay);
    warn(`Interrupted ${where}${placeOf(stack)}. The run so far is recorded in ${flags.record}`);
  });
  try {
    runner.play(recorder);
  } catch (error) {
    keep(recorder.replay());
    if (error === INTERRUPTED) {
      warn(`Interrupted after tick ${simulation.tick}. The run so far is recorded in ${flags.record}`);
      return interrupt[0];
    }
    warn(`The run up to the error is recorded in ${flags.record}`);
    throw error;
  }
  Reflect.deleteProperty(globalThis, RESCUE);
  finishRun(simulation, runner, recorder, flags);
  return 0;
});

function wholeStack(): Error {
  Error.stackTraceLimit = Number.POSITIVE_INFINITY;
  return new Error();
}

function placeOf(stack: Error): string {
  return formatSource(sourceOf(stack));
}

/** The outermost system on a stack. Asking the stack costs a run nothing, where watching each system would. */
function systemOn({ stack = '' }: Error, systems: readonly { readonly name: string }[]): string {
  const callers = [...stack.matchAll(/^ +at (?:\S+\.)?(\S+) /gm)].map(([, caller]) => caller);
  const found = callers.findLast((caller) => systems.some(({ name }) => name === caller));
  const indexes = [...systems.keys()].filter((index) => systems[index].name === found);
  return found ? `, in ${indexes.map((index) => systemName(systems, index)).join(' or ')}` : '';
}
