import { clamp, type Entity, overlaps } from 'tickproof';
import { BONUSES, CAUSE, HERO, NO_BONUS, SEA, SPLASH } from '../data.js';
import type { GameWorld } from '../schema.js';
import { callOffChase } from './enemies.js';
import { splash } from './splash.js';

export function spawnHero(world: GameWorld): void {
  const hero = world.spawn({ Hero: {}, Hitbox: HERO.hitbox, Gravity: { step: HERO.sinkSpeed } });
  equip(world, hero, NO_BONUS);
  restartHero(world, hero);
}

export function equip({ add }: GameWorld, hero: Entity, bonus: number): void {
  add(hero, { Bonus: { kind: bonus }, Shooter: { reloadTicks: BONUSES[bonus].reloadTicks } });
}

export function restartHero({ add }: GameWorld, hero: Entity): void {
  add(hero, {
    Position: HERO.start,
    Velocity: { x: 0, y: 0 },
    Facing: { x: 1 },
    Diver: { strokeTicksLeft: 0, safeTicksLeft: HERO.safeTicks },
  });
}

export function steerHero({ Hero, Diver, Bonus, Facing, Velocity, single, input }: GameWorld): void {
  const hero = single(Hero);
  const { speed, strokeRise } = BONUSES[Bonus.kind[hero]];
  const heading = Number(input.held('right')) - Number(input.held('left'));
  Velocity.x[hero] = heading * speed;
  if (heading !== 0) Facing.x[hero] = heading;

  const { strokeTicksLeft } = Diver;
  if (strokeTicksLeft[hero] > 0) strokeTicksLeft[hero] -= 1;
  if (input.held('swim') && (strokeTicksLeft[hero] === 0 || input.pressed('swim'))) {
    strokeTicksLeft[hero] = HERO.strokeRepeatTicks;
  }
  const isRising = strokeTicksLeft[hero] > HERO.strokeRepeatTicks - HERO.strokeTicks;
  // A stroke's rise is net, so it also makes up for the sinking.
  Velocity.y[hero] = isRising ? -strokeRise / HERO.strokeTicks - HERO.sinkSpeed : 0;
}

export function confineHero({ Hero, Position, single }: GameWorld): void {
  const hero = single(Hero);
  Position.x[hero] = clamp(Position.x[hero], 0, SEA.width);
  Position.y[hero] = clamp(Position.y[hero], 0, SEA.height);
}

export function hurtHero(world: GameWorld): void {
  const { Hero, Diver, Enemy, EnemyShot, Mine, Position, query, single, has, despawn } = world;
  const hero = single(Hero);
  const isSafe = Diver.safeTicksLeft[hero] > 0;
  if (isSafe) Diver.safeTicksLeft[hero] -= 1;

  if (Position.y[hero] >= SEA.height) {
    loseLife(world, hero, CAUSE.floor);
    return;
  }
  if (isSafe) return;
  const explosive = firstTouching(world, hero, query(Mine)) || firstTouching(world, hero, query(EnemyShot));
  if (explosive) {
    loseLife(world, hero, has(explosive, Mine) ? CAUSE.mine : CAUSE.enemyShot);
    despawn(explosive);
  } else if (firstTouching(world, hero, query(Enemy))) {
    loseLife(world, hero, CAUSE.enemy);
  }
}

function firstTouching(world: GameWorld, hero: Entity, others: readonly Entity[]): Entity {
  for (const other of others) if (overlaps(world, hero, other)) return other;
  return 0;
}

function loseLife(world: GameWorld, hero: Entity, cause: number): void {
  world.state.lives -= 1;
  world.emit('lifeLost', { cause });
  splash(world, hero, SPLASH.hurt);
  equip(world, hero, NO_BONUS);
  restartHero(world, hero);
  callOffChase(world);
}
