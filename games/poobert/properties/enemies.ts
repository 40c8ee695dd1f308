import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead, cubeBeside, hasTrail, hopsTo, isSnake, paceOf, stepsOf } from './board.js';
import { countedDown, endsHop, firstCubeOf, hasMoved, type Landing, wasInPlay } from './changes.js';
import { ofEach, type StepClaim } from './claims.js';
import { CAUSE, TICKS } from './manual.js';

const preyOf = (before: SeenWorld, after: SeenWorld): Entity[] =>
  before.query(before.Player).filter((player) => wasInPlay(before, after, player));

const hasTakenOff = (before: SeenWorld, after: SeenWorld, enemy: Entity): boolean =>
  before.Hop.ticksLeft[enemy] === 0 && after.Hop.ticksLeft[enemy] > 0;

function lastLandingOf({ events }: SeenWorld, character: Entity): Landing | undefined {
  let last: Landing | undefined;
  for (const landing of events.landed) if (landing.character === character) last = landing;
  return last;
}

/** Whether a character felt a trail just if he landed on one. The trail of a snake that has died since is not known. */
function feltTrail(after: SeenWorld, tag: 'PoisonSnake' | 'FreezeSnake', character: Entity, hasFelt: boolean): boolean {
  const landing = lastLandingOf(after, character);
  if (landing === undefined) return !hasFelt;
  const isOnTrail = after.events.landed.some(
    (event) => event.character === character && hasTrail(after, tag, event.cube),
  );
  return hasFelt === isOnTrail || (hasFelt && after.events.destroyed.length > 0);
}

export const enemies: Record<string, StepClaim> = {
  'an enemy lands once a period, apart from the time that it is frozen or has nobody to chase': ofEach(
    'Enemy',
    (before, after, enemy) => {
      if (!after.exists(enemy)) return true;
      const { Enemy, Hop, state } = after;
      const [wait, { period }] = [before.Enemy.waitTicks[enemy], paceOf(after)];
      const isBusy = state.speedTicks > 0 || before.Hop.ticksLeft[enemy] + before.Hop.frozenTicks[enemy] > 0;
      const tookOff = hasTakenOff(before, after, enemy);
      if (Enemy.hops[enemy] !== before.Enemy.hops[enemy] + Number(tookOff)) return false;
      if (hasMoved(before, after, enemy) !== endsHop(before, after, enemy)) return false;
      if (isBusy || wait > 0) return !tookOff && Enemy.waitTicks[enemy] === (isBusy ? wait : wait - 1);
      if (isSnake(after, enemy) && preyOf(before, after).length === 0)
        return !tookOff && Enemy.waitTicks[enemy] === period - 1;
      return Hop.ticksLeft[enemy] === TICKS.hop - 1 && Enemy.waitTicks[enemy] === period - TICKS.hop;
    },
  ),

  'a snake takes a shortest path to the nearest player in play': ofEach('Enemy', (before, after, snake) => {
    if (!hasTakenOff(before, after, snake) || !isSnake(after, snake)) return true;
    const prey = preyOf(before, after).map((player) => firstCubeOf(before, after, player));
    const hops = hopsTo(after, (cube) => prey.includes(cube));
    const [{ neighbors }, chosen] = [boardOf(after).cubes[cubeOf(after, snake)], cubeAhead(after, snake)];
    return neighbors.includes(chosen) && neighbors.every((cube) => hops[cube] >= hops[chosen]);
  }),

  'a Mega Ball, Ugg or Wrongway takes one of its two hops, and leaves the board only if neither leads to a cube':
    ofEach('Enemy', (before, after, enemy) => {
      const steps = hasTakenOff(before, after, enemy) && stepsOf(after, enemy);
      if (!steps) return true;
      return (
        steps.some(([x, y]) => after.Hop.x[enemy] === x && after.Hop.y[enemy] === y) &&
        (cubeAhead(after, enemy) !== VOID || steps.every(([x, y]) => cubeBeside(after, enemy, x, y) === VOID))
      );
    }),

  'a trail lies on the last two cubes that its snake left': ofEach('Enemy', (before, after, snake) => {
    const { Trail, has } = after;
    if (!has(snake, Trail)) return true;
    const [newer, older] = [before.Trail.newer[snake], before.Trail.older[snake]];
    return endsHop(before, after, snake)
      ? Trail.newer[snake] === cubeOf(before, snake) && Trail.older[snake] === newer
      : Trail.newer[snake] === newer && Trail.older[snake] === older;
  }),

  'poison attacks a player who lands on it, and no enemy': ofEach('Hop', (before, after, character) => {
    const { attacked, landed } = after.events;
    if (attacked.length + landed.length === 0) return true;
    const attack = attacked.find(({ player, cause }) => player === character && cause === CAUSE.poison);
    if (!before.has(character, before.Player)) return attack === undefined;
    return feltTrail(after, 'PoisonSnake', character, attack?.by === 0);
  }),

  'ice freezes whoever lands on it for 2 s, except a Freeze Snake': ofEach('Hop', (before, after, character) => {
    const { Hop, Away, FreezeSnake, has, exists, events } = after;
    if (!exists(character) || has(character, Away)) return true;
    const isFrozen = events.frozen.length > 0 && events.frozen.some((event) => event.character === character);
    const ticks = isFrozen ? TICKS.ice : countedDown(before.Hop.frozenTicks[character]);
    if (Hop.frozenTicks[character] !== ticks) return false;
    return has(character, FreezeSnake) ? !isFrozen : feltTrail(after, 'FreezeSnake', character, isFrozen);
  }),

  'an enemy stays until it is destroyed, and pays each player once at most': ofEach('Enemy', (_, after, enemy) => {
    if (after.events.destroyed.length === 0) return after.exists(enemy);
    const paid = after.events.destroyed.filter((event) => event.enemy === enemy).map(({ by }) => by);
    return after.exists(enemy) === (paid.length === 0) && new Set(paid).size === paid.length;
  }),

  'Ultra Speed holds enemies still and keeps new ones out': (before, after) =>
    after.state.speedTicks === 0 ||
    after.query(after.Enemy).every((enemy) => before.has(enemy, before.Enemy) && !hasMoved(before, after, enemy)),

  'a snake never falls unless it is lured': (before, { events }) =>
    events.destroyed.every(({ enemy, cause, by }) => cause !== CAUSE.fall || (by === 0 && !isSnake(before, enemy))),

  'mines and shields never destroy a Normal Snake': ({ NormalSnake, has }, { events }) =>
    events.destroyed.every(
      ({ enemy, cause }) => !has(enemy, NormalSnake) || (cause !== CAUSE.mine && cause !== CAUSE.shield),
    ),
};
