import { printable } from './output.js';

/** One line on stderr that is rewritten in place. Where stderr is no terminal, a plain line now and then. */
export interface ProgressLine {
  /** May be called as often as you like: the text is asked for only when a line is due. */
  show(text: () => string): void;
  clear(): void;
}

const TERMINAL_PERIOD_MS = 100;
const LOG_PERIOD_MS = 5000;

export function createProgressLine(): ProgressLine {
  const { stderr } = process;
  const inPlace = stderr.isTTY && process.env.TERM !== 'dumb';
  let shownAtMs = performance.now();
  let isShown = false;
  return {
    show: (text) => {
      if (performance.now() - shownAtMs < (inPlace ? TERMINAL_PERIOD_MS : LOG_PERIOD_MS)) return;
      shownAtMs = performance.now();
      isShown = true;
      const line = printable(text());
      stderr.write(inPlace ? `\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`);
    },
    clear: () => {
      if (inPlace && isShown) stderr.write('\r\x1b[K');
      isShown = false;
    },
  };
}
