import { clamp, type Shape } from 'tickproof';
import { cellsOf, shorten } from './text.js';
import type { Viewport } from './viewport.js';

type Label = Extract<Shape, { kind: 'label' }>;

/** A label as a run of cells on the screen. */
interface PlacedLabel {
  readonly label: Label;
  readonly cells: readonly string[];
  readonly column: number;
  readonly row: number;
}

const SHARE_BEFORE_ANCHOR = { left: 0, center: 0.5, right: 1 };

/**
 * Makes the function that places one frame's labels in turn. Letters cannot shrink with the picture, so a label is
 * moved to stay in it, and to the next row if it would hide another.
 */
export function createLabelPlacer(viewport: Viewport, columns: number): (label: Label) => PlacedLabel | undefined {
  const { scale, width, height } = viewport;
  const lastRow = viewport.row + Math.ceil(height / 2) - 1;
  const placed: PlacedLabel[] = [];

  return (label) => {
    const text = cellsOf(label.text);
    const cells = shorten(label.background && text.length > 1 ? [' ', ...text, ' '] : text, columns);
    const left = Math.round(label.x * scale - cells.length * SHARE_BEFORE_ANCHOR[label.align ?? 'center']);
    const y = label.y * scale;
    if (!(text.length > 0 && left + cells.length >= 0 && left <= width && y >= -2 && y <= height + 2)) return undefined;
    const inPicture = cells.length <= width ? clamp(left, 0, width - cells.length) : (width - cells.length) >> 1;
    const column = clamp(viewport.column + inPicture, 0, columns - cells.length);
    const wanted = clamp(viewport.row + Math.floor(y / 2), viewport.row, lastRow);
    // The same text twice is a shadow, which belongs underneath.
    const hiddenIn = (row: number): PlacedLabel | undefined =>
      placed.find(
        (other) =>
          other.row === row &&
          other.label.text !== label.text &&
          other.column < column + cells.length &&
          column < other.column + other.cells.length,
      );
    const away = label.y < (hiddenIn(wanted)?.label.y ?? 0) ? -1 : 1;
    const isFree = (row: number): boolean => row >= viewport.row && row <= lastRow && !hiddenIn(row);
    placed.push({ label, cells, column, row: [wanted, wanted + away, wanted - away].find(isFree) ?? wanted });
    return placed[placed.length - 1];
  };
}
