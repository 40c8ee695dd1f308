import type { Entity } from 'tickproof';
import type { SeenWorld } from '../schema.js';

export type Claim = (world: SeenWorld) => boolean;
export type StepClaim = (before: SeenWorld, after: SeenWorld) => boolean;
type EntityClaim = (before: SeenWorld, after: SeenWorld, entity: Entity) => boolean;

/** A claim about the ticks that stay in one level. A new level replaces all that is on the board. */
export function withinLevel(claim: StepClaim): StepClaim {
  return (before, after) => before.state.level !== after.state.level || claim(before, after);
}

/** The same, about each entity that had a component before the tick. */
export function ofEach(
  name: 'Player' | 'Enemy' | 'Hop' | 'Mine' | 'Pickup' | 'Platform',
  claim: EntityClaim,
): StepClaim {
  return (before, after) => {
    if (before.state.level !== after.state.level) return true;
    for (const entity of before.query(before[name])) if (!claim(before, after, entity)) return false;
    return true;
  };
}
