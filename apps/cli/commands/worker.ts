import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { gameCommand } from '../flags.js';
import { loadSource, readSource } from '../load-game.js';
import { addressOf, QUEUE_VARIABLE } from '../queue/address.js';
import { identityOf } from '../queue/fingerprint.js';
import { jobsFlag, type RunnerFlags } from '../tasks/open-runner.js';
import { onInterrupt } from '../threads/watchdog.js';

const EXAMPLES = `
Examples:
  tickproof worker ./my-game.ts --queue redis://10.0.0.5
  ${QUEUE_VARIABLE}=rediss://:PASSWORD@queue.example.com:6380 tickproof worker ./my-game.ts --jobs 4`;

export function addWorker(program: Command): void {
  gameCommand(program, 'worker', "do a queue's batches, checks and mutation runs on this machine")
    .option('--queue [url]', `the Redis or Valkey server (default: $${QUEUE_VARIABLE})`)
    .addOption(jobsFlag())
    .addHelpText('after', EXAMPLES)
    .action(runWorker);
}

async function runWorker(name: string, { queue = true, jobs = availableParallelism() }: RunnerFlags): Promise<void> {
  const address = addressOf(queue);
  const source = await readSource(name);
  // A game that does not load is refused here, and not by every job.
  await loadSource(source);
  const identity = identityOf(source);
  const { serveQueue } = await import('../queue/serve-queue.js');
  const interruption = new AbortController();
  onInterrupt((status) => interruption.abort(status));
  await serveQueue({ address, source, identity, threads: jobs }, interruption.signal);
  // After an outage, BullMQ may still be waiting for the server.
  process.exit(interruption.signal.reason);
}
