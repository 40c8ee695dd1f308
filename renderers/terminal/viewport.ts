import type { Scene } from 'tickproof';

/** Where a scene lies on the screen. A cell is one pixel wide and two high. */
export interface Viewport {
  /** Pixels to one unit of the scene. */
  readonly scale: number;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The cell of the top left corner. */
  readonly column: number;
  readonly row: number;
}

/** A rounder scale makes a grid's cells all alike, which is worth a picture this much smaller. */
const LEAST_SHARE_FOR_ROUND_SCALE = 0.8;
/** Keeps a sum that is a hair off from landing on another pixel. */
export const HAIR = 1e-6;

/** The first pixel whose centre is past a coordinate. All shapes use it, so those that share an edge leave no seam. */
export const pixelAt = (coordinate: number): number => Math.floor(coordinate + 0.5 + HAIR);

/** The size in pixels of a scene in so many cells. */
export function fitScene({ width, height }: Scene, columns: number, rows: number): Omit<Viewport, 'column' | 'row'> {
  if (!(width > 0 && height > 0 && Number.isFinite(width + height))) {
    throw new RangeError(`a scene's width and height must be numbers above 0, not ${width} and ${height}`);
  }
  const largest = Math.min(columns / width, (rows * 2) / height);
  const round = largest + HAIR >= 1 ? Math.floor(largest + HAIR) : 1 / Math.ceil(1 / largest - HAIR);
  const scale = round >= largest * LEAST_SHARE_FOR_ROUND_SCALE ? round : largest;
  return { scale, width: Math.max(1, pixelAt(width * scale)), height: Math.max(1, pixelAt(height * scale)) };
}
