import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead, isPastMiddle } from './board.js';
import { fightCubeOf, fightTicksOf, firstCubeOf, newOnes, wasDestroyedBy, wasSafe, wasStopped } from './changes.js';
import { type StepClaim, withinLevel } from './claims.js';
import { CAUSE, POWER, TICKS } from './manual.js';

/** A ball as the tick found it, or as it was fired in the tick. */
interface Ball {
  /** Undefined for one that was fired and has already ended. */
  readonly entity: Entity | undefined;
  readonly owner: Entity;
  readonly direction: number;
  readonly ticksLeft: number;
  readonly cube: number;
}

function ballsOf(before: SeenWorld, after: SeenWorld): Ball[] {
  const { Flight, Owner, EnergyBall, query } = before;
  const flying = query(EnergyBall).map((entity) => ({
    entity,
    owner: Owner.player[entity],
    direction: Flight.direction[entity],
    ticksLeft: Flight.ticksLeft[entity],
    cube: cubeOf(before, entity),
  }));
  const fired = after.events.used
    .filter(({ power }) => power === POWER.ball)
    .map(({ player }) => ({
      entity: newOnes(before, after, 'EnergyBall').find((ball) => after.Owner.player[ball] === player),
      owner: player,
      direction: after.Hopper.nose[player],
      ticksLeft: TICKS.ballStep,
      cube: firstCubeOf(before, after, player),
    }));
  return [...flying, ...fired];
}

const lastCubeOf = (world: SeenWorld, { cube, direction, ticksLeft }: Ball): number =>
  ticksLeft > 1 ? cube : boardOf(world).cubes[cube].next[direction];

function isOver(before: SeenWorld, after: SeenWorld, character: Entity, cube: number): boolean {
  const isAhead = isPastMiddle(fightTicksOf(before, after, character)) && !wasStopped(before, after, character);
  const own = fightCubeOf(before, after, character);
  return own !== VOID && (isAhead ? cubeAhead(before, character) : own) === cube;
}

/** Those whom a ball may hit on the first of its cubes that has any. An enemy there shields the rival. */
function targetsOf(before: SeenWorld, after: SeenWorld, ball: Ball): Entity[] {
  const { Enemy, Player, query } = before;
  for (const cube of new Set([ball.cube, lastCubeOf(before, ball)])) {
    if (cube === VOID) break;
    const enemies = query(Enemy).filter(
      (enemy) =>
        isOver(before, after, enemy, cube) &&
        !wasDestroyedBy(after, enemy, CAUSE.mine) &&
        !wasDestroyedBy(after, enemy, CAUSE.lure),
    );
    if (enemies.length > 0) return enemies;
    const rivals = query(Player).filter(
      (player) => player !== ball.owner && !wasSafe(before, after, player) && isOver(before, after, player, cube),
    );
    if (rivals.length > 0) return rivals;
  }
  return [];
}

const hasNoBall = (before: SeenWorld, after: SeenWorld): boolean =>
  before.query(before.EnergyBall).length + after.query(after.EnergyBall).length + after.events.used.length === 0;

export const balls: Record<string, StepClaim> = {
  'a ball flies the way the nose points, a cube every 6 ticks, until it hits someone or meets the void': withinLevel(
    (before, after) => {
      if (hasNoBall(before, after)) return true;
      const { Flight, Owner, EnergyBall, query } = after;
      const onward = ballsOf(before, after).filter(
        (ball) => lastCubeOf(before, ball) !== VOID && targetsOf(before, after, ball).length === 0,
      );
      return (
        onward.length === query(EnergyBall).length &&
        onward.every(
          ({ entity, ...ball }) =>
            entity !== undefined &&
            cubeOf(after, entity) === lastCubeOf(before, { entity, ...ball }) &&
            Flight.ticksLeft[entity] === (ball.ticksLeft - 1 || TICKS.ballStep) &&
            Flight.direction[entity] === ball.direction &&
            Owner.player[entity] === ball.owner,
        )
      );
    },
  ),

  'a ball destroys the first enemy in its way, or hits the rival unless he is safe': withinLevel((before, after) => {
    const { destroyed, attacked } = after.events;
    if (hasNoBall(before, after) && destroyed.length + attacked.length === 0) return true;
    const hits = [
      ...destroyed.map(({ enemy, by, cause }) => ({ victim: enemy, by, cause })),
      ...attacked.map(({ player, by, cause }) => ({ victim: player, by, cause })),
    ].filter(({ cause }) => cause === CAUSE.ball);
    const strikes = ballsOf(before, after)
      .map((ball) => ({ owner: ball.owner, targets: targetsOf(before, after, ball) }))
      .filter(({ targets }) => targets.length > 0);
    const explains = ({ owner, targets }: (typeof strikes)[number], { victim, by }: (typeof hits)[number]): boolean =>
      by === owner && targets.includes(victim);
    return (
      hits.length <= strikes.length &&
      hits.every((hit) => strikes.some((strike) => explains(strike, hit))) &&
      strikes.every((strike) => hits.some((hit) => explains(strike, hit)))
    );
  }),
};
