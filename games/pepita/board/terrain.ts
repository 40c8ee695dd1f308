import { DIRECTIONS, type Phase } from '../data.js';
import { type Board, isSilvestresGround } from './read-map.js';

/** A board as tables indexed by `x + y * width`, so that a planner never has to scan entities. */
export interface Terrain {
  readonly isWall: Readonly<Uint8Array>;
  /** The shortest safe way to the nest without gravity, or `NO_WAY`. */
  readonly cellsToNest: Readonly<Int32Array>;
}

export const NO_WAY = -1;

export function isOnBoard({ width, height }: Board, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** Whether a cell has the ground or a wall right below it. */
export function isPerch(
  { board, terrain }: { readonly board: Board; readonly terrain: Terrain },
  cell: number,
): boolean {
  return cell < board.width || terrain.isWall[cell - board.width] === 1;
}

export function surveyTerrain(board: Board, { hasStakes }: Phase): Terrain {
  const { width, height, nest, walls } = board;
  const isWall = new Uint8Array(width * height);
  for (const { x, y } of walls) isWall[x + y * width] = 1;

  const cellsToNest = new Int32Array(width * height).fill(NO_WAY);
  const queue = [nest.x + nest.y * width];
  cellsToNest[queue[0]] = 0;
  for (const from of queue) {
    for (const direction of DIRECTIONS) {
      const x = (from % width) + direction.x;
      const y = Math.floor(from / width) + direction.y;
      const to = x + y * width;
      if (!isOnBoard(board, x, y) || isWall[to] || cellsToNest[to] !== NO_WAY) continue;
      if (hasStakes && isSilvestresGround(x, y)) continue;
      cellsToNest[to] = cellsToNest[from] + 1;
      queue.push(to);
    }
  }
  return { isWall, cellsToNest };
}
