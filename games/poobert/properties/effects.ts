import type { Entity } from 'tickproof';
import { boardOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { endsHop, newOnes } from './changes.js';
import { type StepClaim, withinLevel } from './claims.js';
import { CAUSE, EFFECT, MOST_EFFECTS, POINTS, TICKS } from './manual.js';

/** An effect's `kind`, `value`, `x` and `y`. */
type Sight = readonly [number, number, number, number];

function sightsOf(before: SeenWorld, after: SeenWorld): Sight[] {
  const { Position, Hop, Enemy } = before;
  const { destroyed, exploded, jumped, collected, absorbed, scored } = after.events;
  const { cubes } = boardOf(after);
  const atPlayer = (player: Entity, kind: number, value = 0): Sight => [
    kind,
    value,
    after.Position.x[player],
    after.Position.y[player],
  ];
  const ends = destroyed.flatMap(({ enemy, by, cause }): Sight[] => {
    if (cause === CAUSE.lure) return [atPlayer(by, EFFECT.fall, Enemy.kind[enemy])];
    const hops = Number(cause !== CAUSE.platform && endsHop(before, after, enemy));
    const [x, y] = [Position.x[enemy] + hops * Hop.x[enemy], Position.y[enemy] + hops * Hop.y[enemy]];
    if (cause === CAUSE.fall) return [[EFFECT.fall, Enemy.kind[enemy], x, y]];
    return cause === CAUSE.mine ? [] : [[EFFECT.burst, 0, x, y]];
  });
  return [
    ...ends,
    ...exploded.map(({ cube }): Sight => [EFFECT.burst, 0, cubes[cube].x, cubes[cube].y]),
    ...jumped.map(({ player, from }) => atPlayer(player, EFFECT.jump, from)),
    ...[...collected, ...absorbed].map(({ player }) => atPlayer(player, EFFECT.sparkle)),
    ...scored
      .filter(({ points }) => points >= POINTS.enemy)
      .map(({ player, points }) => atPlayer(player, EFFECT.points, points)),
  ];
}

export const effects: Record<string, StepClaim> = {
  'a fall, burst, jump, sparkle or prize shows where it happened for 0.7 s, up to 8 at once': withinLevel(
    (before, after) => {
      const { Effect, Lifetime, query, events } = after;
      let lasting = 0;
      for (const effect of before.query(before.Effect)) {
        if (Lifetime.ticksLeft[effect] !== before.Lifetime.ticksLeft[effect] - 1) return false;
        if (after.exists(effect)) lasting++;
      }
      if (events.landed.length + events.destroyed.length + events.attacked.length === 0)
        return query(Effect).length === lasting;
      const [sights, shown] = [sightsOf(before, after), newOnes(before, after, 'Effect')];
      const shows = (effect: Entity, [kind, value, x, y]: Sight): boolean =>
        Effect.kind[effect] === kind &&
        Effect.value[effect] === value &&
        Effect.x[effect] === x &&
        Effect.y[effect] === y;
      return (
        shown.length === Math.min(sights.length, MOST_EFFECTS - lasting) &&
        shown.every((effect) => Lifetime.ticksLeft[effect] === TICKS.effect && sights.some((one) => shows(effect, one)))
      );
    },
  ),
};
