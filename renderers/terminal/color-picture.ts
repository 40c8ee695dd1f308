import type { Scene } from 'tickproof';
import { blend, parseColor } from './color.js';
import { BACKDROP, type Grid } from './grid.js';
import { createLabelPlacer } from './labels.js';
import { rasterize } from './rasterize.js';
import type { Viewport } from './viewport.js';

/** A picture of fewer pixels is coarse, and leaves out shapes marked as `detail`. */
const PIXELS_FOR_DETAIL = 8000;

/** Paints a scene in half blocks: a cell's paper is its upper pixel, and its ink the lower. */
export function paintInColor(grid: Grid, scene: Scene, viewport: Viewport): void {
  const { characters, inks, papers, columns } = grid;
  const { width, height } = viewport;
  const rows = Math.ceil(height / 2);
  const pixels = new Int32Array(width * rows * 2).fill(BACKDROP).fill(parseColor(scene.background), 0, width * height);
  const cellAt = (x: number, y: number): number => (viewport.row + (y >> 1)) * columns + viewport.column + x;
  const lettered = new Set<number>();
  const place = createLabelPlacer(viewport, columns);

  const paperAt = (x: number, y: number): number =>
    x < 0 || x >= width ? BACKDROP : blend(pixels[y * width + x], pixels[(y + 1) * width + x], 0.5);

  for (const shape of scene.shapes) {
    const { opacity = 1 } = shape;
    if (!(opacity > 0) || (shape.detail && width * height < PIXELS_FOR_DETAIL)) continue;
    if (shape.kind !== 'label') {
      rasterize(shape, viewport, (y, from, to, color) => {
        if (opacity >= 1) pixels.fill(color, y * width + from, y * width + to);
        else for (let i = y * width + from; i < y * width + to; i++) pixels[i] = blend(pixels[i], color, opacity);
        for (let cell = cellAt(from, y); lettered.size > 0 && cell < cellAt(to, y); cell++) {
          if (!lettered.has(cell)) continue;
          // A cell is two pixels, and each has half a say in its colours.
          inks[cell] = blend(inks[cell], color, opacity / 2);
          papers[cell] = blend(papers[cell], color, opacity / 2);
          if (opacity < 1) continue;
          grid.erase(cell);
          lettered.delete(cell);
        }
      });
      continue;
    }
    const placed = place(shape);
    if (!placed) continue;
    const { column, row, cells } = placed;
    const [ink, plate] = [parseColor(shape.color), shape.background ? parseColor(shape.background) : undefined];
    grid.write(column, row, cells, ink);
    for (let offset = 0; offset < cells.length; offset++) {
      const cell = row * columns + column + offset;
      const under = paperAt(column + offset - viewport.column, (row - viewport.row) * 2);
      papers[cell] = plate === undefined ? under : blend(under, plate, opacity);
      inks[cell] = blend(under, ink, opacity);
      if (plate !== undefined || cells[offset] !== ' ') lettered.add(cell);
      else lettered.delete(cell);
    }
  }

  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x++) {
      const cell = cellAt(x, y);
      if (lettered.has(cell)) continue;
      papers[cell] = pixels[y * width + x];
      inks[cell] = pixels[(y + 1) * width + x];
      characters[cell] = papers[cell] === inks[cell] ? ' ' : '▄';
    }
  }
}
