import { type Entity, paint } from 'tickproof';
import { POINTS } from '../data.js';
import { kindOf, levelOf, tilesOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { pay } from './changes.js';

/** Advances a cube's colour, and pays for that colour if this player has not had it from this cube. */
export function paintFor(world: GameWorld, player: Entity, cube: number): void {
  const { Player, TileColor, Paid, emit } = world;
  const { finalColor } = levelOf(world);
  const tile = tilesOf(world)[cube];
  if (!paint(world, tile, finalColor)) return;
  emit('painted', { player, cube });
  const isFinished = TileColor.value[tile] === finalColor;
  const bit = (isFinished ? 2 : 1) << (2 * Player.index[player]);
  if (Paid.bits[tile] & bit) return;
  Paid.bits[tile] |= bit;
  pay(world, player, isFinished ? POINTS.finished : POINTS.middle);
}

export function unpaint(world: GameWorld, enemy: Entity, cube: number): void {
  const tile = tilesOf(world)[cube];
  if (world.TileColor.value[tile] === 0) return;
  world.TileColor.value[tile] = 0;
  world.emit('unpainted', { enemy, cube });
}

export function paintCubes(world: GameWorld): void {
  const { Player, has, events } = world;
  for (const { character, cube } of events.landed) if (has(character, Player)) paintFor(world, character, cube);
}

export function unpaintCubes(world: GameWorld): void {
  const { Enemy, has, events } = world;
  for (const { character, cube } of events.landed) {
    if (!has(character, Enemy)) continue;
    const { unpaintsEvery } = kindOf(world, character);
    if (unpaintsEvery && Enemy.hops[character] % unpaintsEvery === 0) unpaint(world, character, cube);
  }
}
