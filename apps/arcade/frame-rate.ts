import type { Clock } from 'tickproof';

/** How much of the estimate each frame replaces. */
const WEIGHT = 0.05;
/** A screen counts as faster only by this much, so that an estimate that wavers about an equal rate decides nothing. */
const MARGIN = 1.1;
/** A longer frame is a stall, and says nothing of the screen. */
const LONGEST_MS = 50;

/** How many frames a second a clock gives. */
export class FrameRate {
  private frameMs = 1000 / 60;

  /** The same clock, with its frames counted here. */
  measuring(clock: Clock): Clock {
    return {
      ...clock,
      everyFrame: (frame) => {
        let lastMs = -Infinity;
        return clock.everyFrame((nowMs) => {
          if (nowMs - lastMs <= LONGEST_MS) this.frameMs += WEIGHT * (nowMs - lastMs - this.frameMs);
          lastMs = nowMs;
          frame(nowMs);
        });
      },
    };
  }

  exceeds(perSecond: number): boolean {
    return 1000 / this.frameMs > MARGIN * perSecond;
  }
}
