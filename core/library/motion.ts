import type { Entity, World } from '../world.js';
import type { Having } from './having.js';

/** Where an entity is, in the game's own units. */
export const Position = { x: 'f64', y: 'f64' } as const;

/** How far an entity moves in a tick. */
export const Velocity = { x: 'f64', y: 'f64' } as const;

/** A steady fall: `step` is added to `Position.y` on each tick that is a multiple of `periodTicks` (0 is every tick). */
export const Gravity = { step: 'f64', periodTicks: 'i32' } as const;

type Moving = World<Having<{ Position: typeof Position; Velocity: typeof Velocity }>>;
type Falling = World<Having<{ Position: typeof Position; Gravity: typeof Gravity }>>;

/** The system that adds each `Velocity` to its `Position`. */
export function move({ Position, Velocity, query }: Moving): void {
  const entities = query(Position, Velocity);
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    Position.x[entity] += Velocity.x[entity];
    Position.y[entity] += Velocity.y[entity];
  }
}

/** Makes the system that applies `Gravity`, except where `isBlocked` refuses the entity the height it would fall to. */
export function fallUnless<W extends Seen & Falling, Seen = W>(
  isBlocked: (world: Seen, entity: Entity, toY: number) => boolean,
): (world: W) => void {
  const system = (world: W): void => {
    const { Position, Gravity, query, tick } = world;
    const entities = query(Position, Gravity);
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      if (Gravity.periodTicks[entity] > 1 && tick % Gravity.periodTicks[entity] !== 0) continue;
      const toY = Position.y[entity] + Gravity.step[entity];
      if (!isBlocked(world, entity, toY)) Position.y[entity] = toY;
    }
  };
  return Object.defineProperty(system, 'name', { value: 'fall' });
}

/** The system that applies `Gravity` with nothing in the way. */
export const fall: (world: Falling) => void = fallUnless(() => false);
