import type { Entity, ReadonlyWorld, World } from '../world.js';
import type { Having } from './having.js';

/** How far a tile is painted: 0 is unpainted. */
export const TileColor = { value: 'u8' } as const;

type Tiled = Having<{ TileColor: typeof TileColor }>;

/** Advances a tile one colour toward the final one. Returns false if it was there already. */
export function paint({ TileColor }: Pick<World<Tiled>, 'TileColor'>, tile: Entity, finalColor: number): boolean {
  if (TileColor.value[tile] >= finalColor) return false;
  TileColor.value[tile] += 1;
  return true;
}

/** How many tiles have not reached the final colour. */
export function countUnfinished(
  { TileColor, query }: Pick<ReadonlyWorld<Tiled>, 'TileColor' | 'query'>,
  finalColor: number,
): number {
  const tiles = query(TileColor);
  let count = 0;
  for (let i = 0; i < tiles.length; i++) if (TileColor.value[tiles[i]] < finalColor) count++;
  return count;
}
