import type { Worker } from 'node:worker_threads';
import { warn } from '../output.js';
import type { RunFlags } from '../run-flags.js';
import { startThread } from '../threads/game-thread.js';
import { onInterrupt } from '../threads/watchdog.js';

export interface RecordJob {
  readonly name: string;
  readonly flags: RunFlags & { readonly record: string };
  /** Shared. The exit status of the signal that has come, or 0. */
  readonly interrupt: Int32Array;
}

/** The global function by which a thread that is stuck in a tick writes what it has recorded. */
export const RESCUE = '__tickproofRescue';
/** How long after a signal the thread gets to end its tick, and then to answer. */
const GRACE_MS = 500;
const RESCUE_MS = 10_000;

/** `run --record`, which keeps the input when it is interrupted, even in a tick that never ends. */
export async function recordRun(name: string, flags: RecordJob['flags']): Promise<number> {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const { worker, status } = startThread('record-worker.js', { name, flags, interrupt } satisfies RecordJob);
  onInterrupt((signalStatus) => {
    if (Atomics.exchange(interrupt, 0, signalStatus) !== 0) return;
    setTimeout(() => rescue(worker), GRACE_MS).unref();
    setTimeout(() => {
      warn('Interrupted. The game does not answer, so nothing is recorded.');
      process.kill(process.pid, 'SIGKILL');
    }, RESCUE_MS).unref();
  });
  return status;
}

/** Only the inspector can run code on a thread that is busy. This session is within the process, and opens no port. */
async function rescue(worker: Worker): Promise<void> {
  const session = new (await import('node:inspector')).Session();
  session.connect();
  session.on('NodeWorker.attachedToWorker', ({ params: { sessionId } }) => {
    const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression: `${RESCUE}()` } });
    session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
  });
  session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  worker.once('exit', () => session.disconnect());
}
