import type { Clock } from 'tickproof';

/** The browser's animation frames, as a clock for `createLoop`. It stands still while the page is hidden. */
export const canvasClock: Clock = {
  now: () => performance.now(),
  everyFrame(frame) {
    const run = (nowMs: number): void => {
      // Asked for first, so that the clock outlives a frame that throws, and a frame can stop it.
      request = requestAnimationFrame(run);
      frame(nowMs);
    };
    let request = requestAnimationFrame(run);
    return () => cancelAnimationFrame(request);
  },
};
