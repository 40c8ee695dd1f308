import { type ChildProcess, fork } from 'node:child_process';
import type { GameSource } from '../load-game.js';
import { warn } from '../output.js';
import { encode, type JobData, type Order } from './messages.js';

export type ToProcess = { readonly source: GameSource } | { readonly job: JobData } | { readonly order: Order };

/** A reply for the client, as text. There is none in a process's first message, or at the end of a job that was stopped. */
export interface FromProcess {
  readonly reply: string | undefined;
  readonly isLast: boolean;
}

/**
 * A child process that runs one job at a time. On a thread, a game that crashed Node or took all memory would take the
 * worker with it, and then each worker that got the job next.
 */
export class TaskProcess {
  private child: ChildProcess | undefined;
  private onMessage: ((message: FromProcess) => void) | undefined;
  /** With no reason if the job is not to blame. */
  private onExit: ((reason: string | undefined) => void) | undefined;

  constructor(private readonly source: GameSource) {
    this.child = this.start();
  }

  /** Resolves with the job's last reply. */
  run(job: JobData, onProgress: (reply: string) => void): Promise<string | undefined> {
    return new Promise((resolve) => {
      this.onMessage = ({ reply, isLast }) => (isLast ? resolve(reply) : reply && onProgress(reply));
      this.onExit = (reason) =>
        resolve(reason && encode({ id: job.id, crash: `it did not end: its process ${reason}` }));
      this.child ??= this.start();
      this.send({ job });
    });
  }

  order(order: Order): void {
    this.send({ order });
  }

  /** Its job ends without a reply. */
  close(): void {
    this.onMessage?.({ reply: undefined, isLast: true });
    this.child?.kill('SIGKILL');
    this.child = undefined;
  }

  private send(message: ToProcess): void {
    // If it has just died, its exit tells the rest.
    this.child?.send(message, () => {});
  }

  private start(): ChildProcess {
    const child = fork(new URL('task-process.js', import.meta.url), { serialization: 'advanced' });
    let hasStarted = false;
    const end = (reason: string): void => {
      if (this.child !== child) return;
      this.child = undefined;
      if (!hasStarted) warn(`tickproof: a new process ${reason} before it could take a job`);
      this.onExit?.(hasStarted ? reason : undefined);
    };
    child.on('message', (message: FromProcess) => {
      hasStarted = true;
      this.onMessage?.(message);
    });
    child.on('exit', (status, signal) => end(signal ? `was killed by ${signal}` : `exited with status ${status}`));
    child.send({ source: this.source } satisfies ToProcess, () => {});
    return child;
  }
}
