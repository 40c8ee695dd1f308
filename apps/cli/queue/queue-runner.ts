import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { PROGRESS_LENGTH } from '../tasks/kind.js';
import { KINDS, type KindName, type ResultOf, type TaskOf } from '../tasks/kinds.js';
import { unwrap } from '../tasks/outcome.js';
import type { TaskRunner, TaskWatch } from '../tasks/runner.js';
import type { Address } from './address.js';
import type { Identity } from './fingerprint.js';
import { JobBoard } from './job-board.js';
import { encode, type Reply, validate } from './messages.js';
import { peer } from './peers.js';
import { Server } from './server.js';

const READY_POLL_MS = 10;

type Answer = Exclude<Reply, { progress: unknown }>;

/** Runs tasks on the workers of a queue. */
export class QueueRunner implements TaskRunner {
  readonly taskMs = 500;
  private readonly board: JobBoard;
  /** Aborts when no task can be done any more, with the reason. */
  private readonly ending = new AbortController();

  private constructor(server: Server, identity: Identity) {
    this.board = new JobBoard(server, identity, (error) => this.ending.abort(error));
  }

  static async open(address: Address, identity: Identity): Promise<QueueRunner> {
    // If it is missing, that is said before there is a connection to close.
    peer('bullmq');
    return new QueueRunner(await Server.connect(address), identity);
  }

  get threads(): number {
    return Math.max(1, this.board.threads);
  }

  async ready(signal: AbortSignal): Promise<void> {
    while (this.board.threads === 0) {
      for (const one of [signal, this.ending.signal]) one.throwIfAborted();
      await setTimeout(READY_POLL_MS);
    }
  }

  async run<Name extends KindName>(
    name: Name,
    task: TaskOf<Name>,
    signal: AbortSignal,
    watch: TaskWatch = {},
  ): Promise<ResultOf<Name>> {
    const kind = KINDS[name];
    const run = (other: TaskOf<Name>): Promise<ResultOf<Name>> => this.run(name, other, signal, watch);
    let answer = await this.ask(name, task, signal, watch);
    if ('crash' in answer) {
      const divided = kind.divide?.(task, run);
      if (divided) return divided;
      // Something else may have killed the process, so a task is blamed only the second time.
      answer = await this.ask(name, task, signal, watch);
    }
    if ('crash' in answer) {
      return kind.recover(task, { progress: new Float64Array(PROGRESS_LENGTH), reason: answer.crash }, run);
    }
    return validate(kind.result, unwrap(answer), 'a result from the queue');
  }

  close(): Promise<void> {
    this.ending.abort(new Error('the queue has been closed'));
    return this.board.close();
  }

  private async ask(kind: KindName, task: unknown, signal: AbortSignal, watch: TaskWatch): Promise<Answer> {
    const { finish, onProgress } = watch;
    const stops = [signal, this.ending.signal];
    for (const stop of stops) stop.throwIfAborted();
    const removals: (() => void)[] = [];
    const listen = (source: AbortSignal, listener: () => void): void => {
      setMaxListeners(0, source);
      source.addEventListener('abort', listener);
      removals.push(() => source.removeEventListener('abort', listener));
      if (source.aborted) listener();
    };
    return new Promise<Answer>((resolve, reject) => {
      const job = { kind, task: encode(task), isWatched: onProgress !== undefined };
      const id = this.board.add(job, (reply) => ('progress' in reply ? onProgress?.(reply.progress) : resolve(reply)));
      if (finish) listen(finish, () => this.board.finish(id));
      for (const stop of stops) {
        listen(stop, () => {
          this.board.withdraw(id);
          reject(stop.reason);
        });
      }
    }).finally(() => {
      for (const remove of removals) remove();
    });
  }
}
