// What may destroy what. A new level destroys everything, so these say nothing about its first tick.
import type { Entity } from 'tickproof';
import { BONUSES, HERO, LEVELS, SEA } from '../data.js';
import { isInSea } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { areWithin, heroOf, isNewLevel, lostLife, ONE_TICK, onlyIn, type Steps } from './changes.js';

function pierces({ Bonus }: SeenWorld, entity: Entity): boolean {
  return BONUSES[Bonus.kind[entity]].pierces;
}

/** What could hit the target in this tick: the shots near it, and the hero himself if he fires point-blank. */
function strikersOf(before: SeenWorld, after: SeenWorld, target: Entity): Entity[] {
  const hero = heroOf(before);
  const shots = before.query(before.Shot).filter((shot) => areWithin(before, shot, target, ONE_TICK));
  const fired = after.Shooter.cooldownTicks[hero] > 0 && before.Shooter.cooldownTicks[hero] <= 1;
  return fired && areWithin(before, hero, target, HERO.muzzle) ? [...shots, hero] : shots;
}

function isLeaving({ Position, Velocity, Gravity, Drop, has }: SeenWorld, entity: Entity): boolean {
  return has(entity, Drop)
    ? Position.y[entity] + Gravity.step[entity] >= SEA.height
    : !isInSea(Position.x[entity] + Velocity.x[entity], Position.y[entity] + Velocity.y[entity]);
}

export const destructionSteps: Steps = {
  'only a shot kills an enemy, and only that counts as a kill': (before, after) => {
    if (isNewLevel(before, after)) return true;
    const dead = onlyIn(before, after, 'Enemy');
    return (
      after.state.kills === Math.min(before.state.kills + dead.length, LEVELS[after.state.level - 1].quota) &&
      dead.every((enemy) => strikersOf(before, after, enemy).length > 0)
    );
  },

  'no enemy survives a shot': (before, after) =>
    after
      .query(after.Shot)
      .every((shot) => before.query(before.Enemy).every((it) => !after.exists(it) || !areWithin(after, shot, it, 0))),

  'a shot ends at the edge or, unless it is a plus shot, at an enemy': (before, after) =>
    isNewLevel(before, after) ||
    onlyIn(before, after, 'Shot').every(
      (shot) =>
        isLeaving(before, shot) ||
        (!pierces(before, shot) &&
          onlyIn(before, after, 'Enemy').some((enemy) => areWithin(before, shot, enemy, ONE_TICK))),
    ),

  'only a plus shot outlasts its kill': (before, after) =>
    isNewLevel(before, after) ||
    onlyIn(before, after, 'Enemy').every((enemy) =>
      strikersOf(before, after, enemy).some((striker) => pierces(before, striker) || !after.has(striker, after.Shot)),
    ),

  'a mine or enemy shot ends at the edge, on hurting the hero, or by a plus shot': (before, after) =>
    isNewLevel(before, after) ||
    [...onlyIn(before, after, 'Mine'), ...onlyIn(before, after, 'EnemyShot')].every(
      (explosive) =>
        isLeaving(before, explosive) ||
        (lostLife(after) && areWithin(before, heroOf(before), explosive, ONE_TICK)) ||
        strikersOf(before, after, explosive).some((striker) => pierces(before, striker)),
    ),

  'a crate ends at the floor or with the hero': (before, after) =>
    isNewLevel(before, after) ||
    onlyIn(before, after, 'Crate').every(
      (crate) =>
        isLeaving(before, crate) ||
        (after.events.collected.length > 0 && areWithin(before, heroOf(before), crate, ONE_TICK)),
    ),
};
