import { clamp } from 'tickproof';
import type { Board } from '../board/board.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A unit of the scene is a pixel of an 80×24 terminal, under two lines of status and over one of keys. */
export const SCREEN = { width: 80, height: 42 } as const;

/** One column or row, in units. */
export const PITCH = 5;

/** The strip that holds the map of a large board. It also covers what spills out of the panes beside it. */
export const SIDEBAR_WIDTH = 18;

/** Room around the centres of the outermost cubes. The top holds a hopper and his name. */
const MARGIN = { side: 5, top: 6.5, bottom: 5.5 } as const;

/** How far apart two players can be and still share a pane with room to look ahead. */
const WIDEST_SPREAD = { columns: 8, rows: 4 } as const;

/** The least and greatest columns and rows of some points. */
export interface Bounds {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** One pane's look at the board. */
export interface Camera {
  /** The centre of the top of a cube at this column and row. */
  readonly project: (place: Point) => Point;
  readonly isInSight: (place: Point) => boolean;
  /** Whether it shows the whole board, and so never scrolls. */
  readonly isFixed?: boolean;
}

interface Layout {
  readonly cameras: readonly Camera[];
  readonly bounds: Bounds;
  /** Where the sidebar starts, if the board does not fit. */
  readonly sidebarX?: number;
}

function boundsOf(points: readonly Point[]): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** The room that a board needs, in units. */
function extentOf({ left, right, top, bottom }: Bounds): Bounds {
  return {
    left: left * PITCH - MARGIN.side,
    right: right * PITCH + MARGIN.side,
    top: top * PITCH - MARGIN.top,
    bottom: bottom * PITCH + MARGIN.bottom,
  };
}

/** Where a pane starts on one axis: centred on what fits in it, or else following the focus as far as the edges. */
function paneStart(size: number, from: number, to: number, focus: number): number {
  if (to - from <= size) return from - Math.floor((size - (to - from)) / 2);
  return clamp(focus - Math.floor(size / 2), from, to - size);
}

function createCamera(extent: Bounds, focus: Point, paneX: number, width: number): Camera {
  const left = paneStart(width, extent.left, extent.right, focus.x * PITCH) - paneX;
  // Half a unit up, since a cube's top is crisp when its centre is that of a pixel.
  const top = paneStart(SCREEN.height, extent.top, extent.bottom, focus.y * PITCH - 0.5);
  const project = ({ x, y }: Point): Point => ({ x: x * PITCH - left, y: y * PITCH - top });
  const isInSight = (place: Point): boolean => {
    const { x, y } = project(place);
    return x > paneX - PITCH && x < paneX + width + PITCH && y > -PITCH && y < SCREEN.height + 2 * PITCH;
  };
  return { project, isInSight };
}

/** Shows a board whole if it fits. A larger one scrolls with one or two players, in two panes if they are far apart. */
export function layOut({ cubes, platforms }: Board, [first, second = first]: readonly Point[]): Layout {
  const bounds = boundsOf([...cubes, ...platforms]);
  const extent = extentOf(bounds);
  const middle = { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 };
  if (extent.right - extent.left <= SCREEN.width && extent.bottom - extent.top <= SCREEN.height) {
    return { bounds, cameras: [{ ...createCamera(extent, middle, 0, SCREEN.width), isFixed: true }] };
  }
  const room = SCREEN.width - SIDEBAR_WIDTH;
  if (Math.abs(first.x - second.x) <= WIDEST_SPREAD.columns && Math.abs(first.y - second.y) <= WIDEST_SPREAD.rows) {
    return { bounds, cameras: [createCamera(extent, middle, 0, room)], sidebarX: room };
  }
  const half = room / 2;
  const cameras = [createCamera(extent, second, 0, half), createCamera(extent, first, half + SIDEBAR_WIDTH, half)];
  return { bounds, cameras, sidebarX: half };
}
