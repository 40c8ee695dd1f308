import type { Entity } from 'tickproof';
import { CAUSE, EFFECT, MOST_EFFECTS, POINTS, TICKS } from '../data.js';
import { boardOf } from '../lookups.js';
import type { GameWorld } from '../schema.js';

function show({ Effect, query, spawn }: GameWorld, kind: number, value: number, x: number, y: number): void {
  if (query(Effect).length >= MOST_EFFECTS) return;
  spawn({ Effect: { kind, value, x, y }, Lifetime: { ticksLeft: TICKS.effect } });
}

function showAt(world: GameWorld, entity: Entity, kind: number, value = 0): void {
  show(world, kind, value, world.Position.x[entity], world.Position.y[entity]);
}

/** Turns this tick's events into short-lived entities, since a view cannot rely on events. No rule reads them. */
export function showEffects(world: GameWorld): void {
  const { Position, Hop, Enemy, Effect, query, despawn, events, state, tick } = world;
  if (state.levelStartTick === tick) {
    for (const effect of query(Effect)) despawn(effect);
    return;
  }
  for (const { enemy, by, cause } of events.destroyed) {
    const [x, y] = [Position.x[enemy] + Hop.x[enemy], Position.y[enemy] + Hop.y[enemy]];
    if (cause === CAUSE.fall) show(world, EFFECT.fall, Enemy.kind[enemy], x, y);
    else if (cause === CAUSE.lure) showAt(world, by, EFFECT.fall, Enemy.kind[enemy]);
    else if (cause !== CAUSE.mine) showAt(world, enemy, EFFECT.burst);
  }
  for (const { cube } of events.exploded) {
    const { x, y } = boardOf(world).cubes[cube];
    show(world, EFFECT.burst, 0, x, y);
  }
  for (const { player, from } of events.jumped) showAt(world, player, EFFECT.jump, from);
  for (const { player } of events.collected) showAt(world, player, EFFECT.sparkle);
  for (const { player } of events.absorbed) showAt(world, player, EFFECT.sparkle);
  for (const { player, points } of events.scored)
    if (points >= POINTS.enemy) showAt(world, player, EFFECT.points, points);
}
