import type { Entity, ReadonlyWorld } from '../world.js';
import type { Having } from './having.js';
import type { Position } from './motion.js';

/** A box centred on an entity's `Position`. */
export const Hitbox = { width: 'f64', height: 'f64' } as const;

type Placed = ReadonlyWorld<Having<{ Position: typeof Position }>>;
type Solid = ReadonlyWorld<Having<{ Position: typeof Position; Hitbox: typeof Hitbox }>>;

/** The part of a world that says where its boxes are. */
export type Boxes = Pick<Solid, 'Position' | 'Hitbox'>;

/** Whether two entities' hit boxes overlap. Boxes that only share an edge do not. */
export function overlaps({ Position, Hitbox }: Boxes, one: Entity, other: Entity): boolean {
  return (
    2 * Math.abs(Position.x[one] - Position.x[other]) < Hitbox.width[one] + Hitbox.width[other] &&
    2 * Math.abs(Position.y[one] - Position.y[other]) < Hitbox.height[one] + Hitbox.height[other]
  );
}

/** The first of these entities whose `Position` is exactly (x, y), or 0. For games on a grid. */
export function findAt(
  { Position }: Pick<Placed, 'Position'>,
  entities: readonly Entity[],
  x: number,
  y: number,
): Entity {
  for (let i = 0; i < entities.length; i++) {
    if (Position.x[entities[i]] === x && Position.y[entities[i]] === y) return entities[i];
  }
  return 0;
}
