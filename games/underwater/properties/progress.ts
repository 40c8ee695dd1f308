import { overlaps } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { isAtStart } from './arrivals.js';
import { hasRestarted, heroOf, isNewLevel, lostLife, type Steps } from './changes.js';
import { isDefused, touchedHero } from './destruction.js';
import { CAUSE, DROPS, LEVELS, SEA } from './manual.js';
import { boxOf } from './places.js';

const HARMFUL = ['Enemy', 'EnemyShot', 'Mine'] as const;

/** Of all that could have cost the life, the floor counts first, then a mine, an enemy shot and an enemy. */
function causeOfLoss(before: SeenWorld, after: SeenWorld): number | undefined {
  const { Diver, Enemy, query } = before;
  const hero = heroOf(before);
  if (boxOf(before, after, hero).y >= SEA.height) return CAUSE.floor;
  if (Diver.safeTicksLeft[hero] > 0) return undefined;
  const isHitBy = (name: 'Mine' | 'EnemyShot'): boolean =>
    query(before[name]).some((it) => touchedHero(before, after, it) && !isDefused(before, after, it));
  if (isHitBy('Mine')) return CAUSE.mine;
  if (isHitBy('EnemyShot')) return CAUSE.enemyShot;
  return query(Enemy).some((enemy) => touchedHero(before, after, enemy)) ? CAUSE.enemy : undefined;
}

export const progressSteps: Steps = {
  'lives change only by one loss a tick and by life crates': (before, after) => {
    const gained = after.events.collected.reduce((sum, { drop }) => sum + DROPS[drop].lives, 0);
    return after.state.lives === before.state.lives + gained - Number(lostLife(after));
  },

  'a life is lost only at the floor, or to a touch while not safe': (before, after) =>
    after.events.lifeLost.every(({ cause }) => cause === causeOfLoss(before, after)),

  'the hero survives no floor, and no touch unless safe': (before, after) => {
    const hero = heroOf(after);
    if (after.Position.y[hero] >= SEA.height) return false;
    if (lostLife(after) || before.Diver.safeTicksLeft[hero] > 0) return true;
    for (const name of HARMFUL)
      for (const it of after.query(after[name])) if (before.exists(it) && overlaps(after, hero, it)) return false;
    return true;
  },

  'a lost life or a new level restarts the hero, safe for 4 s': (before, after) => {
    if (hasRestarted(before, after)) return isAtStart(after);
    const hero = heroOf(after);
    return after.Diver.safeTicksLeft[hero] === Math.max(0, before.Diver.safeTicksLeft[hero] - 1);
  },

  'a bonus lasts until it is replaced or a life is lost': (before, after) => {
    const hero = heroOf(after);
    const held = after.events.collected.reduce(
      (bonus, { drop }) => DROPS[drop].bonus || bonus,
      before.Bonus.kind[hero],
    );
    return after.Bonus.kind[hero] === (lostLife(after) ? 0 : held);
  },

  'a level is passed at its quota, and the next starts on a clear field': (before, after) =>
    !isNewLevel(before, after) ||
    (after.state.level === before.state.level + 1 &&
      after.state.kills === 0 &&
      after.state.lives > 0 &&
      before.state.kills + after.events.killed.length >= LEVELS[before.state.level - 1].quota &&
      before.query(before.not(before.Hero)).every((entity) => !after.exists(entity))),
};
