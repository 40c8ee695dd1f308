import { Option } from 'commander';
import { describeEndless, messageOf, OUT_OF_MEMORY, TICK_SECONDS } from '../../../core/internal.js';
import { positiveNumber } from '../flags.js';

/** The main thread's stack of 984 KB, and the 192 KB that Node holds back, so a recursion goes as deep in a worker. */
export const RESOURCE_LIMITS = { stackSizeMb: (984 + 192) / 1024 };

const POLL_MS = 50;
/** A list that grows without end can crash the whole process before its thread has run out of memory. */
const MOST_GROWTH_BYTES = 1024 * 1024 * 1024;
const SIGNAL_STATUS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

export const timeoutFlag = (): Option =>
  new Option('--timeout <seconds>', 'how long one tick may take').argParser(positiveNumber).default(TICK_SECONDS);

/** Instrumented code stops a loop by itself, and can then name it and go on, so its watchdog waits longer. */
export const patience = (seconds: number): number => 1.5 * seconds + 1;

/**
 * Calls `onStall` if a thread's position stays the same for too long, or while memory fills. A position of undefined is
 * not watched. Returns the way to stop.
 */
export function watchThread(position: () => unknown, seconds: number, onStall: (reason: string) => void): () => void {
  let last: unknown;
  // Polls are counted, since a clock runs on while the process is suspended.
  let polls = 0;
  let firstBytes = 0;
  const timer = setInterval(() => {
    const now = position();
    polls = now !== undefined && now === last ? polls + 1 : 0;
    last = now;
    if (polls === 0) return;
    const bytes = process.memoryUsage.rss();
    if (polls === 1) firstBytes = bytes;
    const isFull = bytes - firstBytes > MOST_GROWTH_BYTES;
    if (!isFull && polls * POLL_MS < 1000 * seconds) return;
    clearInterval(timer);
    onStall(isFull ? OUT_OF_MEMORY : describeEndless(seconds));
  }, POLL_MS);
  return () => clearInterval(timer);
}

/** What an error from a worker means for the tick that it was playing. */
export function deathOf(error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : `it did not end: its thread died: ${messageOf(error)}`;
}

/** Calls the listener with the exit status for each signal that asks the command to stop. */
export function onInterrupt(listener: (status: number) => void): void {
  for (const [signal, status] of Object.entries(SIGNAL_STATUS)) process.on(signal, () => listener(status));
}
