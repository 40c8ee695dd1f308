import type { Entity } from 'tickproof';
import { hypot } from 'tickproof/math';
import type { SeenWorld } from '../schema.js';
import { hasFired, heroOf, lostLife, onlyIn, type Steps, waitAfter } from './changes.js';
import { BONUSES, ENEMIES, SPEEDS } from './manual.js';
import { facingOf, muzzleOf } from './places.js';

const ROUNDING = 1e-9;

/** Whether a submarine that is chasing has just seen the hero, or has reloaded. */
function isDue(before: SeenWorld, after: SeenWorld, sub: Entity): boolean {
  const wasChasing = before.has(sub, before.Chasing);
  const hasDetected = after.has(sub, after.SmallSub) && (!wasChasing || lostLife(after));
  return hasDetected || (wasChasing && waitAfter(before, sub) === 0);
}

export const firingSteps: Steps = {
  'the hero fires when asked, at most every 60 ticks, or 27 with the rapid shot': (before, after) => {
    const hero = heroOf(after);
    const fires = hasFired(before, after);
    const wait = fires ? BONUSES[before.Bonus.kind[hero]].reload : waitAfter(before, hero);
    return (
      after.Shooter.cooldownTicks[hero] === wait &&
      after.events.fired.length === Number(fires) &&
      onlyIn(after, before, 'Shot').length <= Number(fires)
    );
  },

  'a shot starts 40 ahead of him, goes the way he faces, and is of the kind that he holds': (before, after) => {
    const { Position, Velocity, Bonus } = after;
    const [shot] = onlyIn(after, before, 'Shot');
    if (shot === undefined) return true;
    const [{ x, y }, kind] = [muzzleOf(before, after), before.Bonus.kind[heroOf(before)]];
    return (
      Position.x[shot] === x &&
      Position.y[shot] === y &&
      Bonus.kind[shot] === kind &&
      Velocity.x[shot] === facingOf(before, after) * BONUSES[kind].shotSpeed
    );
  },

  'a small submarine fires on detection and every 7 s, and a big one every 4 s': (before, after) => {
    const { Enemy, Chasing, Shooter, query } = after;
    let firing = 0;
    for (const sub of query(Chasing)) {
      const fires = isDue(before, after, sub);
      const wait = fires || !before.exists(sub) ? ENEMIES[Enemy.kind[sub]].reload : waitAfter(before, sub);
      if (Shooter.cooldownTicks[sub] !== wait) return false;
      firing += Number(fires);
    }
    return onlyIn(after, before, 'EnemyShot').length === firing;
  },

  'an enemy shot starts toward the hero at 2': (before, after) => {
    const { Position, Velocity, Chasing, Facing, query } = after;
    return onlyIn(after, before, 'EnemyShot').every((shot) => {
      const hero = heroOf(after);
      const [across, down] = [Position.x[hero] - Position.x[shot], Position.y[hero] - Position.y[shot]];
      const toward = across * Velocity.x[shot] + down * Velocity.y[shot];
      // From right on top of him, it goes the way that its submarine faces.
      const isSource = (sub: Entity): boolean =>
        Position.x[sub] === Position.x[shot] &&
        Position.y[sub] === Position.y[shot] &&
        (across !== 0 || down !== 0 || Velocity.x[shot] === Facing.x[sub] * SPEEDS.enemyShot);
      return (
        query(Chasing).some(isSource) &&
        Math.abs(hypot(Velocity.x[shot], Velocity.y[shot]) - SPEEDS.enemyShot) < ROUNDING &&
        Math.abs(toward - hypot(across, down) * SPEEDS.enemyShot) < ROUNDING
      );
    });
  },
};
