import { clamp, type Entity } from 'tickproof';
import { CHASE_SPEED, DETECTION_REACH, ENEMIES, ENTRY, LEVELS, ROAM_SPEED, SEA } from '../data.js';
import { countEnemies } from '../lookups.js';
import type { GameWorld } from '../schema.js';

/** Turns roaming enemies before they would cross an edge, so every step has its full length. */
export function bounceEnemies({ Roaming, Position, Velocity, Facing, query }: GameWorld): void {
  for (const enemy of query(Roaming)) {
    const x = Position.x[enemy] + Velocity.x[enemy];
    const y = Position.y[enemy] + Velocity.y[enemy];
    if (x < 0 || x > SEA.width) {
      Facing.x[enemy] = x < 0 ? 1 : -1;
      Velocity.x[enemy] = Facing.x[enemy] * ROAM_SPEED;
    }
    if (y < 0 || y > SEA.height) Velocity.y[enemy] = y < 0 ? ROAM_SPEED : -ROAM_SPEED;
  }
}

export function chaseHero({ Hero, Chasing, Position, Velocity, Facing, query, single }: GameWorld): void {
  const hero = single(Hero);
  for (const enemy of query(Chasing)) {
    Velocity.x[enemy] = clamp(Position.x[hero] - Position.x[enemy], -CHASE_SPEED, CHASE_SPEED);
    Velocity.y[enemy] = clamp(Position.y[hero] - Position.y[enemy], -CHASE_SPEED, CHASE_SPEED);
    if (Velocity.x[enemy] !== 0) Facing.x[enemy] = Math.sign(Velocity.x[enemy]);
  }
}

export function detectHero({ Hero, Roaming, Shooter, Position, Facing, query, single, add, remove }: GameWorld): void {
  const hero = single(Hero);
  for (const enemy of query(Roaming, Shooter)) {
    if (Math.abs(Position.y[hero] - Position.y[enemy]) > DETECTION_REACH) continue;
    if (Math.sign(Position.x[hero] - Position.x[enemy]) !== Facing.x[enemy]) continue;
    remove(enemy, Roaming);
    add(enemy, { Chasing: {}, Shooter: { cooldownTicks: 0 } });
  }
}

/** Sends the enemies that had detected the hero back to roaming. */
export function callOffChase(world: GameWorld): void {
  const { Enemy, Chasing, query, remove } = world;
  for (const enemy of query(Chasing)) {
    if (!ENEMIES[Enemy.kind[enemy]].roams) continue;
    remove(enemy, Chasing);
    startRoaming(world, enemy);
  }
}

export function fillRoster(world: GameWorld): void {
  const { roster } = LEVELS[world.state.level - 1];
  for (let kind = 0; kind < roster.length; kind++) {
    for (let present = countEnemies(world, kind); present < roster[kind]; present++) enter(world, kind);
  }
}

function enter(world: GameWorld, kind: number): void {
  const { Hero, Position, single, spawn, add, random, tick } = world;
  const { tag, hitbox, roams, reloadTicks } = ENEMIES[kind];
  const heroX = Position.x[single(Hero)];
  const x = random.pick([0, SEA.width].filter((side) => Math.abs(side - heroX) >= ENTRY.clearance));
  const enemy = spawn({
    [tag]: {},
    Enemy: { kind, entryTick: tick },
    Position: { x, y: random.int(ENTRY.top, ENTRY.bottom) },
    Facing: { x: x === 0 ? 1 : -1 },
    Hitbox: hitbox,
  });
  if (reloadTicks > 0) add(enemy, { Shooter: { reloadTicks, cooldownTicks: reloadTicks } });
  if (roams) startRoaming(world, enemy);
  else add(enemy, { Chasing: {}, Velocity: {} });
}

function startRoaming({ Facing, add, random }: GameWorld, enemy: Entity): void {
  add(enemy, {
    Roaming: {},
    Velocity: { x: Facing.x[enemy] * ROAM_SPEED, y: random.chance(0.5) ? ROAM_SPEED : -ROAM_SPEED },
  });
}
