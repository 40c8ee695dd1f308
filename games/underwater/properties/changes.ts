// What happened in a tick, read from the worlds on either side of it. An id is never reused within a tick.
import type { Entity } from 'tickproof';
import type { SeenWorld, schema } from '../schema.js';

export type Steps = Record<string, (before: SeenWorld, after: SeenWorld) => boolean>;
type Name = keyof typeof schema.components;

/** The entities with this component that are in the one world and not in the other. */
export function onlyIn(world: SeenWorld, other: SeenWorld, name: Name): Entity[] {
  return world.query(world[name]).filter((entity) => !other.exists(entity));
}

/** Whether the claim holds for each entity with this component that lasted the tick, given how far it moved. */
export function everyMove(
  before: SeenWorld,
  after: SeenWorld,
  name: Name,
  claim: (across: number, down: number, entity: Entity) => boolean,
): boolean {
  const [from, to] = [before.Position, after.Position];
  return before
    .query(before[name])
    .every(
      (entity) => !after.exists(entity) || claim(to.x[entity] - from.x[entity], to.y[entity] - from.y[entity], entity),
    );
}

export function heroOf({ Hero, single }: SeenWorld): Entity {
  return single(Hero);
}

export function isNewLevel(before: SeenWorld, after: SeenWorld): boolean {
  return after.state.level !== before.state.level;
}

export function lostLife(after: SeenWorld): boolean {
  return after.events.lifeLost.length > 0;
}

/** More than any two things close in on each other in a tick. */
export const ONE_TICK = 12;

/** Whether two hit boxes overlap once the gap between them is narrowed by `slack`, or widened if that is negative. */
export function areWithin({ Position, Hitbox }: SeenWorld, one: Entity, other: Entity, slack: number): boolean {
  return (
    Math.abs(Position.x[one] - Position.x[other]) < (Hitbox.width[one] + Hitbox.width[other]) / 2 + slack &&
    Math.abs(Position.y[one] - Position.y[other]) < (Hitbox.height[one] + Hitbox.height[other]) / 2 + slack
  );
}
