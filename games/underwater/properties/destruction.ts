// What may destroy what. A new level destroys everything, so these say nothing about its first tick.
import { type Entity, overlaps } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { areSame, hasFired, heroOf, isNewLevel, onlyIn, type Steps } from './changes.js';
import { BONUSES, CAUSE, LEVELS } from './manual.js';
import { boxOf, isLeaving, muzzleOf, touches } from './places.js';

function pierces({ Bonus }: SeenWorld, entity: Entity): boolean {
  return BONUSES[Bonus.kind[entity]].pierces;
}

/** The shots that touched the target in this tick. The hero stands for one that he has just fired. */
function strikersOf(before: SeenWorld, after: SeenWorld, target: Entity): Entity[] {
  const box = boxOf(before, after, target);
  const shots = before.query(before.Shot).filter((shot) => touches(before, after, shot, box));
  const isPointBlank = hasFired(before, after) && touches(before, after, target, muzzleOf(before, after));
  return isPointBlank ? [...shots, heroOf(before)] : shots;
}

export const isDefused = (before: SeenWorld, after: SeenWorld, explosive: Entity): boolean =>
  !isLeaving(before, after, explosive) &&
  strikersOf(before, after, explosive).some((striker) => pierces(before, striker));

export const touchedHero = (before: SeenWorld, after: SeenWorld, entity: Entity): boolean =>
  touches(before, after, entity, boxOf(before, after, heroOf(before)));

/** Whether none of these that the tick began with is still there and overlaps an entity. */
function isClearOf(before: SeenWorld, after: SeenWorld, entity: Entity, others: readonly Entity[]): boolean {
  for (const other of others) if (before.exists(other) && overlaps(after, entity, other)) return false;
  return true;
}

function endsWell(before: SeenWorld, after: SeenWorld, name: 'Mine' | 'EnemyShot', cause: number): boolean {
  const { lifeLost, defused } = after.events;
  const gone = onlyIn(before, after, name);
  if (gone.length + lifeLost.length + defused.length === 0) return true;
  const early = gone.filter((explosive) => !isLeaving(before, after, explosive));
  const spent = early.filter((explosive) => !isDefused(before, after, explosive));
  return (
    early.length - spent.length === defused.filter((event) => event.cause === cause).length &&
    spent.length === Number(lifeLost[0]?.cause === cause) &&
    spent.every((explosive) => touchedHero(before, after, explosive))
  );
}

export const destructionSteps: Steps = {
  'only a shot kills an enemy, and only that counts as a kill': (before, after) => {
    if (isNewLevel(before, after)) return true;
    const { killed } = after.events;
    const dead = onlyIn(before, after, 'Enemy');
    if (dead.length + killed.length === 0) return after.state.kills === before.state.kills;
    return (
      after.state.kills === Math.min(before.state.kills + dead.length, LEVELS[after.state.level - 1].quota) &&
      dead.every((enemy) => strikersOf(before, after, enemy).length > 0) &&
      areSame(
        killed.map(({ enemy }) => enemy),
        dead.map((enemy) => before.Enemy.kind[enemy]),
      )
    );
  },

  'no enemy survives a shot': (before, after) =>
    after.query(after.Shot).every((shot) => isClearOf(before, after, shot, after.query(after.Enemy))),

  'no mine or enemy shot survives a plus shot': (before, after) =>
    after
      .query(after.Shot)
      .every(
        (shot) =>
          !pierces(after, shot) ||
          (isClearOf(before, after, shot, after.query(after.Mine)) &&
            isClearOf(before, after, shot, after.query(after.EnemyShot))),
      ),

  'a shot ends at the edge or, unless it is a plus shot, at an enemy': (before, after) => {
    if (isNewLevel(before, after)) return true;
    const ended = onlyIn(before, after, 'Shot');
    const isLostAtOnce = hasFired(before, after) && onlyIn(after, before, 'Shot').length === 0;
    return (isLostAtOnce ? [...ended, heroOf(before)] : ended).every(
      (shot) =>
        (shot !== heroOf(before) && isLeaving(before, after, shot)) ||
        (!pierces(before, shot) &&
          onlyIn(before, after, 'Enemy').some((enemy) => strikersOf(before, after, enemy).includes(shot))),
    );
  },

  'only a plus shot outlasts its kill': (before, after) => {
    const dead = onlyIn(before, after, 'Enemy');
    if (dead.length === 0 || isNewLevel(before, after)) return true;
    const spent =
      onlyIn(before, after, 'Shot').filter((shot) => !isLeaving(before, after, shot)).length +
      Number(hasFired(before, after)) -
      onlyIn(after, before, 'Shot').length;
    const unpierced = dead.filter((enemy) => !strikersOf(before, after, enemy).some((shot) => pierces(before, shot)));
    return unpierced.length <= spent;
  },

  'a mine or enemy shot ends at the edge, on hurting the hero, or by a plus shot': (before, after) =>
    isNewLevel(before, after) ||
    (endsWell(before, after, 'Mine', CAUSE.mine) && endsWell(before, after, 'EnemyShot', CAUSE.enemyShot)),

  'a crate ends at the floor or with the hero': (before, after) => {
    const { collected } = after.events;
    const crates = before.query(before.Crate);
    if (crates.length + collected.length === 0) return true;
    const taken = crates.filter((crate) => touchedHero(before, after, crate));
    const endsNow = (crate: Entity): boolean =>
      isNewLevel(before, after) || taken.includes(crate) || isLeaving(before, after, crate);
    return (
      crates.every((crate) => after.exists(crate) !== endsNow(crate)) &&
      collected.length === taken.length &&
      taken.every((crate, index) => collected[index].drop === before.Drop.kind[crate])
    );
  },
};
