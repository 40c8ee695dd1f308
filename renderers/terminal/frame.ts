import type { Scene } from 'tickproof';
import { paintInColor } from './color-picture.js';
import { Grid } from './grid.js';
import { paintPlainly } from './plain-picture.js';
import { cellsOf, shorten, wrap } from './text.js';
import { fitScene } from './viewport.js';

const HUD_INK = 0xf2f4f8;
const FOOTER_INK = 0x98a2b8;
const PANEL_PAPER = 0x1c2233;
/** The most of the window's rows that the HUD may take. */
const HUD_SHARE = 1 / 3;

/** A window, and what it shows besides the scene. */
interface Layout {
  readonly columns: number;
  readonly rows: number;
  readonly hasColor: boolean;
  /** Rows to keep for the HUD, even if it needs fewer now. */
  readonly hudRows?: number;
  readonly footer?: string;
  readonly panel?: readonly string[];
}

/** Lays out the HUD, the picture under it and the footer. Also tells how many rows the HUD was given. */
export function composeFrame(scene: Scene, layout: Layout): { grid: Grid; hudRows: number } {
  const { columns, rows, footer, panel } = layout;
  const grid = new Grid(columns, rows);
  const mostHudRows = Math.floor(rows * HUD_SHARE);
  const hud: (readonly string[])[] = [];
  for (const [index, line] of scene.hud.slice(0, mostHudRows).entries()) {
    hud.push(...wrap(cellsOf(line), columns, mostHudRows - hud.length - (scene.hud.length - 1 - index)));
  }
  const hudRows = Math.max(hud.length, layout.hudRows ?? 0);
  const freeRows = rows - hudRows - (footer === undefined ? 0 : 1);
  const size = fitScene(scene, columns, freeRows);
  const top = (freeRows - Math.ceil(size.height / 2)) >> 1;
  const viewport = { ...size, column: (columns - size.width) >> 1, row: top + hudRows };
  (layout.hasColor ? paintInColor : paintPlainly)(grid, scene, viewport);

  // From the picture's edge and not centred, so that the text stays put as its numbers grow.
  const hudColumn = Math.min(viewport.column, ...hud.map((line) => columns - line.length));
  for (const [index, line] of hud.entries()) grid.write(hudColumn, top + index, line, HUD_INK);
  if (footer !== undefined) {
    const cells = shorten(cellsOf(footer), columns);
    grid.write((columns - cells.length) >> 1, rows - 1, cells, FOOTER_INK);
  }
  if (panel) drawPanel(grid, panel);
  return { grid, hudRows };
}

function drawPanel(grid: Grid, text: readonly string[]): void {
  const lines = text.slice(0, grid.rows - 2).map((line) => shorten(cellsOf(line), grid.columns - 4));
  const width = Math.max(0, ...lines.map((line) => line.length));
  const [column, row] = [(grid.columns - width - 4) >> 1, (grid.rows - lines.length - 2) >> 1];
  const writeRow = (index: number, [left, middle, right]: string): void =>
    grid.write(column, row + index, [left, ...middle.repeat(width + 2), right], FOOTER_INK, PANEL_PAPER);
  writeRow(0, '┌─┐');
  for (const [index, line] of lines.entries()) {
    writeRow(index + 1, '│ │');
    grid.write(column + 2, row + index + 1, line, HUD_INK);
  }
  writeRow(lines.length + 1, '└─┘');
}

/** A window with nothing but a message. */
export function composeMessage(message: string, columns: number, rows: number): Grid {
  const grid = new Grid(columns, rows);
  const lines = wrap(cellsOf(message), columns, rows);
  const top = (rows - lines.length) >> 1;
  for (const [index, line] of lines.entries()) grid.write((columns - line.length) >> 1, top + index, line, HUD_INK);
  return grid;
}

/** One frame as plain text with no escape sequences, in at most so many columns and rows: 80 and 24 by default. */
export function frameToText(
  scene: Scene,
  { columns = 80, rows = 24 }: { readonly columns?: number; readonly rows?: number } = {},
): string {
  if (![columns, rows].every((count) => Number.isInteger(count) && count > 0)) {
    throw new RangeError(`columns and rows must be whole numbers above 0, not ${columns} and ${rows}`);
  }
  return composeFrame(scene, { columns, rows, hasColor: false }).grid.toText();
}
