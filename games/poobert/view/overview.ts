import type { Shape } from 'tickproof';
import { levelOf, playersInPlay, tilesOf } from '../lookups.js';
import type { ReadonlyPoobert } from '../schema.js';
import type { Camera } from './camera.js';
import { PLAYER_COLORS } from './hopper-sprites.js';
import { INK } from './shapes.js';
import { themeOf } from './terrain.js';

const LARGEST = { columns: 16, rows: 12 } as const;

/** A small map of a board that does not fit. A spot of it looks finished only when all its cubes are. */
export function drawOverview(world: ReadonlyPoobert, { board: bounds, width, zoom }: Camera): Shape[] {
  const { Position, Player, TileColor } = world;
  const { finalColor } = levelOf(world);
  const [wide, high] = [bounds.right - bounds.left + 1, bounds.bottom - bounds.top + 1];
  // At least two columns to a spot, since every other column of a row is void.
  const span = Math.max(2, Math.ceil(wide / LARGEST.columns), Math.ceil(high / LARGEST.rows));
  const [columns, rows] = [Math.ceil(wide / span), Math.ceil(high / span)];
  const spotOf = (entity: number): number =>
    Math.floor((Position.y[entity] - bounds.top) / span) * columns +
    Math.floor((Position.x[entity] - bounds.left) / span);

  const spots = new Map<number, [color: string, glyph: string]>();
  const [unpainted, , finished] = themeOf(world).tops;
  for (const tile of tilesOf(world)) {
    if (TileColor.value[tile] < finalColor) spots.set(spotOf(tile), [unpainted, '.']);
    else if (!spots.has(spotOf(tile))) spots.set(spotOf(tile), [finished, '#']);
  }
  for (const player of playersInPlay(world)) {
    spots.set(spotOf(player), [PLAYER_COLORS[Player.index[player]][0], `${Player.index[player] + 1}`]);
  }
  const box = (x: number, y: number, across: number, down: number, color: string, glyph: string): Shape => {
    const corner = { x: width + (x - columns - 1) * zoom, y: (y + 4) * zoom };
    return { kind: 'rectangle', ...corner, width: across * zoom, height: down * zoom, color, glyph };
  };
  return [
    box(-1, -1, columns + 2, rows + 2, INK.night, ' '),
    ...[...spots].map(([spot, look]) => box(spot % columns, Math.floor(spot / columns), 1, 1, ...look)),
  ];
}
