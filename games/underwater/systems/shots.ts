import { clamp, type Entity, overlaps, tryToShoot } from 'tickproof';
import { hypot } from 'tickproof/math';
import { BONUSES, CAUSE, ENEMY_SHOT_SPEED, HERO, LEVELS, SEA, SHOT_HITBOX, SPLASH } from '../data.js';
import { isInSea } from '../lookups.js';
import type { GameWorld } from '../schema.js';
import { splash } from './splash.js';

export function fireAsHero(world: GameWorld): void {
  const { Hero, Bonus, Facing, Position, single, spawn, input } = world;
  if (!input.held('fire')) return;
  const hero = single(Hero);
  if (!tryToShoot(world, hero)) return;
  world.emit('fired');
  spawn({
    Shot: {},
    Bonus: { kind: Bonus.kind[hero] },
    Position: { x: clamp(Position.x[hero] + Facing.x[hero] * HERO.muzzle, 0, SEA.width), y: Position.y[hero] },
    Velocity: { x: Facing.x[hero] * BONUSES[Bonus.kind[hero]].shotSpeed },
    Hitbox: SHOT_HITBOX,
  });
}

export function fireAtHero(world: GameWorld): void {
  const { Hero, Chasing, Shooter, Facing, Position, query, single, spawn } = world;
  for (const enemy of query(Chasing, Shooter)) {
    if (!tryToShoot(world, enemy)) continue;
    const hero = single(Hero);
    const down = Position.y[hero] - Position.y[enemy];
    const gap = Position.x[hero] - Position.x[enemy];
    // A submarine can sit exactly on a safe hero, and then has no direction to him.
    const across = gap === 0 && down === 0 ? Facing.x[enemy] : gap;
    const distance = hypot(across, down);
    spawn({
      EnemyShot: {},
      Position: { x: Position.x[enemy], y: Position.y[enemy] },
      Velocity: { x: (across / distance) * ENEMY_SHOT_SPEED, y: (down / distance) * ENEMY_SHOT_SPEED },
      Hitbox: SHOT_HITBOX,
    });
  }
}

export function endShotsAtEdges({ Shot, EnemyShot, Position, query, despawn }: GameWorld): void {
  for (const shot of query(Shot)) if (!isInSea(Position.x[shot], Position.y[shot])) despawn(shot);
  for (const shot of query(EnemyShot)) if (!isInSea(Position.x[shot], Position.y[shot])) despawn(shot);
}

export function landShots(world: GameWorld): void {
  const { Shot, Bonus, Enemy, EnemyShot, Mine, query, despawn } = world;
  for (const shot of query(Shot)) {
    const { pierces } = BONUSES[Bonus.kind[shot]];
    for (const enemy of query(Enemy)) {
      if (!overlaps(world, shot, enemy)) continue;
      kill(world, enemy);
      if (pierces) continue;
      despawn(shot);
      break;
    }
    if (!pierces) continue;
    defuse(world, shot, query(Mine), CAUSE.mine);
    defuse(world, shot, query(EnemyShot), CAUSE.enemyShot);
  }
}

function kill(world: GameWorld, enemy: Entity): void {
  const { Enemy, state, despawn, emit } = world;
  state.kills = Math.min(state.kills + 1, LEVELS[state.level - 1].quota);
  emit('killed', { enemy: Enemy.kind[enemy] });
  splash(world, enemy, SPLASH.kill, Enemy.kind[enemy]);
  despawn(enemy);
}

function defuse(world: GameWorld, shot: Entity, explosives: readonly Entity[], cause: number): void {
  for (const explosive of explosives) {
    if (!overlaps(world, shot, explosive)) continue;
    world.emit('defused', { cause });
    splash(world, explosive, SPLASH.blast);
    world.despawn(explosive);
  }
}
