import type { Shape } from 'tickproof';
import { levelOf, playersInPlay, tilesOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { PLAYER_COLORS } from './art/hopper.js';
import { type Bounds, SCREEN, SIDEBAR_WIDTH } from './camera.js';
import { box, INK } from './shapes.js';
import { stageOf, TOP_GLYPHS, themeOf } from './terrain.js';

const MAP = { columns: SIDEBAR_WIDTH - 2, rows: 30, top: 6 } as const;
const HALF_DONE = 1;

/** The sidebar with a map of the board. A spot whose cubes differ looks half done. */
export function drawOverview(world: SeenWorld, bounds: Bounds, sidebarX: number): Shape[] {
  const { Position, Player, TileColor } = world;
  const { finalColor } = levelOf(world);
  const [wide, high] = [bounds.right - bounds.left + 1, bounds.bottom - bounds.top + 1];
  // At least two columns to a spot, since every other column of a row is void.
  const span = Math.max(2, Math.ceil(wide / MAP.columns), Math.ceil(high / MAP.rows));
  const [columns, rows] = [Math.ceil(wide / span), Math.ceil(high / span)];
  const size = Math.floor(Math.min(MAP.columns / columns, MAP.rows / rows));
  const spotOf = (entity: number): number =>
    Math.floor((Position.y[entity] - bounds.top) / span) * columns +
    Math.floor((Position.x[entity] - bounds.left) / span);

  const stages = new Map<number, number>();
  for (const tile of tilesOf(world)) {
    const stage = stageOf(TileColor.value[tile], finalColor);
    stages.set(spotOf(tile), (stages.get(spotOf(tile)) ?? stage) === stage ? stage : HALF_DONE);
  }
  const { tops } = themeOf(world);
  const spots = new Map([...stages].map(([spot, stage]) => [spot, [tops[stage], TOP_GLYPHS[stage]]]));
  for (const player of playersInPlay(world)) {
    spots.set(spotOf(player), [PLAYER_COLORS[Player.index[player]][0], `${Player.index[player] + 1}`]);
  }
  const left = sidebarX + Math.floor((SIDEBAR_WIDTH - columns * size) / 2);
  const top = MAP.top + Math.floor((MAP.rows - rows * size) / 2);
  return [
    box({ x: sidebarX, y: 0 }, SIDEBAR_WIDTH, SCREEN.height, INK.plate, { glyph: ' ' }),
    ...[...spots].map(([spot, [color, glyph]]) =>
      box({ x: left + (spot % columns) * size, y: top + Math.floor(spot / columns) * size }, size, size, color, {
        glyph,
      }),
    ),
  ];
}
