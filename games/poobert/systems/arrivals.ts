import { cubeAt, VOID } from '../board/board.js';
import { AROUND, ENEMIES, type EnemyKind, MOST_PICKUPS, PICKUPS, TICKS } from '../data.js';
import { boardOf, cubeOf, cubesWhere, destinationOf, takenCubes } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { unpaint } from './painting.js';

export function spawnEnemy(world: GameWorld, kind: EnemyKind, cube: number): void {
  const { x, y } = boardOf(world).cubes[cube];
  const enemy = world.spawn({
    [kind.tag]: {},
    Enemy: { kind: ENEMIES.indexOf(kind), waitTicks: world.data.pace.hopEveryTicks - TICKS.hop },
    Position: { x, y },
    Hop: {},
    Trail: kind.trail && { newer: VOID, older: VOID },
  });
  if (kind.unpaintsEvery === 1) unpaint(world, enemy, cube);
}

export function scheduleArrival({ state, data, options, random }: GameWorld): void {
  const { arrivalTicks } = data.pace;
  if (options.spawns) state.arrivalTicks = random.int(arrivalTicks / 2, (3 * arrivalTicks) / 2);
}

/** The cubes with a character or a pickup. */
function filledCubes(world: GameWorld): Set<number> {
  const filled = takenCubes(world);
  for (const pickup of world.query(world.Pickup)) filled.add(cubeOf(world, pickup));
  return filled;
}

function admitEnemy(world: GameWorld): void {
  const { Player, query, random } = world;
  const board = boardOf(world);
  const barred = filledCubes(world);
  for (const player of query(Player)) {
    for (const cube of [cubeOf(world, player), destinationOf(world, player)]) {
      if (cube === VOID) continue;
      const { x, y } = board.cubes[cube];
      barred.add(cube);
      for (const step of AROUND) barred.add(cubeAt(board, x + step.x, y + step.y));
    }
  }
  const open = cubesWhere(world, (cube) => !barred.has(cube));
  if (open.length === 0) return;
  const kind = random.pick(ENEMIES.filter(({ entrance }) => !entrance || !barred.has(board[entrance])));
  spawnEnemy(world, kind, kind.entrance ? board[kind.entrance] : random.pick(open));
}

export function sendEnemies(world: GameWorld): void {
  const { Enemy, query, state, data, options } = world;
  if (!options.spawns || state.speedTicks > 0 || --state.arrivalTicks > 0) return;
  scheduleArrival(world);
  if (query(Enemy).length < data.pace.mostEnemies) admitEnemy(world);
}

export function dropPickup(world: GameWorld): void {
  const { Pickup, query, spawn, options, random } = world;
  if (!options.spawns || query(Pickup).length >= MOST_PICKUPS) return;
  const { cubes } = boardOf(world);
  const filled = filledCubes(world);
  const open = cubesWhere(world, (cube) => cubes[cube].isOrdinary && !filled.has(cube));
  if (open.length === 0) return;
  const { x, y } = cubes[random.pick(open)];
  spawn({ Pickup: { power: random.pick(PICKUPS).bit }, Position: { x, y } });
}
