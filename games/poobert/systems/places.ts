import type { Entity } from 'tickproof';
import { cubeAt, distancesFrom, nearestOf, VOID } from '../board/board.js';
import { AROUND, CAUSE, FIRST_NOSE, POINTS, TICKS } from '../data.js';
import { boardOf, cubeOf, cubesWhere, hazardCubes, kindOf, levelOf, takenCubes, tilesOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { destroy, inFairOrder, putOn } from './changes.js';
import { paintFor } from './painting.js';

export function pullSwitches(world: GameWorld): void {
  const { Player, TileColor, has, events, emit } = world;
  const { board, finalColor } = levelOf(world);
  for (const { character, cube } of events.landed) {
    const { mark, x, y } = board.cubes[cube];
    if (mark !== 'W' || !has(character, Player)) continue;
    const tiles = tilesOf(world);
    for (const step of AROUND) {
      const near = cubeAt(board, x + step.x, y + step.y);
      if (near !== VOID) TileColor.value[tiles[near]] = TileColor.value[tiles[near]] === finalColor ? 0 : finalColor;
    }
    emit('switched', { player: character, cube });
  }
}

export function megaJump(world: GameWorld): void {
  const { Player, Away, Hop, Controls, has, events, emit, random } = world;
  const { cubes } = boardOf(world);
  const landings = events.landed.filter(
    ({ character, cube }) =>
      cubes[cube].mark === 'J' && has(character, Player) && !has(character, Away) && Hop.frozenTicks[character] === 0,
  );
  for (const { character: player, cube: from } of inFairOrder(world, landings)) {
    const barred = new Set([...takenCubes(world), ...hazardCubes(world)]);
    const open = cubesWhere(world, (cube) => cubes[cube].isOrdinary && !barred.has(cube));
    if (open.length === 0) continue;
    const cube = random.pick(open);
    putOn(world, player, cube);
    // The press was meant for the cube he left, and from here it might lead into the void.
    Controls.kept[player] = 0;
    emit('jumped', { player, from });
    emit('landed', { character: player, cube, from });
    paintFor(world, player, cube);
  }
}

export function lureSnakes(world: GameWorld): void {
  const { Enemy, Hop, query, events, state } = world;
  if (events.boarded.length === 0 || state.speedTicks > 0) return;
  const enemies = query(Enemy);
  for (const { player, from } of events.boarded) {
    const near = [from, ...boardOf(world).cubes[from].neighbors];
    for (const enemy of enemies) {
      if (kindOf(world, enemy).steps || Hop.frozenTicks[enemy] > 0 || !near.includes(cubeOf(world, enemy))) continue;
      destroy(world, enemy, CAUSE.lure, player, POINTS.lure);
    }
  }
}

/** Puts players who are due back on their start cubes, or on the nearest free ones. With none free, they wait. */
function bringBack(world: GameWorld, due: readonly Entity[]): void {
  const { Player, Hopper, Away, remove, random } = world;
  const board = boardOf(world);
  const startOf = (player: Entity): number => board.starts[Player.index[player]];
  for (const player of inFairOrder(world, due)) {
    const taken = takenCubes(world);
    for (const other of due) if (other !== player) taken.add(startOf(other));
    const open = cubesWhere(world, (cube) => !taken.has(cube));
    if (open.length === 0) {
      Away.ticksLeft[player] = 1;
      continue;
    }
    putOn(world, player, random.pick(nearestOf(open, distancesFrom(board, [startOf(player)]))));
    if (Away.cause[player] !== CAUSE.platform) {
      Hopper.safeTicks[player] = TICKS.safe;
      Hopper.nose[player] = FIRST_NOSE;
    }
    remove(player, Away);
  }
}

/** Ends the wait after a lost life, and the ride on a Color Platform. */
export function returnPlayers(world: GameWorld): void {
  const { Away, Enemy, query } = world;
  let due: Entity[] | undefined;
  for (const player of query(Away)) {
    if (Away.ticksLeft[player] === 0 || --Away.ticksLeft[player] > 0) continue;
    due = [...(due ?? []), player];
    if (Away.cause[player] === CAUSE.platform)
      for (const enemy of query(Enemy)) destroy(world, enemy, CAUSE.platform, 0);
  }
  if (due) bringBack(world, due);
}
