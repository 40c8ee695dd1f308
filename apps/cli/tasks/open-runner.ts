import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { clamp } from 'tickproof';
import { wholeNumber } from '../flags.js';
import type { GameSource } from '../load-game.js';
import { LocalRunner } from './local-runner.js';
import type { TaskRunner } from './runner.js';

export interface RunnerFlags {
  readonly jobs?: number;
}

const MOST_JOBS = 1024;

/** Adds the flags that say where a command's tasks run. */
export function addRunnerFlags(command: Command, defaultJobs = 'one for each core'): Command {
  return command.option('--jobs <count>', `worker threads (default: ${defaultJobs})`, wholeNumber(1, MOST_JOBS));
}

/** The runner that the flags ask for. It starts no more local threads than there are tasks. */
export async function openRunner(source: GameSource, flags: RunnerFlags, mostTasks = MOST_JOBS): Promise<TaskRunner> {
  return new LocalRunner(source, clamp(flags.jobs ?? availableParallelism(), 1, Math.max(1, mostTasks)));
}
