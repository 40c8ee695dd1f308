import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { clamp } from 'tickproof';
import { wholeNumber } from '../flags.js';
import type { GameSource } from '../load-game.js';
import { addressOf, QUEUE_VARIABLE } from '../queue/address.js';
import { identityOf } from '../queue/fingerprint.js';
import { RememberingRunner } from '../queue/remembering-runner.js';
import { ResumeFile } from '../queue/resume-file.js';
import { LocalRunner } from './local-runner.js';
import { MOST_THREADS, type TaskRunner } from './runner.js';

export interface RunnerFlags {
  readonly jobs?: number;
  /** True if the flag has no value. */
  readonly queue?: string | true;
}

export const jobsFlag = (byDefault = 'one for each core'): Option =>
  new Option('--jobs <count>', `worker threads (default: ${byDefault})`).argParser(wholeNumber(1, MOST_THREADS));

/** Adds the flags that say where a command's tasks run. */
export function addRunnerFlags(command: Command, defaultJobs?: string): Command {
  const summary = `run on the workers of this Redis or Valkey server (without a URL: $${QUEUE_VARIABLE})`;
  return command.addOption(jobsFlag(defaultJobs)).addOption(new Option('--queue [url]', summary).conflicts('jobs'));
}

/**
 * The runner that the flags ask for. It starts no more local threads than there are tasks. Given `resumeKey`, which tells
 * one use of a command from another, a queue's runner remembers its results until all its tasks have been done.
 */
export async function openRunner(
  source: GameSource,
  flags: RunnerFlags,
  mostTasks = MOST_THREADS,
  resumeKey?: readonly [command: string, ...unknown[]],
): Promise<TaskRunner> {
  const { queue, jobs = availableParallelism() } = flags;
  if (queue === undefined) return new LocalRunner(source, clamp(jobs, 1, Math.max(1, mostTasks)));
  const address = addressOf(queue);
  const { QueueRunner } = await import('../queue/queue-runner.js');
  const identity = identityOf(source);
  const runner = await QueueRunner.open(address, identity);
  if (resumeKey === undefined) return runner;
  return new RememberingRunner(runner, new ResumeFile(resumeKey[0], [identity, resumeKey]));
}
