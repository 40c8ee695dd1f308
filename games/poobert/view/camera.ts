import type { Board } from '../board/board.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The scene's usual size. A unit is a pixel of an 80×24 terminal, under two lines of status and over one of keys. */
export const SCREEN = { width: 80, height: 42 } as const;

/** One column or row, in units. */
export const PITCH = 5;

/** Room around the centres of the outermost cubes. The top holds a hopper and his name. */
const MARGIN = { side: 5, top: 6.5, bottom: 5.5 } as const;
/** How many columns and rows stay in sight beyond two players who are far apart. */
const LOOK_AHEAD = 2;

/** The least and greatest columns and rows of some points. */
export interface Bounds {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export interface Camera {
  readonly width: number;
  readonly height: number;
  /** How many times larger than usual the scene is. */
  readonly zoom: number;
  readonly board: Bounds;
  readonly showsAll: boolean;
  /** The centre of the top of a cube at this column and row. */
  readonly project: (place: Point) => Point;
  readonly isInSight: (place: Point) => boolean;
}

function boundsOf(points: readonly Point[]): Bounds {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

/** Where a window starts on one axis: centred on what fits in it, or else following the focus as far as the edges. */
function windowStart(size: number, from: number, to: number, focus: number): number {
  if (to - from <= size) return from - Math.floor((size - (to - from)) / 2);
  return Math.max(from, Math.min(to - size, Math.fround(focus - size / 2)));
}

/** Shows a board whole if it fits. A larger one scrolls with the places to follow, and zooms out to keep them all. */
export function createCamera({ cubes, platforms }: Board, followed: readonly Point[]): Camera {
  const board = boundsOf([...cubes, ...platforms]);
  const focus = boundsOf(followed);
  const [fromX, toX] = [board.left * PITCH - MARGIN.side, board.right * PITCH + MARGIN.side];
  const [fromY, toY] = [board.top * PITCH - MARGIN.top, board.bottom * PITCH + MARGIN.bottom];
  const zoomFor = (spread: number, whole: number, size: number): number =>
    Math.min(whole, (spread + 2 * LOOK_AHEAD + 1) * PITCH) / size;
  const zoom = Math.max(
    1,
    zoomFor(focus.right - focus.left, toX - fromX, SCREEN.width),
    zoomFor(focus.bottom - focus.top, toY - fromY, SCREEN.height),
  );
  const [width, height] = [SCREEN.width * zoom, SCREEN.height * zoom];
  const left = windowStart(width, fromX, toX, ((focus.left + focus.right) * PITCH) / 2);
  // Half a unit up, since a cube's top is crisp when its centre is that of a pixel.
  const top = windowStart(height, fromY, toY, ((focus.top + focus.bottom) * PITCH) / 2 - 0.5);
  const project = ({ x, y }: Point): Point => ({ x: x * PITCH - left, y: y * PITCH - top });
  const isInSight = (place: Point): boolean => {
    const { x, y } = project(place);
    return x > -PITCH && x < width + PITCH && y > -PITCH && y < height + 2 * PITCH;
  };
  return { width, height, zoom, board, showsAll: toX - fromX <= width && toY - fromY <= height, project, isInSight };
}
