import { parentPort, Worker, workerData } from 'node:worker_threads';
import { refuseExit } from '../load-game.js';
import { redirectOutput, reportError } from '../output.js';
import { createProgressLine } from '../progress-line.js';
import { RESOURCE_LIMITS } from './watchdog.js';

// A command plays its game on a thread when the main thread has to stay free, to hear a signal or to outlive the game.

type Message =
  { readonly stream: 'stdout' | 'stderr' | 'progress'; readonly text: string } | { readonly status: number };

export interface GameThread {
  readonly worker: Worker;
  /** The exit status that the thread's job came to. Rejects if the thread dies or is terminated first. */
  readonly status: Promise<number>;
}

/** Starts one of the built entries that call `serveJob`. */
export function startThread(entry: string, job: unknown): GameThread {
  const worker = new Worker(new URL(entry, import.meta.url), { workerData: job, resourceLimits: RESOURCE_LIMITS });
  const progress = createProgressLine();
  const status = new Promise<number>((resolve, reject) => {
    worker.on('message', (message: Message) => {
      if ('status' in message) return resolve(message.status);
      if (message.stream === 'progress') return progress.show(() => message.text);
      progress.clear();
      process[message.stream].write(message.text);
    });
    worker.on('error', reject);
    worker.on('exit', (code) => reject(new Error(`it exited with status ${code}`)));
  }).finally(() => {
    progress.clear();
    // A timer that the game left behind would keep it alive.
    void worker.terminate();
  });
  return { worker, status };
}

const send = (message: Message): void => parentPort?.postMessage(message);

export const showProgress = (text: string): void => send({ stream: 'progress', text });

export const endJob = (status: number): void => send({ status });

/** On a thread: does the job that `startThread` was given, which returns the exit status. */
export async function serveJob<Job>(work: (job: Job) => Promise<number>): Promise<void> {
  redirectOutput((stream, text) => send({ stream, text }));
  refuseExit();
  endJob(await work(workerData).catch(reportError));
}
