import { clamp } from 'tickproof';
import type { Cell } from '../board/read-map.js';
import { outcomeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';

// A unit of the scene is one pixel of an 80x24 terminal. Cells are wider than high, so that ten rows fit there and
// a bird still has room for a tail and a beak.
export const CELL = { width: 6, height: 4 } as const;
const MOST_SHOWN = { columns: 13, rows: 10 } as const;
const MARGIN = { side: 1, top: 1, ground: 3 } as const;
/** The share of a move that is still to be drawn, tick by tick. Even the first frame shows her nearer its end. */
const GLIDE = [0.45, 0.32, 0.21, 0.12, 0.05];

/** The part of the board that a frame shows. */
export interface Camera {
  readonly width: number;
  readonly height: number;
  /** Where the bottom left corner of the board is in the scene. */
  readonly left: number;
  readonly groundY: number;
  /** Where Pepita is drawn, in cells. */
  readonly focus: Cell;
  /** Whether it shows the whole board, and so never scrolls. */
  readonly isFixed: boolean;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Shows a small board whole, and follows Pepita over a large one. */
export function cameraOf(world: SeenWorld): Camera {
  const { Position, Pepita, LastMove, single, data, tick } = world;
  const pepita = single(Pepita);
  const lag = outcomeOf(world) ? 0 : (GLIDE[tick - LastMove.tick[pepita]] ?? 0);
  const focus = { x: Position.x[pepita] - lag * LastMove.x[pepita], y: Position.y[pepita] - lag * LastMove.y[pepita] };
  const columns = Math.min(data.board.width, MOST_SHOWN.columns);
  const rows = Math.min(data.board.height, MOST_SHOWN.rows);
  const firstColumn = clamp(focus.x - (columns >> 1), 0, data.board.width - columns);
  const firstRow = clamp(focus.y - (rows >> 1) + 1, 0, data.board.height - rows);
  return {
    width: columns * CELL.width + 2 * MARGIN.side,
    height: rows * CELL.height + MARGIN.top + MARGIN.ground,
    left: MARGIN.side - firstColumn * CELL.width,
    groundY: MARGIN.top + (rows + firstRow) * CELL.height,
    focus,
    isFixed: columns === data.board.width && rows === data.board.height,
  };
}

/** The middle of a cell's floor, in the scene. */
export function floorOf({ left, groundY }: Camera, x: number, y: number): Point {
  return { x: left + (x + 0.5) * CELL.width, y: groundY - y * CELL.height };
}

export function isInView({ width, height }: Camera, floor: Point): boolean {
  const reach = CELL.width / 2;
  return floor.x > -reach && floor.x < width + reach && floor.y > 0 && floor.y < height + CELL.height;
}

/** The box of something that stands on a point. */
export function standingOn(floor: Point, width: number, height: number): Point & { width: number; height: number } {
  return { x: floor.x - width / 2, y: floor.y - height, width, height };
}
