import type { Entity } from 'tickproof';
import { cubeAt, distancesFrom, nearestOf, VOID } from '../board/board.js';
import { CAUSE, type Step, TICKS } from '../data.js';
import { boardOf, cubeOf, kindOf, playersInPlay, trailCubes } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { layMine, takeOff } from './changes.js';

/** One of an enemy's own steps. It leaves the board only where none leads to a cube. */
function roam(world: GameWorld, enemy: Entity, steps: readonly Step[]): Step {
  const { Position, random } = world;
  const board = boardOf(world);
  const onBoard = steps.filter(({ x, y }) => cubeAt(board, Position.x[enemy] + x, Position.y[enemy] + y) !== VOID);
  return random.pick(onBoard.length > 0 ? onBoard : steps);
}

function chase(world: GameWorld, snake: Entity, distances: readonly number[]): Step {
  const { cubes } = boardOf(world);
  const from = cubes[cubeOf(world, snake)];
  const to = cubes[world.random.pick(nearestOf(from.neighbors, distances))];
  return { x: to.x - from.x, y: to.y - from.y };
}

function distancesToPlayers(world: GameWorld): number[] {
  const cubes = playersInPlay(world).map((player) => cubeOf(world, player));
  return distancesFrom(boardOf(world), cubes);
}

/** An enemy takes off a hop's length before its period ends, so that it lands once a period. */
export function steerEnemies(world: GameWorld): void {
  const { Enemy, Hop, query, state, data } = world;
  if (state.speedTicks > 0) return;
  let distances: number[] | undefined;
  for (const enemy of query(Enemy)) {
    if (Hop.ticksLeft[enemy] > 0 || Hop.frozenTicks[enemy] > 0) continue;
    if (Enemy.waitTicks[enemy] > 0) {
      Enemy.waitTicks[enemy] -= 1;
      continue;
    }
    const { steps } = kindOf(world, enemy);
    if (steps) {
      takeOff(world, enemy, roam(world, enemy, steps));
    } else if (playersInPlay(world).length > 0) {
      distances ??= distancesToPlayers(world);
      takeOff(world, enemy, chase(world, enemy, distances));
    } else {
      Enemy.waitTicks[enemy] = data.pace.hopEveryTicks - 1;
      continue;
    }
    Enemy.waitTicks[enemy] = data.pace.hopEveryTicks - TICKS.hop;
    Enemy.hops[enemy] += 1;
  }
}

export function leaveTrails({ Trail, has, events }: GameWorld): void {
  for (const { character, from } of events.landed) {
    if (!has(character, Trail)) continue;
    Trail.older[character] = Trail.newer[character];
    Trail.newer[character] = from;
  }
}

export function leaveMines(world: GameWorld): void {
  const { Enemy, has, events, random } = world;
  for (const { character, from } of events.landed) {
    const chance = has(character, Enemy) && kindOf(world, character).mineChance;
    if (chance && random.chance(chance)) layMine(world, boardOf(world).cubes[from], 0);
  }
}

export function poisonPlayers(world: GameWorld): void {
  const { Player, has, events, emit } = world;
  for (const { character, cube } of events.landed) {
    if (has(character, Player) && trailCubes(world, 'poison').includes(cube)) {
      emit('attacked', { player: character, cause: CAUSE.poison });
    }
  }
}

export function freezeOnIce(world: GameWorld): void {
  const { Hop, Enemy, Controls, has, exists, events, emit } = world;
  const iced = trailCubes(world, 'ice');
  for (const { character, cube } of events.landed) {
    if (!exists(character) || !iced.includes(cube)) continue;
    if (!has(character, Enemy)) Controls.kept[character] = 0;
    else if (kindOf(world, character).trail === 'ice') continue;
    Hop.frozenTicks[character] = TICKS.ice;
    emit('frozen', { character });
  }
}
