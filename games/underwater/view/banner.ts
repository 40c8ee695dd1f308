import type { Shape } from 'tickproof';
import { LEVELS } from '../data.js';
import { outcomeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { PALETTE } from './art/picture.js';
import { WIDTH } from './stage.js';

function banner(title: string, subtitle: string, color: string, opacity: number): Shape[] {
  const x = WIDTH / 2;
  return [
    {
      kind: 'rectangle',
      x: x - 240,
      y: 240,
      width: 480,
      height: 150,
      color: PALETTE['#'],
      opacity: 0.8 * opacity,
      glyph: ' ',
    },
    { kind: 'label', text: title, x, y: 295, size: 56, color, opacity },
    { kind: 'label', text: subtitle, x, y: 352, size: 24, color: PALETTE.s, opacity },
  ];
}

export function drawBanner(world: SeenWorld): Shape[] {
  const { Banner, Lifetime, state, query } = world;
  if (outcomeOf(world) === 'won') return banner('YOU WIN!', `Lives left: ${state.lives}`, PALETTE.e, 1);
  if (outcomeOf(world) === 'lost') return banner('GAME OVER', `Lost in level ${state.level}`, PALETTE.p, 1);
  const goal = `Defeat ${LEVELS[state.level - 1].quota} enemies`;
  return query(Banner).flatMap((it) =>
    banner(`LEVEL ${state.level}`, goal, PALETTE.y, Math.min(1, Lifetime.ticksLeft[it] / 20)),
  );
}
