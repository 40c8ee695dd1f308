import type { Renderer, Scene } from 'tickproof';
import { type Colors, describeChanges } from './changes.js';
import { composeFrame, composeMessage } from './frame.js';
import type { Grid } from './grid.js';
import { byProcessEnd } from './process-end.js';
import type { TerminalOutput } from './streams.js';

/** Where a terminal renderer draws, and what it shows besides the scene. */
export interface TerminalRendererSettings {
  /** `process.stdout` by default. */
  readonly output?: TerminalOutput;
  /** By default, what the output says that it can show. */
  readonly colors?: Colors;
  /** Gives the bottom line, at each draw. */
  readonly footer?: (columns: number) => string;
  /** Gives the lines of a box over the picture, or undefined for none, at each draw. It is told the room inside. */
  readonly panel?: (columns: number, rows: number) => readonly string[] | undefined;
}

/** A renderer that fills a terminal's window. */
export interface TerminalRenderer extends Renderer<unknown> {
  /** True while a message about the window's size stands in for the picture. */
  readonly isTooSmall: boolean;
  draw(scene: Scene): void;
  /** Draws the last scene again, for when the footer or panel has changed. */
  redraw(): void;
}

const SMALLEST = { columns: 40, rows: 12 };
/** The alternate screen, no cursor, no wrapping at the right edge. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
/** Each screen has its own keyboard mode, so this one's is dropped here in case the keyboard closes later. */
const LEAVE = '\x1b[<u\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';
/** A terminal that knows this shows the text all at once. */
const atOnce = (text: string): string => `\x1b[?2026h${text}\x1b[?2026l`;

function colorsOf(output: TerminalOutput): Colors {
  const { NO_COLOR, FORCE_COLOR, COLORTERM = '' } = process.env;
  if (NO_COLOR && !FORCE_COLOR) return 'none';
  // Inside tmux, Node answers 256 without looking at COLORTERM.
  if (!FORCE_COLOR && /^(truecolor|24bit)$/.test(COLORTERM)) return 'true';
  // Node takes an empty NO_COLOR as set, against that convention's own rule.
  const bits = output.getColorDepth?.({ ...process.env, NO_COLOR: NO_COLOR || undefined }) ?? 8;
  return bits >= 24 ? 'true' : bits >= 4 ? '256' : 'none';
}

/** Makes a renderer that takes the terminal at its first draw, and gives it back on `close` or when the process ends. */
export function createTerminalRenderer(settings: TerminalRendererSettings = {}): TerminalRenderer {
  const { output = process.stdout, footer, panel } = settings;
  const colors = output.isTTY ? (settings.colors ?? colorsOf(output)) : 'none';
  let scene: Scene | undefined;
  let shown: Grid | undefined;
  /** The most that the HUD has needed, so that a line that comes and goes does not rescale the picture. */
  let hudRows = 0;
  let giveBack: (() => void) | undefined;
  let isClosed = false;

  const size = (): typeof SMALLEST => ({ columns: output.columns || 80, rows: output.rows || 24 });
  const isTooSmall = (): boolean => size().columns < SMALLEST.columns || size().rows < SMALLEST.rows;

  const compose = (present: Scene): Grid => {
    const { columns, rows } = size();
    if (isTooSmall()) {
      const message = `Window too small: ${columns}x${rows}, needs ${SMALLEST.columns}x${SMALLEST.rows}`;
      return composeMessage(message, columns, rows);
    }
    const notes = { footer: footer?.(columns), panel: panel?.(columns - 4, rows - 2) };
    const frame = composeFrame(present, { columns, rows, hasColor: colors !== 'none', hudRows, ...notes });
    hudRows = frame.hudRows;
    return frame.grid;
  };

  const takeTerminal = (): string => {
    output.on?.('resize', onResize);
    giveBack = byProcessEnd(() => {
      isClosed = true;
      output.off?.('resize', onResize);
      output.write(LEAVE);
    });
    return ENTER;
  };

  const redraw = (): void => {
    if (!scene || isClosed) return;
    const grid = compose(scene);
    const before = shown?.columns === grid.columns && shown.rows === grid.rows ? shown : undefined;
    shown = grid;
    const changes = describeChanges(before, grid, colors);
    if (changes === '') return;
    output.write(output.isTTY ? (giveBack ? '' : takeTerminal()) + atOnce(changes) : `${grid.toText()}\n\n`);
  };

  const onResize = (): void => {
    shown = undefined;
    hudRows = 0;
    redraw();
  };

  return {
    get isTooSmall() {
      return isTooSmall();
    },
    draw: (next) => {
      scene = next;
      redraw();
    },
    redraw,
    close: () => {
      isClosed = true;
      giveBack?.();
    },
  };
}
