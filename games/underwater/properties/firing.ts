import type { Entity } from 'tickproof';
import { hypot } from 'tickproof/math';
import { BONUSES, ENEMIES, ENEMY_SHOT_SPEED } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { heroOf, lostLife, onlyIn, type Steps } from './changes.js';

const ROUNDING = 1e-9;

/** The ticks still to wait in the next tick, unless the shooter fires in it. */
function waitAfter({ Shooter }: SeenWorld, shooter: Entity): number {
  return Math.max(0, Shooter.cooldownTicks[shooter] - 1);
}

export const firingSteps: Steps = {
  'the hero fires when asked, at most every 60 ticks, or 27 with the rapid shot': (before, after) => {
    const hero = heroOf(after);
    const fires = after.input.held('fire') && waitAfter(before, hero) === 0;
    const wait = fires ? BONUSES[before.Bonus.kind[hero]].reloadTicks : waitAfter(before, hero);
    return after.Shooter.cooldownTicks[hero] === wait && onlyIn(after, before, 'Shot').length <= Number(fires);
  },

  'a small submarine fires on detection and every 7 s, and a big one every 4 s': (before, after) => {
    const { Enemy, Chasing, Shooter, query } = after;
    const firing = query(Chasing).filter((sub) => {
      const wasChasing = before.has(sub, before.Chasing);
      const hasDetected = ENEMIES[Enemy.kind[sub]].roams && (!wasChasing || lostLife(after));
      return hasDetected || (wasChasing && waitAfter(before, sub) === 0);
    });
    return (
      onlyIn(after, before, 'EnemyShot').length === firing.length &&
      query(Chasing).every(
        (sub) =>
          Shooter.cooldownTicks[sub] ===
          (firing.includes(sub) || !before.exists(sub) ? ENEMIES[Enemy.kind[sub]].reloadTicks : waitAfter(before, sub)),
      )
    );
  },

  'an enemy shot starts toward the hero at 2': (before, after) => {
    const { Position, Velocity } = after;
    const hero = heroOf(after);
    return onlyIn(after, before, 'EnemyShot').every((shot) => {
      const [across, down] = [Position.x[hero] - Position.x[shot], Position.y[hero] - Position.y[shot]];
      const toward = across * Velocity.x[shot] + down * Velocity.y[shot];
      return (
        Math.abs(hypot(Velocity.x[shot], Velocity.y[shot]) - ENEMY_SHOT_SPEED) < ROUNDING &&
        Math.abs(toward - hypot(across, down) * ENEMY_SHOT_SPEED) < ROUNDING
      );
    });
  },
};
