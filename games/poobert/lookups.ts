import type { Entity } from 'tickproof';
import { type Board, cubeAt, VOID } from './board/board.js';
import type { Level } from './board/levels.js';
import { ENEMIES, type EnemyKind, TICKS } from './data.js';
import type { SeenWorld } from './schema.js';

export function levelOf({ data, state }: SeenWorld): Level {
  return data.levels[state.level - 1];
}

export function boardOf(world: SeenWorld): Board {
  return levelOf(world).board;
}

/** Each cube's entity, in the board's order. */
export function tilesOf({ TileColor, query }: SeenWorld): readonly Entity[] {
  return query(TileColor);
}

export function playersInPlay({ Player, Away, query, not }: SeenWorld): readonly Entity[] {
  return query(Player, not(Away));
}

/** The other player if he is in play, or 0. */
export function rivalOf(world: SeenWorld, player: Entity): Entity {
  for (const other of playersInPlay(world)) if (other !== player) return other;
  return 0;
}

export function kindOf({ Enemy }: SeenWorld, enemy: Entity): EnemyKind {
  return ENEMIES[Enemy.kind[enemy]];
}

/** The cube at an entity's `Position`. */
export function cubeOf(world: SeenWorld, entity: Entity): number {
  return cubeAt(boardOf(world), world.Position.x[entity], world.Position.y[entity]);
}

/** The cube that a character is hopping to, or the one he stands on. */
export function destinationOf(world: SeenWorld, character: Entity): number {
  const { Position, Hop } = world;
  if (Hop.ticksLeft[character] === 0) return cubeOf(world, character);
  return cubeAt(boardOf(world), Position.x[character] + Hop.x[character], Position.y[character] + Hop.y[character]);
}

/** Whether Ultra Speed holds this character still. */
export function isStopped({ Enemy, has, state }: SeenWorld, character: Entity): boolean {
  return state.speedTicks > 0 && has(character, Enemy);
}

/** How many ticks of his hop a character has flown. An enemy that Ultra Speed caught in the air waits on its cube. */
export function flownTicks(world: SeenWorld, character: Entity): number {
  const ticksLeft = world.Hop.ticksLeft[character];
  return ticksLeft === 0 || isStopped(world, character) ? 0 : TICKS.hop - ticksLeft;
}

/** Whether a character is past the middle of a hop, and so out of reach of whatever comes to the cube he left. */
export function isClear({ Hop }: SeenWorld, character: Entity): boolean {
  return Hop.ticksLeft[character] > 0 && 2 * Hop.ticksLeft[character] < TICKS.hop;
}

/** The cubes that a character is on or is hopping to. */
export function takenCubes(world: SeenWorld): Set<number> {
  const { Hop, Away, query, not } = world;
  const taken = new Set<number>();
  for (const character of query(Hop, not(Away)))
    taken.add(cubeOf(world, character)).add(destinationOf(world, character));
  return taken;
}

/** The cubes that snakes have left poisoned, or iced. */
export function trailCubes(world: SeenWorld, trail: EnemyKind['trail']): number[] {
  const { Trail, query } = world;
  const cubes: number[] = [];
  for (const snake of query(Trail)) {
    if (kindOf(world, snake).trail !== trail) continue;
    if (Trail.newer[snake] !== VOID) cubes.push(Trail.newer[snake]);
    if (Trail.older[snake] !== VOID) cubes.push(Trail.older[snake]);
  }
  return cubes;
}

/** The cubes with poison, ice, a mine or an Energy Ball on them. */
export function hazardCubes(world: SeenWorld): number[] {
  const weapons = world.query(world.Owner).map((weapon) => cubeOf(world, weapon));
  return weapons.concat(trailCubes(world, 'poison'), trailCubes(world, 'ice'));
}

/** The cubes of the board that pass a test. */
export function cubesWhere(world: SeenWorld, passes: (cube: number) => boolean): number[] {
  const found: number[] = [];
  const { length } = boardOf(world).cubes;
  for (let cube = 0; cube < length; cube++) if (passes(cube)) found.push(cube);
  return found;
}
