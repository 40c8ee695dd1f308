/** A cube is its index in `Board.cubes`. This stands for none. */
export const VOID = -1;

/** A letter of a board, at its column and row. */
export interface Spot {
  readonly mark: string;
  readonly x: number;
  readonly y: number;
}

export interface Cube extends Spot {
  /** The cube one hop away in each direction, or `VOID`. */
  readonly next: readonly number[];
  /** The same without the voids. */
  readonly neighbors: readonly number[];
  /** Neither a Mega Jump nor a Switch. */
  readonly isOrdinary: boolean;
}

/** What never changes in a level. */
export interface Board {
  /** In reading order, which is also back to front. */
  readonly cubes: readonly Cube[];
  readonly platforms: readonly Spot[];
  /** Each player's start cube. */
  readonly starts: readonly number[];
  readonly bottomLeft: number;
  readonly bottomRight: number;
  /** Cubes by `keyOf` their place. A grid would be mostly void for a long thin board. */
  readonly index: ReadonlyMap<number, number>;
}

/** More columns than an option's text can have. */
const ROW_STRIDE = 1 << 20;

export function keyOf(x: number, y: number): number {
  return y * ROW_STRIDE + x;
}

export function cubeAt({ index }: Pick<Board, 'index'>, x: number, y: number): number {
  return index.get(keyOf(x, y)) ?? VOID;
}

/** For each cube, the fewest hops to one of the sources. -1 where there is no way. */
export function distancesFrom({ cubes }: Pick<Board, 'cubes'>, sources: readonly number[]): number[] {
  const distances = new Array<number>(cubes.length).fill(-1);
  const queue = [...sources];
  for (const source of sources) distances[source] = 0;
  for (let i = 0; i < queue.length; i++) {
    for (const neighbor of cubes[queue[i]].neighbors) {
      if (distances[neighbor] >= 0) continue;
      distances[neighbor] = distances[queue[i]] + 1;
      queue.push(neighbor);
    }
  }
  return distances;
}

/** Those of the candidates that have the least distance. */
export function nearestOf(candidates: readonly number[], distances: readonly number[]): number[] {
  let least = Number.POSITIVE_INFINITY;
  for (const cube of candidates) least = Math.min(least, distances[cube]);
  return candidates.filter((cube) => distances[cube] === least);
}
