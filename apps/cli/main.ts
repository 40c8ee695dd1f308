#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addBatch } from './commands/batch.js';
import { addBench } from './commands/bench.js';
import { addCheck } from './commands/check.js';
import { addDiff } from './commands/diff.js';
import { addList } from './commands/list.js';
import { addMutate } from './commands/mutate.js';
import { addPlay } from './commands/play.js';
import { addReplay } from './commands/replay.js';
import { addRun } from './commands/run.js';
import { addServe } from './commands/serve.js';
import { addSolve } from './commands/solve.js';
import { addWorker } from './commands/worker.js';
import { reasonOf } from './files.js';
import { reportError, warn } from './output.js';

const program = new Command('tickproof')
  .description('Deterministic game simulation: run, play, replay, property-test and benchmark a game.')
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ outputError: (text) => warn(`tickproof: ${text.trim().replace(/^error: /, '')}`) })
  .addHelpText('after', '\nExit status: 0 fine, 1 a check failed, runs differ or a game threw, 2 bad usage or input.');

addList(program);
addRun(program);
addPlay(program);
addServe(program);
addReplay(program);
addDiff(program);
addCheck(program);
addMutate(program);
addSolve(program);
addBatch(program);
addWorker(program);
addBench(program);

// A reader such as `head` may leave early, which is no fault. Either way the work goes on, and its files are written.
let isOutputLost = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE' || isOutputLost) return;
  isOutputLost = true;
  warn(`tickproof: cannot write the output: ${reasonOf(error)}`);
});
// There is nowhere left to say that this one failed.
process.stderr.on('error', () => {});
process.on('exit', () => {
  if (isOutputLost) process.exitCode ||= 2;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else process.exitCode = reportError(error);
}
