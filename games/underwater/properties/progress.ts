import type { Entity } from 'tickproof';
import { CAUSE, DROP, DROPS, ENTRY, HERO, LEVELS, NO_BONUS, SEA } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { areWithin, heroOf, isNewLevel, lostLife, ONE_TICK, onlyIn, type Steps } from './changes.js';

function harmful({ Enemy, EnemyShot, Mine, query }: SeenWorld): Entity[] {
  return [...query(Enemy), ...query(EnemyShot), ...query(Mine)];
}

export const progressSteps: Steps = {
  'lives change only by one loss a tick and by life crates': (before, after) => {
    const gained = after.events.collected.reduce((sum, { drop }) => sum + DROPS[drop].lives, 0);
    return after.state.lives === before.state.lives + gained - Number(lostLife(after));
  },

  'a life is lost only at the floor, or to a touch while not safe': (before, after) => {
    const hero = heroOf(before);
    return after.events.lifeLost.every(({ cause }) =>
      cause === CAUSE.floor
        ? before.Position.y[hero] + HERO.sinkSpeed >= SEA.height
        : before.Diver.safeTicksLeft[hero] === 0 && harmful(before).some((it) => areWithin(before, hero, it, ONE_TICK)),
    );
  },

  'the hero survives no floor, and no touch unless safe': (before, after) => {
    const hero = heroOf(after);
    if (after.Position.y[hero] >= SEA.height) return false;
    if (lostLife(after) || before.Diver.safeTicksLeft[hero] > 0) return true;
    return !harmful(before).some((it) => after.exists(it) && areWithin(after, hero, it, 0));
  },

  'a lost life or a new level restarts the hero, safe for 4 s': (before, after) => {
    const { Position, Diver } = after;
    const hero = heroOf(after);
    if (!lostLife(after) && !isNewLevel(before, after)) {
      return Diver.safeTicksLeft[hero] === Math.max(0, before.Diver.safeTicksLeft[hero] - 1);
    }
    const isAtStart = Position.x[hero] === HERO.start.x && Position.y[hero] === HERO.start.y;
    return isAtStart && Diver.safeTicksLeft[hero] === HERO.safeTicks;
  },

  'a bonus lasts until it is replaced or a life is lost': (before, after) => {
    const hero = heroOf(after);
    const held = after.events.collected.reduce(
      (bonus, { drop }) => DROPS[drop].bonus || bonus,
      before.Bonus.kind[hero],
    );
    return after.Bonus.kind[hero] === (lostLife(after) ? NO_BONUS : held);
  },

  'a level is passed at its quota, and the next starts on a clear field': (before, after) =>
    !isNewLevel(before, after) ||
    (after.state.level === before.state.level + 1 &&
      after.state.kills === 0 &&
      before.state.kills + after.events.killed.length >= LEVELS[before.state.level - 1].quota &&
      before.query(before.Hitbox, before.not(before.Hero)).every((entity) => !after.exists(entity))),

  'enemies enter at a side, at least 200 from the hero': (before, after) => {
    const { x } = after.Position;
    return onlyIn(after, before, 'Enemy').every(
      (enemy) => (x[enemy] === 0 || x[enemy] === SEA.width) && Math.abs(x[enemy] - x[heroOf(after)]) >= ENTRY.clearance,
    );
  },

  'one drop leaves the surface every 3.5 s': (before, after) => {
    const { x, y } = after.Position;
    const drops = onlyIn(after, before, 'Drop');
    return (
      drops.length === Number(after.tick % DROP.periodTicks === 0) &&
      drops.every((drop) => y[drop] === 0 && x[drop] >= DROP.left && x[drop] <= DROP.right)
    );
  },
};
