// Turns a terminal's text into a PNG, with exact half blocks. It needs Chromium, at $CHROMIUM or /usr/bin/chromium.
// Start the game with COLORTERM=truecolor, or inside tmux it draws in 256 colours.
//   tmux capture-pane -e -p -N | node .scripts/terminal-picture.mjs picture.png
import { readFileSync, writeFileSync } from 'node:fs';
import xterm from '@xterm/headless';
import { chromium } from 'playwright-core';
import stringWidth from 'string-width';

const [path] = process.argv.slice(2);
if (!path) {
  console.error('usage: node .scripts/terminal-picture.mjs PICTURE.png < TEXT');
  process.exit(2);
}

const lines = readFileSync(0, 'utf8').replace(/\n$/, '').split('\n');
const columns = Math.max(80, ...lines.map((line) => stringWidth(line)));
const terminal = new xterm.Terminal({ cols: columns, rows: lines.length, allowProposedApi: true });
// Trailing blanks may have been cut, so each line's last colour is carried to its end.
const padded = lines.map((line) => line + ' '.repeat(columns - stringWidth(line)));
await new Promise((resolve) => terminal.write(padded.join('\r\n'), resolve));

function paletteColor(index) {
  if (index >= 232) return (8 + (index - 232) * 10) * 0x010101;
  if (index < 16) return [0xff0000, 0xff00, 0xff].reduce((sum, part, bit) => sum + (index & (1 << bit) ? part : 0), 0);
  const level = (divisor) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / divisor) % 6];
  return (level(36) << 16) | (level(6) << 8) | level(1);
}

function cssColor(value, isRgb, fallback) {
  return value < 0 ? fallback : `#${(isRgb ? value : paletteColor(value)).toString(16).padStart(6, '0')}`;
}

const cells = lines.flatMap((_, row) =>
  Array.from({ length: columns }, (_, column) => {
    const cell = terminal.buffer.active.getLine(row).getCell(column);
    const ink = cssColor(cell.getFgColor(), cell.isFgRGB(), '#dddddd');
    return { row, column, text: cell.getChars(), ink, paper: cssColor(cell.getBgColor(), cell.isBgRGB(), '#0c0e14') };
  }),
);

function paint({ cells, columns, rows }) {
  const side = 10;
  const canvas = Object.assign(document.createElement('canvas'), { width: columns * side, height: rows * side * 2 });
  const context = canvas.getContext('2d');
  context.font = '16.6px "DejaVu Sans Mono", monospace';
  for (const { row, column, paper } of cells) {
    context.fillStyle = paper;
    context.fillRect(column * side, row * side * 2, side, side * 2);
  }
  for (const { row, column, text, ink } of cells) {
    context.fillStyle = ink;
    if (text === '▄') context.fillRect(column * side, (row * 2 + 1) * side, side, side);
    else context.fillText(text, column * side, (row * 2 + 1.55) * side);
  }
  return canvas.toDataURL().split(',')[1];
}

const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
try {
  const page = await browser.newPage();
  writeFileSync(path, await page.evaluate(paint, { cells, columns, rows: lines.length }), 'base64');
} finally {
  await browser.close();
}
