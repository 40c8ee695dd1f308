import { describeEndless, OUT_OF_MEMORY } from '../../../core/internal.js';
import { warn } from '../output.js';
import { startThread } from '../threads/game-thread.js';
import { deathOf, onInterrupt, patience, watchThread } from '../threads/watchdog.js';
import type { CheckFlags } from './check-flags.js';

export interface CheckJob {
  readonly name: string;
  readonly flags: CheckFlags;
  /** Shared. The exit status of the signal that has come, or 0. */
  readonly interrupt: Int32Array;
  /** Shared. How many calls of the game's code the check has begun, and 1 while they are to be watched. */
  readonly calls: Float64Array;
  readonly death?: { readonly call: number; readonly reason: string };
}

/**
 * Runs a check on a thread, and returns its exit status. If a call of the game's code stalls or kills the thread, the
 * check is run again: it is deterministic, so it comes to the same call, and fails there without making it.
 */
export async function superviseCheck(name: string, flags: CheckFlags): Promise<number> {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  let giveUp = (): void => {};
  let isPlaying = (): boolean => false;
  onInterrupt((status) => {
    // A second signal does not wait for the report, and before the first tick there is none to wait for.
    if (Atomics.exchange(interrupt, 0, status) !== 0 || !isPlaying()) giveUp();
  });

  const attempt = async (death?: CheckJob['death']): Promise<number> => {
    const calls = new Float64Array(new SharedArrayBuffer(16));
    const { worker, status } = startThread(flags.sameAs === undefined ? 'check-worker.js' : 'same-as-worker.js', {
      name,
      flags,
      interrupt,
      calls,
      death,
    } satisfies CheckJob);
    let stall: string | undefined;
    isPlaying = () => calls[0] > 0;
    giveUp = () => void worker.terminate();
    const position = (): number | undefined => (calls[1] === 1 ? calls[0] : undefined);
    const unwatch = watchThread(position, patience(flags.timeout), (reason) => {
      stall = reason === OUT_OF_MEMORY ? reason : describeEndless(flags.timeout);
      void worker.terminate();
    });
    try {
      return await status.finally(unwatch);
    } catch (error) {
      if (interrupt[0] !== 0) {
        warn('Interrupted.');
        return interrupt[0];
      }
      const reason = stall ?? deathOf(error);
      if (death !== undefined || position() === undefined)
        throw new Error(`the check stopped in the game's code, and ${reason}`);
      return attempt({ call: calls[0], reason });
    }
  };
  return attempt();
}
