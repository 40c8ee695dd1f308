import type { Entity } from 'tickproof';
import type { SeenWorld } from '../schema.js';
import { type Claim, heroOf, onlyIn, type Steps } from './changes.js';
import { DIVER, DROP, DROPS, ENEMIES, ENTRY, HIT_BOXES, SEA, SPEEDS } from './manual.js';

function hasItsHitBox(world: SeenWorld, entity: Entity): boolean {
  const { width, height } = world.Hitbox;
  return HIT_BOXES.some(
    (box) => world.has(entity, world[box.tag]) && width[entity] === box.width && height[entity] === box.height,
  );
}

/** Whether an enemy is at a side, facing in, and has all its time before it. */
function hasJustEntered(world: SeenWorld, enemy: Entity): boolean {
  const { Position, Velocity, Facing, Enemy, Shooter, BigSub, Shark, has, tick } = world;
  const [x, y] = [Position.x[enemy], Position.y[enemy]];
  const { tag, reload } = ENEMIES[Enemy.kind[enemy]];
  const speed = has(enemy, BigSub) ? 0 : SPEEDS.roaming;
  return (
    x === (Facing.x[enemy] === 1 ? 0 : SEA.width) &&
    Math.abs(Facing.x[enemy]) === 1 &&
    Math.abs(x - Position.x[heroOf(world)]) >= ENTRY.clearance &&
    y >= ENTRY.top &&
    y <= ENTRY.bottom &&
    Velocity.x[enemy] === Facing.x[enemy] * speed &&
    Math.abs(Velocity.y[enemy]) === speed &&
    has(enemy, world[tag]) &&
    has(enemy, Shooter) !== has(enemy, Shark) &&
    Shooter.cooldownTicks[enemy] === reload &&
    Enemy.entryTick[enemy] === tick
  );
}

/** Whether the hero is at his start, at rest, facing right and safe for 4 s. */
export function isAtStart(world: SeenWorld): boolean {
  const { Position, Velocity, Facing, Diver } = world;
  const hero = heroOf(world);
  return (
    Position.x[hero] === DIVER.x &&
    Position.y[hero] === DIVER.y &&
    Velocity.x[hero] === 0 &&
    Velocity.y[hero] === 0 &&
    Facing.x[hero] === 1 &&
    Diver.strokeTicksLeft[hero] === 0 &&
    Diver.safeTicksLeft[hero] === DIVER.safe
  );
}

export const arrivalStates: Record<string, Claim> = {
  'the game starts at the chosen level and lives, with the hero at (70, 70) and the enemies at the sides': (world) => {
    const { Enemy, Hitbox, Bonus, query, state, options, tick } = world;
    if (tick > 0) return true;
    return (
      state.level === options.level &&
      state.lives === options.lives &&
      state.kills === 0 &&
      isAtStart(world) &&
      Bonus.kind[heroOf(world)] === 0 &&
      query(Enemy).every((enemy) => hasJustEntered(world, enemy)) &&
      query(Hitbox).every((entity) => hasItsHitBox(world, entity))
    );
  },
};

export const arrivalSteps: Steps = {
  'enemies enter at a side, at least 200 from the hero': (before, after) =>
    onlyIn(after, before, 'Enemy').every((enemy) => hasJustEntered(after, enemy)),

  'one drop leaves the surface every 3.5 s': (before, after) => {
    const { Position, Drop, Mine, Crate, has, tick } = after;
    const drops = onlyIn(after, before, 'Drop');
    const isRight = (drop: Entity): boolean =>
      Position.y[drop] === 0 &&
      Position.x[drop] >= DROP.left &&
      Position.x[drop] <= DROP.right &&
      has(drop, DROPS[Drop.kind[drop]].name === 'mine' ? Mine : Crate);
    return drops.length === Number(tick % DROP.period === 0) && drops.every(isRight);
  },

  'everything has the hit box of its kind': (before, after) =>
    onlyIn(after, before, 'Hitbox').every((entity) => hasItsHitBox(after, entity)),
};
