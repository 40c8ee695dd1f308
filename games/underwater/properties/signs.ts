// The entities that are only there to be seen.
import type { Entity } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { type Claim, heroOf, isNewLevel, lostLife, onlyIn, type Steps } from './changes.js';
import { isDefused, touchedHero } from './destruction.js';
import { SHOWN_TICKS, SPLASH } from './manual.js';
import { boxOf } from './places.js';

function hasNewBanner({ Banner, Lifetime, query }: SeenWorld): boolean {
  const banners = query(Banner);
  return banners.length === 1 && Lifetime.ticksLeft[banners[0]] === SHOWN_TICKS.banner;
}

function marksAll(before: SeenWorld, after: SeenWorld, splashes: readonly Entity[]): boolean {
  const { Splash, Position, Lifetime } = after;
  const gone = (name: 'Enemy' | 'Crate' | 'Mine' | 'EnemyShot'): readonly Entity[] => onlyIn(before, after, name);
  const isMarked = (entity: Entity, kind: number, subject = 0): boolean => {
    const { x, y } = boxOf(before, after, entity);
    return splashes.some(
      (splash) =>
        Splash.kind[splash] === kind &&
        Splash.subject[splash] === subject &&
        Position.x[splash] === x &&
        Position.y[splash] === y &&
        Lifetime.ticksLeft[splash] === SHOWN_TICKS.splash,
    );
  };
  return (
    gone('Enemy').every((enemy) => isMarked(enemy, SPLASH.kill, before.Enemy.kind[enemy])) &&
    gone('Crate').every((it) => !touchedHero(before, after, it) || isMarked(it, SPLASH.pickup, before.Drop.kind[it])) &&
    [...gone('Mine'), ...gone('EnemyShot')].every(
      (it) => !isDefused(before, after, it) || isMarked(it, SPLASH.blast),
    ) &&
    (!lostLife(after) || isMarked(heroOf(before), SPLASH.hurt))
  );
}

export const signStates: Record<string, Claim> = {
  'a banner announces the first level for 2 s': (world) => world.tick > 0 || hasNewBanner(world),
};

export const signSteps: Steps = {
  'a banner announces each later level for 2 s': (before, after) => !isNewLevel(before, after) || hasNewBanner(after),

  'a splash marks the place of each kill, blast, pickup and lost life for 0.6 s': (before, after) => {
    if (isNewLevel(before, after)) return true;
    const { killed, collected, defused, lifeLost } = after.events;
    const splashes = onlyIn(after, before, 'Splash');
    return (
      splashes.length === killed.length + collected.length + defused.length + lifeLost.length &&
      (splashes.length === 0 || marksAll(before, after, splashes))
    );
  },
};
