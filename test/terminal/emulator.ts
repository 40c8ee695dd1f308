import { EventEmitter } from 'node:events';
import xterm from '@xterm/headless';
import { onTestFinished } from 'vitest';

/** A terminal emulator, and ways to read its screen. */
export function emulator(columns = 80, rows = 24) {
  const terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  let showsCursor = true;
  for (const final of ['h', 'l']) {
    terminal.parser.registerCsiHandler({ prefix: '?', final }, (modes) => {
      if (modes.includes(25)) showsCursor = final === 'h';
      return false;
    });
  }
  const cell = (column, row) => terminal.buffer.active.getLine(terminal.buffer.active.baseY + row).getCell(column);
  const lines = (buffer = terminal.buffer.active) =>
    Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row).translateToString().trimEnd());
  const pixel = (x, y) => {
    const at = cell(x, y >> 1);
    return y % 2 === 1 && at.getChars() === '▄' ? at.getFgColor() : at.getBgColor();
  };
  return {
    terminal,
    cell,
    lines,
    pixel,
    text: () => lines().join('\n'),
    settled: () => new Promise<void>((resolve) => terminal.write('', resolve)),
    /** Every pixel of a colour, as [x, y]. */
    pixelsOf: (color) =>
      Array.from({ length: terminal.cols * terminal.rows * 2 }, (_, i) => [
        i % terminal.cols,
        Math.floor(i / terminal.cols),
      ]).filter(([x, y]) => pixel(x, y) === color),
    modes: () => ({
      screen: terminal.buffer.active.type,
      showsCursor,
      wraps: terminal.modes.wraparoundMode,
      reportsFocus: terminal.modes.sendFocusMode,
    }),
  };
}

export const AS_IT_WAS = { screen: 'normal', showsCursor: true, wraps: true, reportsFocus: false };

/** An emulator behind a stand-in for `process.stdout`. */
export function fakeWindow(columns = 80, rows = 24) {
  const screen = emulator(columns, rows);
  onTestFinished(() => screen.terminal.dispose());
  const writes: string[] = [];
  const write = (text) => {
    writes.push(text);
    screen.terminal.write(text);
  };
  const output = Object.assign(new EventEmitter(), { isTTY: true, columns, rows, write });
  const resize = (columns, rows) => {
    screen.terminal.resize(columns, rows);
    Object.assign(output, { columns, rows }).emit('resize');
    return screen.settled();
  };
  return { ...screen, output, writes, resize };
}

export const sceneWith = (shapes, more = {}) => ({
  width: 80,
  height: 48,
  background: '#000',
  shapes,
  hud: [],
  ...more,
});
