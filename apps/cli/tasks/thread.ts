// A thread of the local runner.
import { parentPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { refuseExit } from '../load-game.js';
import { redirectOutput } from '../output.js';
import type { Work } from './kind.js';
import { KINDS } from './kinds.js';
import type { ThreadData, ThreadTask } from './local-runner.js';
import { type Outcome, outcomeOf } from './outcome.js';

const { kind, source } = Piscina.workerData as ThreadData;
refuseExit();
redirectOutput((_stream, text) => parentPort?.postMessage(text));

let started: Promise<Work<never, unknown>> | undefined;

export default function serve({ task, progress }: ThreadTask): Promise<Outcome<unknown>> {
  return outcomeOf(async () => {
    started ??= KINDS[kind].start(source);
    return (await started)(task as never, progress);
  });
}
