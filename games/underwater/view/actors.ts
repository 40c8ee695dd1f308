import type { Entity, Shape, Sprite } from 'tickproof';
import { sin } from 'tickproof/math';
import { HERO } from '../data.js';
import { outcomeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { DIVER } from './art/diver.js';
import { DROP_PICTURES } from './art/drops.js';
import { PALETTE } from './art/picture.js';
import { SHARK } from './art/shark.js';
import { ENEMY_SHOT, SHOT_PICTURES } from './art/shots.js';
import { BIG_SUB, SMALL_SUB } from './art/submarines.js';
import { around, LEFT, SURFACE, times } from './stage.js';

const UNITS_PER_PIXEL = 3;
const BLINK_TICKS = 8;
const FADE_IN_TICKS = 15;

/** By `Enemy.kind`. Glyphs face left, then right. */
const ENEMY_LOOKS = [
  { frames: SHARK, glyphs: ["<'^=><", "><=^'>"] },
  { frames: [SMALL_SUB], glyphs: ['(oi=', '=io)'] },
  { frames: [BIG_SUB], glyphs: ['(oooII===<', '>===IIooo)'] },
];
/** By `Drop.kind`. */
const DROP_GLYPHS = ['(*)', '[♥]', '[F]', '[R]', '[+]'];
/** By `Bonus.kind`. */
const SHOT_GLYPHS = ['-', '-', '=', '+'];

export function centerOf({ Position }: SeenWorld, entity: Entity): [x: number, y: number] {
  return [LEFT + Position.x[entity], SURFACE + Position.y[entity]];
}

function figure(world: SeenWorld, entity: Entity, sprite: Sprite, glyph: string, flipX = false): Shape {
  const [x, y] = centerOf(world, entity);
  const [width, height] = [sprite.rows[0].length * UNITS_PER_PIXEL, sprite.rows.length * UNITS_PER_PIXEL];
  return { kind: 'sprite', id: entity, sprite, x: x - width / 2, y: y - height / 2, width, height, flipX, glyph };
}

function halo(world: SeenWorld, entity: Entity, size: number, color: string): Shape {
  const pulse = 3 * sin(world.tick / 8);
  const box = around(...centerOf(world, entity), size + pulse);
  return { kind: 'ellipse', id: entity, ...box, color, opacity: 0.16, detail: true };
}

/** Bubbles that drift from a point, by so much over their life. */
function trail(tick: number, x: number, y: number, across: number, up: number): Shape[] {
  return times(4, (bubble): Shape => {
    const age = (tick / 48 + bubble / 4) % 1;
    const box = around(x + across * age + 3 * sin(age * 9 + bubble), y - up * age, 4 + 5 * age);
    return { kind: 'ellipse', ...box, color: '#dff9ff', opacity: 0.55 * (1 - age), detail: true };
  });
}

export function drawHero(world: SeenWorld): Shape[] {
  const { Hero, Diver, Facing, Velocity, single, tick } = world;
  const hero = single(Hero);
  const [x, y] = centerOf(world, hero);
  const isLeft = Facing.x[hero] < 0;
  const kickTicks = Velocity.x[hero] !== 0 || Velocity.y[hero] !== 0 ? 6 : 24;
  // The last frame stays on screen, so it must not catch him in a blink.
  const safeTicks = outcomeOf(world) ? 0 : Diver.safeTicksLeft[hero];
  const body = figure(world, hero, DIVER[Math.floor(tick / kickTicks) % 2], isLeft ? '-@==<' : '>==@-', isLeft);
  const jump = Diver.safeTicksLeft[hero] === HERO.safeTicks;
  return [
    ...trail(tick, x, y - 30, -10 * Facing.x[hero], 55),
    ...(safeTicks > 0 ? [{ ...halo(world, hero, 128, PALETTE.c), jump }] : []),
    { ...body, jump, opacity: Math.floor(safeTicks / BLINK_TICKS) % 2 === 1 ? 0.45 : 1 },
  ];
}

export function drawEnemies(world: SeenWorld): Shape[] {
  const { Enemy, Shooter, Facing, Hitbox, query, has, tick } = world;
  return query(Enemy).flatMap((enemy) => {
    const { frames, glyphs } = ENEMY_LOOKS[Enemy.kind[enemy]];
    const facing = Facing.x[enemy];
    const [x, y] = centerOf(world, enemy);
    const frame = frames[Math.floor(tick / 12 + enemy) % frames.length];
    const opacity = Math.min(1, 0.4 + (0.6 * (tick - Enemy.entryTick[enemy])) / FADE_IN_TICKS);
    const stern = x - facing * (Hitbox.width[enemy] / 2 + 10);
    return [
      ...(has(enemy, Shooter) ? trail(tick, stern, y + 8, -45 * facing, 12) : []),
      { ...figure(world, enemy, frame, glyphs[Number(facing > 0)], facing < 0), opacity },
    ];
  });
}

export function drawDrops(world: SeenWorld): Shape[] {
  const { Drop, Mine, query, has } = world;
  return query(Drop).flatMap((drop) => [
    halo(world, drop, 72, has(drop, Mine) ? PALETTE.r : PALETTE.w),
    figure(world, drop, DROP_PICTURES[Drop.kind[drop]], DROP_GLYPHS[Drop.kind[drop]]),
  ]);
}

export function drawShots(world: SeenWorld): Shape[] {
  const { Shot, EnemyShot, Bonus, Velocity, query, tick } = world;
  return [
    ...query(Shot).flatMap((shot) => [
      ...trail(tick, ...centerOf(world, shot), -14 * Velocity.x[shot], 4),
      figure(world, shot, SHOT_PICTURES[Bonus.kind[shot]], SHOT_GLYPHS[Bonus.kind[shot]], Velocity.x[shot] < 0),
    ]),
    ...query(EnemyShot).flatMap((shot) => [halo(world, shot, 36, PALETTE.p), figure(world, shot, ENEMY_SHOT, '*')]),
  ];
}
