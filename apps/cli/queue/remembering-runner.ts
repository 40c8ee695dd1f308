import { KINDS, type KindName, type ResultOf, type TaskOf } from '../tasks/kinds.js';
import type { TaskRunner } from '../tasks/runner.js';
import { decode, encode } from './messages.js';
import { digestOf, type ResumeFile } from './resume-file.js';

/**
 * Keeps each result in a file, so that after an interruption the same command does only the tasks that are left. For tasks
 * that are the same on every try, and whose results are all kept in memory anyway.
 */
export class RememberingRunner implements TaskRunner {
  readonly taskMs: number;
  private readonly known = new Map<string, string>();
  private isCutShort = false;

  constructor(
    private readonly runner: TaskRunner,
    private readonly file: ResumeFile,
  ) {
    this.taskMs = runner.taskMs;
    for (const [, digest, result] of (file.read() ?? '').matchAll(/^(\w+) ([^\n]*)\n/gm))
      this.known.set(digest, result);
  }

  get threads(): number {
    return this.runner.threads;
  }

  ready(signal: AbortSignal): Promise<void> {
    return this.runner.ready(signal);
  }

  async run<Name extends KindName>(kind: Name, task: TaskOf<Name>, signal: AbortSignal): Promise<ResultOf<Name>> {
    const digest = digestOf([kind, task]);
    try {
      return decode(KINDS[kind].result, this.known.get(digest) ?? '', 'it');
    } catch {
      // It has not been done, or a kill cut its line short.
    }
    const result = await this.runner.run(kind, task, signal).catch((error) => {
      // An interruption aborts with an exit status. With an error, the command has come to its verdict.
      this.isCutShort ||= !signal.aborted || typeof signal.reason === 'number';
      throw error;
    });
    this.file.append(`${digest} ${encode(result)}\n`);
    return result;
  }

  close(): Promise<void> {
    if (!this.isCutShort) this.file.remove();
    return this.runner.close();
  }
}
