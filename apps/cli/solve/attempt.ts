import { format, parse } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Game } from 'tickproof';
import type { Solution, SolveSettings } from 'tickproof/testing';
import { solveWithin } from '../../../core/testing/internal.js';
import { namingFiles } from '../files.js';
import type { Settings } from '../flags.js';
import { keepReplay } from '../keep-replay.js';
import { warn, wholeNumberText } from '../output.js';
import { createProgressLine } from '../progress-line.js';
import type { SolveFlags } from './solve-flags.js';

/** One search, and where its ways were written. */
export interface Attempt {
  readonly solution: Solution;
  readonly seconds: number;
  readonly isInterrupted: boolean;
  readonly files: Readonly<Record<'goal' | 'stuck' | 'failure', string | undefined>>;
}

export const STATUS = { reached: 0, failed: 1, refused: 2, impossible: 3, 'gave up': 4, interrupted: 130 } as const;

/** A search that is cut off after so long without progress was not merely slow. */
const STALL_SECONDS = 3;
const MOST_TIMEOUT_MS = 0xffff_ffff;

/** Solves under one set of options. In a sweep, `label` tells its progress and its files from the others'. */
export function attempt(game: Game, { options, paths }: Settings, flags: SolveFlags, label?: string): Attempt {
  const { goal, all, hints, seed, maxStates, maxMegabytes, seconds } = flags;
  const progress = createProgressLine();
  const startMs = performance.now();
  const elapsed = (): number => (performance.now() - startMs) / 1000;
  let progressSeconds = 0;
  const onProgress: SolveSettings['onProgress'] = ({ states, depth, megabytes }) => {
    progressSeconds = elapsed();
    progress.show(() => {
      const [count, memory, time] = [states, megabytes, elapsed()].map(wholeNumberText);
      return `${label ?? 'solving'}: ${count} states, depth ${depth}, ${memory} MB, ${time} s`;
    });
  };
  let isInterrupted = false;
  // A signal handler would wait for the search to yield. This stops it at once, even in a tick that never ends.
  const supervise = (search: () => void): void => {
    const timeout = seconds && Math.min(MOST_TIMEOUT_MS, Math.ceil(1000 * seconds));
    try {
      runInNewContext('search()', { search }, { breakOnSigint: true, displayErrors: false, timeout });
    } catch (error) {
      const { code } = Object(error);
      isInterrupted = code === 'ERR_SCRIPT_EXECUTION_INTERRUPTED';
      if (!isInterrupted && code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      progress.clear();
      const stalled = Math.floor(elapsed() - progressSeconds);
      if (stalled >= STALL_SECONDS)
        warn(`It made no progress in the last ${stalled} s. If a tick never ends, check finds its loop.`);
    } finally {
      progress.clear();
    }
  };
  const settings = { goal, all, hints, seed, options, maxStates, maxMegabytes, onProgress };
  const solution = namingFiles(paths, () => solveWithin(game, settings, supervise));
  return { solution, seconds: elapsed(), isInterrupted, files: writeWays(solution, withSuffix(flags.out, label)) };
}

export function statusOf({ solution: { verdict, limit }, isInterrupted }: Attempt): number {
  if (verdict === 'failed') return STATUS.failed;
  // With --all, a way to the goal is only half of the answer.
  return isInterrupted ? STATUS.interrupted : STATUS[limit ? 'gave up' : verdict];
}

function writeWays({ replay, stuck, failure, verdict }: Solution, out: string | undefined): Attempt['files'] {
  return {
    goal: replay && keepReplay(replay, out),
    stuck: stuck?.replay && verdict === 'reached' ? keepReplay(stuck.replay, withSuffix(out, 'stuck')) : undefined,
    failure: failure?.replay && keepReplay(failure.replay, replay ? withSuffix(out, 'failure') : out),
  };
}

function withSuffix(path: string | undefined, suffix: string | undefined): string | undefined {
  if (path === undefined || suffix === undefined) return path;
  // Nothing belongs beside a device such as /dev/stdout.
  if (/^\/dev\/(fd\/)?[^/]+$/.test(path)) return undefined;
  const { dir, name, ext } = parse(path);
  return format({ dir, name: `${name}-${encodeURIComponent(suffix.replace('=', '-'))}`, ext });
}
