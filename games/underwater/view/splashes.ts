import type { Entity, Shape } from 'tickproof';
import { cos, sin } from 'tickproof/math';
import { DROPS, ENEMIES, SPLASH, SPLASH_TICKS } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { centerOf } from './actors.js';
import { PALETTE } from './art/picture.js';
import { around, HEIGHT, scatter, times, WIDTH } from './stage.js';

const SPARKS = 12;

/** A flash and a ring of sparks. `age` runs from 0 to 1. */
function burst(x: number, y: number, age: number, reach: number, color: string): Shape[] {
  const spread = 0.3 + 0.7 * Math.sqrt(age);
  const flash = Math.max(0, 1 - 2 * age);
  const sparks = times(SPARKS, (spark): Shape => {
    const angle = (2 * Math.PI * spark) / SPARKS;
    const distance = reach * spread * (0.7 + 0.4 * scatter(spark, 8));
    const box = around(x + distance * cos(angle), y + distance * sin(angle) - 14 * age, 16 - 11 * age);
    return { kind: 'ellipse', ...box, color: spark % 2 ? PALETTE.w : color, opacity: 1 - age * age, glyph: '%' };
  });
  return [
    { kind: 'ellipse', ...around(x, y, 1.6 * reach * spread), color, opacity: 0.7 * flash, glyph: '%' },
    { kind: 'ellipse', ...around(x, y, reach * spread), color: PALETTE.w, opacity: flash, glyph: '%' },
    ...sparks,
  ];
}

function drawSplash(world: SeenWorld, splash: Entity): Shape[] {
  const { Splash, Lifetime } = world;
  const [x, y] = centerOf(world, splash);
  const age = 1 - Lifetime.ticksLeft[splash] / SPLASH_TICKS;
  const subject = Splash.subject[splash];
  const caption = (text: string, color: string): Shape => ({
    kind: 'label',
    text,
    x,
    y: Math.max(20, y - 50 - 25 * age),
    size: 20,
    color,
    background: PALETTE['#'],
  });
  switch (Splash.kind[splash]) {
    case SPLASH.kill:
      return burst(x, y, age, 30 + ENEMIES[subject].hitbox.width / 2, PALETTE.y);
    case SPLASH.pickup:
      return [
        ...burst(x, y, age, 45, PALETTE.e),
        caption(DROPS[subject].lives > 0 ? '+1 life' : DROPS[subject].name, PALETTE.e),
      ];
    case SPLASH.hurt:
      return [
        { kind: 'rectangle', x: 0, y: 0, width: WIDTH, height: HEIGHT, color: PALETTE.r, opacity: 0.2 * (1 - age) },
        ...burst(x, y, age, 85, PALETTE.r),
        caption('-1 life', PALETTE.p),
      ];
    default:
      return burst(x, y, age, 45, PALETTE.m);
  }
}

export function drawSplashes(world: SeenWorld): Shape[] {
  return world.query(world.Splash).flatMap((splash) => drawSplash(world, splash));
}
