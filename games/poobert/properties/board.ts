// What the manual's words mean in one world. The rules have their own lookups, and a slip in those must not be shared.
import type { Entity } from 'tickproof';
import { cubeAt, type Spot, VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { ENEMIES, FIRST_TWO_COLOR_LEVEL, PACE, type Step, TICKS } from './manual.js';

export const paceOf = ({ options }: SeenWorld): (typeof PACE)['easy' | 'hard'] => PACE[options.difficulty];

export const finalColorOf = ({ state }: SeenWorld): number => (state.level >= FIRST_TWO_COLOR_LEVEL ? 2 : 1);

export const colorOf = ({ TileColor, query }: SeenWorld, cube: number): number =>
  TileColor.value[query(TileColor)[cube]];

/** The hops that an enemy chooses from, unless it is a snake. */
export const stepsOf = ({ Enemy }: SeenWorld, enemy: Entity): readonly Step[] | undefined =>
  ENEMIES[Enemy.kind[enemy]].steps;

export const isSnake = (world: SeenWorld, enemy: Entity): boolean => stepsOf(world, enemy) === undefined;

export const isOrdinary = ({ mark }: Spot): boolean => mark !== 'J' && mark !== 'W';

/** Whether a spot is one of the six around another: four diagonal, and two in its row. */
export function isAround(one: Spot, other: Spot): boolean {
  const rows = Math.abs(one.y - other.y);
  return rows < 2 && Math.abs(one.x - other.x) + rows === 2;
}

export const isPastMiddle = (ticksLeft: number): boolean => ticksLeft > 0 && ticksLeft < TICKS.hop / 2;

export function cubeBeside(world: SeenWorld, entity: Entity, x: number, y: number): number {
  return cubeAt(boardOf(world), world.Position.x[entity] + x, world.Position.y[entity] + y);
}

/** Where a character's hop leads. */
export const cubeAhead = (world: SeenWorld, character: Entity): number =>
  cubeBeside(world, character, world.Hop.x[character], world.Hop.y[character]);

/** The cube that he is hopping to, or else stands on. */
export const goalOf = (world: SeenWorld, character: Entity): number =>
  world.Hop.ticksLeft[character] > 0 ? cubeAhead(world, character) : cubeOf(world, character);

export const occupies = (world: SeenWorld, character: Entity, cube: number): boolean =>
  !world.has(character, world.Away) && (cubeOf(world, character) === cube || goalOf(world, character) === cube);

export function hasTrail(world: SeenWorld, tag: 'PoisonSnake' | 'FreezeSnake', cube: number): boolean {
  const { Trail, query } = world;
  return query(world[tag]).some((snake) => Trail.newer[snake] === cube || Trail.older[snake] === cube);
}

export function hasPlatform({ Position, Platform, query }: SeenWorld, x: number, y: number): boolean {
  return query(Platform).some((platform) => Position.x[platform] === x && Position.y[platform] === y);
}

/** For each cube, the fewest hops to a goal over cubes that pass. It is infinite where there is no way. */
export function hopsTo(
  world: SeenWorld,
  isGoal: (cube: number) => boolean,
  passes: (cube: number) => boolean = () => true,
): number[] {
  const { cubes } = boardOf(world);
  const reached: number[] = [];
  const hops = cubes.map((_, cube) => (isGoal(cube) && reached.push(cube) ? 0 : Number.POSITIVE_INFINITY));
  for (const cube of reached) {
    for (const next of cubes[cube].next) {
      if (next === VOID || hops[next] <= hops[cube] + 1 || !passes(next)) continue;
      hops[next] = hops[cube] + 1;
      reached.push(next);
    }
  }
  return hops;
}
