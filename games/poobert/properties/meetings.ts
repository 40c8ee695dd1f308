import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { cubeOf, playersInPlay } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead, isPastMiddle } from './board.js';
import { endsHop, fightCubeOf, fightTicksOf, wasDestroyedBy, wasStopped } from './changes.js';
import { type Claim, ofEach, type StepClaim } from './claims.js';
import { wasShielded } from './lives.js';
import { CAUSE, LIVES, TICKS } from './manual.js';

function isTogether({ Position }: SeenWorld, one: Entity, other: Entity): boolean {
  return Position.x[one] === Position.x[other] && Position.y[one] === Position.y[other];
}

/** In one tick a player and an enemy come at most this many columns closer. */
const REACH = 3;

/**
 * Whether a player met an enemy. It is undefined where the worlds do not tell: one of the two was nearly across an edge,
 * and the other, who is now gone, may have just set out on it.
 */
function hasMet(before: SeenWorld, after: SeenWorld, player: Entity, enemy: Entity): boolean | undefined {
  const { Position, Hop, Away, has } = before;
  if (!has(player, Away) && Math.abs(Position.x[player] - Position.x[enemy]) > REACH) return false;
  if (after.events.destroyed.some((event) => event.enemy === enemy && event.cause !== CAUSE.shield)) return false;
  const [his, its] = [fightCubeOf(before, after, player), fightCubeOf(before, after, enemy)];
  if (his === VOID || its === VOID) return false;
  const [hisTicks, itsTicks] = [fightTicksOf(before, after, player), fightTicksOf(before, after, enemy)];
  const isStopped = wasStopped(before, after, enemy);
  if (his === its)
    return isPastMiddle(itsTicks) ? isStopped && endsHop(before, after, player) : !isPastMiddle(hisTicks);
  if (isStopped) return false;
  const heads = (one: Entity, ticks: number, cube: number): boolean =>
    ticks > 0 && cubeAhead(Hop.ticksLeft[one] > 0 ? before : after, one) === cube;
  const [heComes, itComes] = [heads(player, hisTicks, its), heads(enemy, itsTicks, his)];
  if (heComes && itComes) return hisTicks + itsTicks <= TICKS.hop;
  const isUnknown =
    (heComes && hisTicks === 1 && !after.exists(enemy)) || (itComes && itsTicks === 1 && after.has(player, after.Away));
  return isUnknown ? undefined : false;
}

const isByEnemy = (cause: number): boolean => cause === CAUSE.enemy || cause === CAUSE.normalSnake;

export const meetingStates: Record<string, Claim> = {
  'characters in play stand on cubes': (world) =>
    world.query(world.Hop, world.not(world.Away)).every((character) => cubeOf(world, character) !== VOID),

  'two players never share a cube': (world) => {
    const players = playersInPlay(world);
    return players.length < 2 || !isTogether(world, players[0], players[1]);
  },

  'an enemy spares only a player who is safe': (world) => {
    const { Enemy, Hop, Hopper, query } = world;
    for (const player of playersInPlay(world)) {
      if (Hopper.safeTicks[player] > 0 || isPastMiddle(Hop.ticksLeft[player])) continue;
      for (const enemy of query(Enemy))
        if (isTogether(world, player, enemy) && !isPastMiddle(Hop.ticksLeft[enemy])) return false;
    }
    return true;
  },

  'lives stay within 0 to 4, and a player with none is out': ({ Player, Away, query, has }) =>
    query(Player).every((player) => Player.lives[player] <= LIVES && (Player.lives[player] > 0 || has(player, Away))),
};

export const meetings: Record<string, StepClaim> = {
  'an enemy attacks a player when they share a cube or cross on an edge, and a shield destroys it': ofEach(
    'Player',
    (before, after, player) => {
      const { attacked, destroyed } = after.events;
      // For each cause, the attacks that no meeting has explained.
      let [byNormalSnakes, byOthers, shieldings] = [0, 0, 0];
      for (const { player: victim, cause, by } of attacked) {
        if (victim !== player || !isByEnemy(cause)) continue;
        if (by !== 0) return false;
        if (cause === CAUSE.normalSnake) byNormalSnakes++;
        else byOthers++;
      }
      for (const { by, cause } of destroyed) if (by === player && cause === CAUSE.shield) shieldings++;
      for (const enemy of before.query(before.Enemy)) {
        const met = hasMet(before, after, player, enemy);
        if (met === undefined) return true;
        if (!met) continue;
        if (before.has(enemy, before.NormalSnake)) byNormalSnakes--;
        else {
          byOthers--;
          if (!wasShielded(before, after, player)) continue;
          if (!wasDestroyedBy(after, enemy, CAUSE.shield)) return false;
          shieldings--;
        }
      }
      return byNormalSnakes === 0 && byOthers === 0 && shieldings === 0;
    },
  ),
};
