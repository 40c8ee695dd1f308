import { clamp } from 'tickproof';
import { BONUSES, CHASE_SPEED, DETECTION_REACH, DROP, HERO, ROAM_SPEED, SEA } from '../data.js';
import { everyMove, heroOf, isNewLevel, lostLife, type Steps } from './changes.js';

export const motionSteps: Steps = {
  'the hero goes where he is steered, and sinks or strokes at his speed': (before, after) => {
    if (lostLife(after) || isNewLevel(before, after)) return true;
    const hero = heroOf(after);
    const { speed, strokeRise } = BONUSES[before.Bonus.kind[hero]];
    const { x, y } = before.Position;
    const heading = Number(after.input.held('right')) - Number(after.input.held('left'));
    const isRising = after.Diver.strokeTicksLeft[hero] > HERO.strokeRepeatTicks - HERO.strokeTicks;
    return (
      after.Position.x[hero] === clamp(x[hero] + heading * speed, 0, SEA.width) &&
      after.Position.y[hero] === Math.max(0, y[hero] + (isRising ? -strokeRise / HERO.strokeTicks : HERO.sinkSpeed))
    );
  },

  'enemies roam at 2 along each axis, or close in at 1': (before, after) => {
    const { Position, Chasing, has } = before;
    const hero = heroOf(before);
    return everyMove(before, after, 'Enemy', (across, down, enemy) =>
      has(enemy, Chasing)
        ? across === clamp(Position.x[hero] - Position.x[enemy], -CHASE_SPEED, CHASE_SPEED) &&
          down === clamp(Position.y[hero] - Position.y[enemy], -CHASE_SPEED, CHASE_SPEED)
        : Math.abs(across) === ROAM_SPEED && Math.abs(down) === ROAM_SPEED,
    );
  },

  'a small submarine chases from seeing the hero until he loses a life': (before, after) => {
    const { SmallSub, Chasing, Position, Facing, query, has } = after;
    const hero = heroOf(after);
    return query(SmallSub).every((sub) => {
      const sees =
        Math.abs(Position.y[hero] - Position.y[sub]) <= DETECTION_REACH &&
        (Position.x[hero] - Position.x[sub]) * Facing.x[sub] > 0;
      return has(sub, Chasing) === (sees || (before.has(sub, before.Chasing) && !lostLife(after)));
    });
  },

  'shots fly level at the speed of their kind': (before, after) =>
    everyMove(before, after, 'Shot', (across, down, shot) => {
      const kind = before.Bonus.kind[shot];
      return down === 0 && Math.abs(across) === BONUSES[kind].shotSpeed && after.Bonus.kind[shot] === kind;
    }),

  'enemy shots never turn': (before, after) =>
    everyMove(
      before,
      after,
      'EnemyShot',
      (_across, _down, shot) =>
        after.Velocity.x[shot] === before.Velocity.x[shot] && after.Velocity.y[shot] === before.Velocity.y[shot],
    ),

  'drops fall straight at 3': (before, after) =>
    everyMove(before, after, 'Drop', (across, down) => across === 0 && down === DROP.speed),
};
