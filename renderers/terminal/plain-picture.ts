import { clamp, type Scene } from 'tickproof';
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

  const fill = (runs: readonly Run[], glyph: readonly string[]): void => {
    for (const [row, from, to, color] of runs) {
      for (let x = from; x < to; x++) {
        if (glyph.length === 0) write(x, row, [shadeOf(color)]);
        else if (!glyph.includes('')) write(x, row, [glyph[x % glyph.length]]);
        else if ((x - from) % glyph.length === 0 && x + glyph.length <= viewport.width) write(x, row, glyph);
      }
    }
  };

  const paintFigure = (shape: Figure): void => {
    const glyph = shorten(cellsOf(shape.glyph ?? ''), viewport.width);
    const runs = runsInCells(shape, viewport);
    if (glyph.length === 0 || runs.length === 0 || shape.kind !== 'sprite' || isTile(shape.sprite)) {
      fill(runs, glyph);
      return;
    }
    const x = Math.round((shape.x + shape.width / 2) * viewport.scale - glyph.length / 2);
    const middle = Math.floor(((shape.y + shape.height / 2) * viewport.scale) / 2);
    const row = clamp(middle, runs[0][0], runs[runs.length - 1][0]);
    // Blanks beside the glyph set it off from what is behind. The sprite's other rows would only hide things.
    fill(
      runs.filter(([own]) => own === row),
      [' '],
    );
    write(clamp(x, 0, viewport.width - glyph.length), row, glyph);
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
  const [upper, lower]: Run[][] = [[], []];
  rasterize(shape, viewport, (y, from, to, color) => (y & 1 ? lower : upper).push([y >> 1, from, to, color]));
  // Polygons take only whole cells: with no colour to part them, neighbouring faces would run together.
  const whole = shape.kind === 'polygon' ? lower.flatMap((run) => overlapsOf(run, upper)) : [];
  return [whole, lower].find((runs) => runs.length > 0) ?? upper;
}

function overlapsOf([row, from, to, color]: Run, others: readonly Run[]): Run[] {
  return others
    .filter((other) => other[0] === row && other[1] < to && from < other[2])
    .map((other) => [row, Math.max(from, other[1]), Math.min(to, other[2]), color]);
}
