import type { Scene } from 'tickproof';
import { distance, parseColor, type Rgb } from './color.js';
import type { Grid } from './grid.js';
import { createLabelPlacer } from './labels.js';
import { type Figure, rasterize } from './rasterize.js';
import { isTile } from './sprites.js';
import { cellsOf, shorten } from './text.js';
import type { Viewport } from './viewport.js';

/** From like the background to most unlike it. */
const SHADES = ' .:-=+*#%@';
/** Where glyphs mark what matters, the rest is scenery and must not compete with them. */
const QUIET_SHADES = '  ..::';
const LEAST_OPACITY = { marked: 0.2, unmarked: 0.5 };

/** Paints a scene in characters alone: glyphs where shapes have them, and shades where they do not. */
export function paintPlainly(grid: Grid, scene: Scene, viewport: Viewport): void {
  const background = parseColor(scene.background);
  const shades = scene.shapes.some(({ glyph }) => glyph) ? QUIET_SHADES : SHADES;
  const shadeOf = (color: Rgb): string => shades[Math.ceil(distance(color, background) * (shades.length - 1) - 0.25)];
  const place = createLabelPlacer(viewport, grid.columns);
  const write = (x: number, row: number, cells: readonly string[]): void =>
    grid.write(viewport.column + x, viewport.row + row, cells, 0);

  const paintFigure = (shape: Figure): void => {
    const glyph = cellsOf(shape.glyph ?? '');
    const isCentred = glyph.length > 0 && shape.kind === 'sprite' && !isTile(shape.sprite);
    const runs = runsInCells(shape, viewport);
    for (const [row, from, to, color] of runs) {
      for (let x = from; x < to; x++) {
        if (glyph.length === 0) write(x, row, [shadeOf(color) ?? ' ']);
        else if (isCentred) write(x, row, [' ']);
        else if (!glyph.includes('')) write(x, row, [glyph[x % glyph.length]]);
        else if ((x - from) % glyph.length === 0 && x + glyph.length <= viewport.width) write(x, row, glyph);
      }
    }
    if (!isCentred || runs.length === 0) return;
    const cells = shorten(glyph, viewport.width);
    const x = Math.round((shape.x + shape.width / 2) * viewport.scale - cells.length / 2);
    const row = Math.floor(((shape.y + shape.height / 2) * viewport.scale) / 2);
    const rowInSprite = Math.max(runs[0][0], Math.min(runs[runs.length - 1][0], row));
    write(Math.max(0, Math.min(viewport.width - cells.length, x)), rowInSprite, cells);
  };

  for (const shape of scene.shapes) {
    const { opacity = 1, glyph, detail } = shape;
    if (detail || !(opacity >= LEAST_OPACITY[glyph || shape.kind === 'label' ? 'marked' : 'unmarked'])) continue;
    if (shape.kind !== 'label') paintFigure(shape);
    else {
      const placed = place(shape);
      if (placed) grid.write(placed.column, placed.row, placed.cells, 0);
    }
  }
}

type Run = [row: number, from: number, to: number, color: Rgb];

/** A shape in rows of cells. A cell goes by its lower pixel, unless that would lose the whole shape. */
function runsInCells(shape: Figure, viewport: Viewport): Run[] {
  const halves: [Run[], Run[]] = [[], []];
  rasterize(shape, viewport, (y, from, to, color) => halves[y & 1].push([y >> 1, from, to, color]));
  return halves[1].length > 0 ? halves[1] : halves[0];
}
