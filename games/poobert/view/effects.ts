import type { Shape } from 'tickproof';
import { cos, sin } from 'tickproof/math';
import { EFFECT, ENEMIES, TICKS } from '../data.js';
import { boardOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { ENEMY_SPRITES } from './art/sprites.js';
import type { Camera, Point } from './camera.js';
import { dropAfter } from './figures.js';
import { along, INK, label, oval, shifted, standing } from './shapes.js';

const SPARKS = 8;
const ARC_DOTS = 14;

/** A ring of sparks that widens and fades as `age` goes from 0 to 1. */
function drawSparks(at: Point, age: number, colors: readonly string[]): Shape[] {
  const radius = 2 + 4 * Math.sqrt(age);
  return Array.from({ length: SPARKS }, (_, index) => {
    const angle = (2 * Math.PI * index) / SPARKS;
    const spark = shifted(at, radius * cos(angle), 0.75 * radius * sin(angle) - 1.5);
    return oval(spark, 1.4 - age, 1.4 - age, colors[index % colors.length], { opacity: 1 - age * age, glyph: '*' });
  });
}

/** The arc of a Mega Jump, which fades from its start. */
function drawArc(camera: Camera, from: Point, to: Point, age: number): Shape[] {
  return Array.from({ length: ARC_DOTS }, (_, index) => index / ARC_DOTS)
    .filter((share) => share >= age)
    .map((share) => along(from, to, share, 1.5))
    .filter(camera.isInSight)
    .map((place) => oval(shifted(camera.project(place), 0, -2), 1, 1, INK.text, { glyph: '*' }));
}

/** The effects of one layer: falls go behind the cubes, and the rest in front of everything. */
export function drawEffects(world: SeenWorld, camera: Camera, layer: 'behind' | 'front'): Shape[] {
  const { Effect, Lifetime, query } = world;
  return query(Effect).flatMap((effect): Shape[] => {
    const kind = Effect.kind[effect];
    const place = { x: Effect.x[effect], y: Effect.y[effect] };
    if ((kind === EFFECT.fall) !== (layer === 'behind') || !camera.isInSight(place)) return [];
    const value = Effect.value[effect];
    const ticks = TICKS.effect - Lifetime.ticksLeft[effect];
    const age = ticks / TICKS.effect;
    const at = camera.project(place);
    switch (kind) {
      case EFFECT.fall:
        return [
          standing(ENEMY_SPRITES[ENEMIES[value].tag], shifted(at, 0, dropAfter(ticks)), { glyph: ENEMIES[value].mark }),
        ];
      case EFFECT.burst: {
        const flash = oval(shifted(at, 0, -1.5), 7, 6, '#fff3c4', { opacity: Math.max(0, 1 - 4 * age) });
        return [flash, ...drawSparks(at, age, [INK.gold, '#ff5a3c'])];
      }
      case EFFECT.jump:
        return drawArc(camera, boardOf(world).cubes[value], place, age);
      case EFFECT.sparkle:
        return drawSparks(at, age, [INK.text, INK.ice]);
      default:
        return [label(`+${value}`, shifted(at, 7, -2 - 3 * age), INK.gold, { background: INK.plate })];
    }
  });
}
