import type { Progress } from 'tickproof/testing';
import { wholeNumberText } from '../output.js';

/** A terminal's line is rewritten in place. A log gets a new line now and then. */
const TERMINAL_INTERVAL_MS = 250;
const LOG_INTERVAL_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

/** Shows on stderr how far a long check has come. */
export function showProgress(): { update(progress: Progress): void; clear(): void } {
  const { stderr } = process;
  const isTerminal = stderr.isTTY && process.env.TERM !== 'dumb';
  const intervalMs = isTerminal ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  const startMs = performance.now();
  let shownMs = startMs;
  return {
    update: ({ phase, runs, ticks }) => {
      const nowMs = performance.now();
      if (nowMs - shownMs < intervalMs) return;
      shownMs = nowMs;
      const seconds = Math.floor((nowMs - startMs) / 1000);
      const line = `${phase}: ${wholeNumberText(runs)} runs, ${wholeNumberText(ticks)} ticks, ${seconds} s`;
      stderr.write(isTerminal ? `${CLEAR_LINE}${line.slice(0, (stderr.columns || 80) - 1)}` : `${line}\n`);
    },
    clear: () => {
      if (isTerminal && shownMs > startMs) stderr.write(CLEAR_LINE);
    },
  };
}
