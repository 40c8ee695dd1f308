/** Browsers round frame times to as much as a millisecond. */
const ROUNDING_MS = 1.05;
/** How far the paced time may stray from the clock's. */
const SLACK_MS = 2 * ROUNDING_MS;
/** A screen of 59.94 Hz counts as one of 60. */
const RATE_TOLERANCE = 0.005;
const MOST_AVERAGED = 64;

/**
 * Takes the rounding out of frame times. Where a frame is a whole number of ticks, or a tick of frames, it counts as
 * exactly that, so that the rounding cannot tip a tick into the next frame. No time is lost: the difference is carried,
 * and given back once it passes the slack.
 */
export class Pacer {
  private meanMs = 0;
  private averaged = 0;
  private carriedMs = 0;

  /** The ticks that a frame is worth, in fractions too. */
  ticksIn(elapsedMs: number, tickMs: number): number {
    if (elapsedMs === 0) return 0;
    this.averaged = Math.abs(elapsedMs - this.meanMs) > SLACK_MS ? 1 : Math.min(this.averaged + 1, MOST_AVERAGED);
    this.meanMs += (elapsedMs - this.meanMs) / this.averaged;
    const { meanMs } = this;
    const evenMs = meanMs > tickMs ? tickMs * Math.round(meanMs / tickMs) : tickMs / Math.round(tickMs / meanMs);
    const isEven = Math.abs(meanMs - evenMs) <= ROUNDING_MS / this.averaged + RATE_TOLERANCE * evenMs;
    const dueMs = elapsedMs + this.carriedMs;
    const pacedMs = Math.max(0, isEven ? Math.max(dueMs - SLACK_MS, Math.min(dueMs + SLACK_MS, evenMs)) : dueMs);
    this.carriedMs = dueMs - pacedMs;
    return pacedMs / tickMs;
  }
}
