import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { goalOf, isAround, isOrdinary, occupies, paceOf } from './board.js';
import { newOnes } from './changes.js';
import { type Claim, type StepClaim, withinLevel } from './claims.js';
import { ENEMIES, MOST_PICKUPS, PICKUP_MARKS, TICKS } from './manual.js';

/** Whether an enemy is of one kind, has left no trail, and has a full period to go before its first landing. */
export function isNewEnemy(world: SeenWorld, enemy: Entity): boolean {
  const { Enemy, Hop, Trail, PoisonSnake, FreezeSnake, has } = world;
  const leavesTrail = has(enemy, PoisonSnake) || has(enemy, FreezeSnake);
  return (
    ENEMIES.every(({ tag }, kind) => has(enemy, world[tag]) === (Enemy.kind[enemy] === kind)) &&
    Enemy.waitTicks[enemy] + TICKS.hop === paceOf(world).period &&
    Enemy.hops[enemy] + Hop.ticksLeft[enemy] + Hop.frozenTicks[enemy] === 0 &&
    (leavesTrail ? Trail.newer[enemy] === VOID && Trail.older[enemy] === VOID : !has(enemy, Trail))
  );
}

/** Whether no character is on a cube or bound for it and no pickup lies there, apart from these newcomers. */
function isFree(world: SeenWorld, cube: number, newcomers: readonly Entity[]): boolean {
  const { Hop, Pickup, query } = world;
  return (
    query(Hop).every((one) => newcomers.includes(one) || !occupies(world, one, cube)) &&
    query(Pickup).every((one) => newcomers.includes(one) || cubeOf(world, one) !== cube)
  );
}

function isNearPlayer(world: SeenWorld, cube: number): boolean {
  const { cubes } = boardOf(world);
  const isNear = (other: number): boolean => other !== VOID && (other === cube || isAround(cubes[other], cubes[cube]));
  return world.query(world.Player).some((player) => isNear(cubeOf(world, player)) || isNear(goalOf(world, player)));
}

function isAtEntrance(world: SeenWorld, enemy: Entity): boolean {
  const { bottomLeft, bottomRight } = boardOf(world);
  if (world.has(enemy, world.Ugg)) return cubeOf(world, enemy) === bottomRight;
  return !world.has(enemy, world.Wrongway) || cubeOf(world, enemy) === bottomLeft;
}

const isEnemyDue = (before: SeenWorld, after: SeenWorld): boolean =>
  after.options.spawns && after.state.speedTicks === 0 && before.state.arrivalTicks <= 1;

/** Whether there are no more of something than may arrive, unless the board began with more. */
function isWithinLimit(world: SeenWorld, count: number, limit: number, marks: readonly string[]): boolean {
  return count <= limit || count <= boardOf(world).cubes.filter(({ mark }) => marks.includes(mark)).length;
}

const [ENEMY_MARKS, POWER_MARKS] = [ENEMIES.map(({ mark }) => mark), Object.keys(PICKUP_MARKS)];

export const arrivalStates: Record<string, Claim> = {
  'enemies and pickups keep to their limits': (world) =>
    isWithinLimit(world, world.query(world.Enemy).length, paceOf(world).mostEnemies, ENEMY_MARKS) &&
    isWithinLimit(world, world.query(world.Pickup).length, MOST_PICKUPS, POWER_MARKS),
};

export const arrivals: Record<string, StepClaim> = {
  'an enemy is due every 5 to 15 s, or twice as often on hard, and Ultra Speed stops that clock': withinLevel(
    (before, after) => {
      const { arrivalTicks, speedTicks } = after.state;
      const { soonestArrival, latestArrival } = paceOf(after);
      if (isEnemyDue(before, after)) return arrivalTicks >= soonestArrival && arrivalTicks <= latestArrival;
      return arrivalTicks === before.state.arrivalTicks - Number(after.options.spawns && speedTicks === 0);
    },
  ),

  'an enemy that is due arrives if there is room, on a free cube that is not next to a player': withinLevel(
    (before, after) => {
      const arrived = newOnes(before, after, 'Enemy');
      if (!isEnemyDue(before, after)) return arrived.length === 0;
      const newcomers = [...arrived, ...newOnes(before, after, 'Pickup')];
      const isOpen = (cube: number): boolean => isFree(after, cube, newcomers) && !isNearPlayer(after, cube);
      const isFull = after.query(after.Enemy).length - arrived.length >= paceOf(after).mostEnemies;
      if (isFull || !boardOf(after).cubes.some((_, cube) => isOpen(cube))) return arrived.length === 0;
      const [enemy] = arrived;
      return (
        arrived.length === 1 && isNewEnemy(after, enemy) && isOpen(cubeOf(after, enemy)) && isAtEntrance(after, enemy)
      );
    },
  ),

  'a pickup appears on a free, ordinary cube every 5 s while fewer than two lie about': withinLevel((before, after) => {
    const { Pickup, query, options, tick } = after;
    const dropped = newOnes(before, after, 'Pickup');
    if (!options.spawns || tick % TICKS.pickup !== 0) return dropped.length === 0;
    const open = boardOf(after).cubes.map((spot, cube) => isOrdinary(spot) && isFree(after, cube, dropped));
    if (query(Pickup).length - dropped.length >= MOST_PICKUPS || !open.includes(true)) return dropped.length === 0;
    const [pickup] = dropped;
    const isKnown = Object.values(PICKUP_MARKS).includes(Pickup.power[pickup]);
    return dropped.length === 1 && isKnown && open[cubeOf(after, pickup)] === true;
  }),
};
