/** Which ticks a GIF shows, and for how long. */
export interface Schedule {
  readonly ticks: readonly number[];
  /** For each frame but the last. */
  readonly delayMs: number;
  /** 1 is the game's own pace. */
  readonly speed: number;
}

const FRAME_MS = 50;
const MOST_FRAMES = 600;
/** A shrunk failure may be a few ticks, which would be over in a blink. It is slowed to last this long. */
const SHORTEST_MS = 2000;
const SLOWEST_TICK_MS = 250;
/** The format counts hundredths of a second, in 16 bits. */
const UNIT_MS = 10;
const LONGEST_DELAY_MS = 60_000;

export function scheduleOf(firstTick: number, lastTick: number, ticksPerSecond: number): Schedule {
  const count = lastTick - firstTick;
  const ownMs = 1000 / ticksPerSecond;
  const tickMs = Math.max(ownMs, Math.min(SLOWEST_TICK_MS, SHORTEST_MS / count));
  const ownStride = Math.max(1, Math.round(FRAME_MS / tickMs));
  const stride = Math.max(ownStride, Math.ceil(count / MOST_FRAMES));
  const delayMs = Math.min(LONGEST_DELAY_MS, UNIT_MS * Math.round((ownStride * tickMs) / UNIT_MS));
  const ticks = Array.from({ length: Math.ceil(count / stride) }, (_, frame) => firstTick + frame * stride);
  return { ticks: [...ticks, lastTick], delayMs, speed: (stride * ownMs) / delayMs };
}
