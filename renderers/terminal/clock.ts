import type { Clock } from 'tickproof';

const FRAME_MS = 16;

/** Real time for `createLoop` in Node, at about 60 frames a second. */
export const terminalClock: Clock = {
  now: () => performance.now(),
  everyFrame: (frame) => {
    const timer = setInterval(() => frame(performance.now()), FRAME_MS);
    return () => clearInterval(timer);
  },
};
