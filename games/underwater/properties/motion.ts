import { everyMove, hasRestarted, heroOf, lostLife, type Steps } from './changes.js';
import { BONUSES, SIGHT, SPEEDS } from './manual.js';
import { boxOf, enemyStep, facingOf, strokeWaitOf } from './places.js';

export const motionSteps: Steps = {
  'the hero goes where he is steered, and sinks or strokes at his speed': (before, after) => {
    if (hasRestarted(before, after)) return true;
    const hero = heroOf(after);
    const { x, y } = boxOf(before, after, hero);
    return after.Position.x[hero] === x && after.Position.y[hero] === y;
  },

  'a press of swim starts a stroke, and a held one repeats every 20 ticks': (before, after) =>
    hasRestarted(before, after) || after.Diver.strokeTicksLeft[heroOf(after)] === strokeWaitOf(before, after),

  'the hero faces the way he last moved': (before, after) =>
    hasRestarted(before, after) || after.Facing.x[heroOf(after)] === facingOf(before, after),

  'enemies roam at 2 along each axis, or close in at 1': (before, after) =>
    everyMove(
      before,
      after,
      'Enemy',
      (across, down, enemy) => across === enemyStep(before, enemy, 'x') && down === enemyStep(before, enemy, 'y'),
    ),

  'an enemy faces the way it last moved, and roams on that way until an edge turns it': (before, after) =>
    everyMove(before, after, 'Enemy', (across, down, enemy) => {
      const { Facing, Velocity, Roaming, Chasing, has } = after;
      if (Facing.x[enemy] !== (Math.sign(across) || before.Facing.x[enemy])) return false;
      if (has(enemy, Chasing)) return !has(enemy, Roaming);
      const isCalledOff = before.has(enemy, before.Chasing);
      return (
        has(enemy, Roaming) &&
        Velocity.x[enemy] === Facing.x[enemy] * SPEEDS.roaming &&
        (isCalledOff ? Math.abs(Velocity.y[enemy]) === SPEEDS.roaming : Velocity.y[enemy] === down)
      );
    }),

  'a small submarine chases from seeing the hero until he loses a life': (before, after) => {
    const { SmallSub, Chasing, Position, Facing, query, has } = after;
    const hero = heroOf(after);
    return query(SmallSub).every((sub) => {
      const sees =
        Math.abs(Position.y[hero] - Position.y[sub]) <= SIGHT &&
        (Position.x[hero] - Position.x[sub]) * Facing.x[sub] > 0;
      return has(sub, Chasing) === (sees || (before.has(sub, before.Chasing) && !lostLife(after)));
    });
  },

  'a shark never chases, and a big submarine always does': (_, { Shark, BigSub, Chasing, query, not }) =>
    query(Shark, Chasing).length + query(BigSub, not(Chasing)).length === 0,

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
    everyMove(before, after, 'Drop', (across, down) => across === 0 && down === SPEEDS.drop),
};
