// Where the manual has each thing move to in a tick, which is where it touches others. Afterwards it may be gone.
import { clamp, type Entity } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { heroOf } from './changes.js';
import { BONUSES, DIVER, SEA, SHOT_SIZE, SPEEDS } from './manual.js';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export const isInSea = (x: number, y: number): boolean => x >= 0 && x <= SEA.width && y >= 0 && y <= SEA.height;

export const headingOf = ({ input }: SeenWorld): number => Number(input.held('right')) - Number(input.held('left'));

export const facingOf = (before: SeenWorld, after: SeenWorld): number =>
  headingOf(after) || before.Facing.x[heroOf(before)];

/** The ticks until a held `swim` would stroke again. */
export function strokeWaitOf(before: SeenWorld, { input }: SeenWorld): number {
  const wait = Math.max(0, before.Diver.strokeTicksLeft[heroOf(before)] - 1);
  return input.pressed('swim') || (input.held('swim') && wait === 0) ? DIVER.strokeRepeat : wait;
}

/** How far an enemy goes along one axis. */
export function enemyStep(world: SeenWorld, enemy: Entity, axis: 'x' | 'y'): number {
  const at = world.Position[axis];
  if (world.has(enemy, world.Chasing)) return clamp(at[heroOf(world)] - at[enemy], -SPEEDS.chasing, SPEEDS.chasing);
  const step = Math.sign(world.Velocity[axis][enemy]) * SPEEDS.roaming;
  const to = at[enemy] + step;
  return to < 0 || to > (axis === 'x' ? SEA.width : SEA.height) ? -step : step;
}

export function boxOf(before: SeenWorld, after: SeenWorld, entity: Entity): Box {
  const { Position, Velocity, Hitbox, Bonus, Hero, Enemy, Drop, has } = before;
  let x = Position.x[entity];
  let y = Position.y[entity];
  if (has(entity, Hero)) {
    const { speed, rise } = BONUSES[Bonus.kind[entity]];
    const isRising = strokeWaitOf(before, after) > DIVER.strokeRepeat - DIVER.stroke;
    x = clamp(x + headingOf(after) * speed, 0, SEA.width);
    y = clamp(y + (isRising ? -rise / DIVER.stroke : DIVER.sinking), 0, SEA.height);
  } else if (has(entity, Enemy)) {
    x += enemyStep(before, entity, 'x');
    y += enemyStep(before, entity, 'y');
  } else {
    x += Velocity.x[entity];
    y += has(entity, Drop) ? SPEEDS.drop : Velocity.y[entity];
  }
  return { x, y, width: Hitbox.width[entity], height: Hitbox.height[entity] };
}

/** Where a shot starts if the hero fires in this tick. */
export function muzzleOf(before: SeenWorld, after: SeenWorld): Box {
  const { x, y } = boxOf(before, after, heroOf(before));
  return { x: clamp(x + facingOf(before, after) * DIVER.muzzle, 0, SEA.width), y, width: SHOT_SIZE, height: SHOT_SIZE };
}

export function isLeaving(before: SeenWorld, after: SeenWorld, entity: Entity): boolean {
  const { x, y } = boxOf(before, after, entity);
  return before.has(entity, before.Drop) ? y >= SEA.height : !isInSea(x, y);
}

/** Whether a thing that is still in the sea has moved into a box. */
export function touches(before: SeenWorld, after: SeenWorld, entity: Entity, box: Box): boolean {
  const { x, y, width, height } = boxOf(before, after, entity);
  return (
    Math.abs(x - box.x) < (width + box.width) / 2 &&
    Math.abs(y - box.y) < (height + box.height) / 2 &&
    !isLeaving(before, after, entity)
  );
}
