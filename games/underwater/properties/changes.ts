// What happened in a tick, read from the worlds on either side of it. An id is never reused within a tick.
import type { Entity } from 'tickproof';
import type { SeenWorld, schema } from '../schema.js';

export type Claim = (world: SeenWorld) => boolean;
export type Steps = Record<string, (before: SeenWorld, after: SeenWorld) => boolean>;
type Name = keyof typeof schema.components;

const NONE: readonly Entity[] = [];

/** The entities with this component that are in the one world and not in the other. */
export function onlyIn(world: SeenWorld, other: SeenWorld, name: Name): readonly Entity[] {
  let found = NONE;
  for (const entity of world.query(world[name])) if (!other.exists(entity)) found = [...found, entity];
  return found;
}

/** Whether the claim holds for each entity with this component that lasted the tick, given how far it moved. */
export function everyMove(
  before: SeenWorld,
  after: SeenWorld,
  name: Name,
  claim: (across: number, down: number, entity: Entity) => boolean,
): boolean {
  const { Position: from } = before;
  const { Position: to } = after;
  for (const entity of before.query(before[name]))
    if (after.exists(entity) && !claim(to.x[entity] - from.x[entity], to.y[entity] - from.y[entity], entity))
      return false;
  return true;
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

export function hasRestarted(before: SeenWorld, after: SeenWorld): boolean {
  return lostLife(after) || isNewLevel(before, after);
}

/** The ticks still to wait in the next tick, unless the shooter fires in it. */
export function waitAfter({ Shooter }: SeenWorld, shooter: Entity): number {
  return Math.max(0, Shooter.cooldownTicks[shooter] - 1);
}

export function hasFired(before: SeenWorld, after: SeenWorld): boolean {
  return after.input.held('fire') && waitAfter(before, heroOf(before)) === 0;
}

/** Whether two lists hold the same numbers, in any order. */
export function areSame(some: readonly number[], others: readonly number[]): boolean {
  return some.length === others.length && [...some].sort().join() === [...others].sort().join();
}
