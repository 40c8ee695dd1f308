import type { Scene, Shape } from 'tickproof';
import { BONUSES, LEVELS } from '../data.js';
import type { ReadonlySea } from '../schema.js';
import { outcome } from '../systems/levels.js';
import { drawDrops, drawEnemies, drawHero, drawShots } from './actors.js';
import { PALETTE } from './art/picture.js';
import { backdrop, DEEP_WATER, floor } from './scenery.js';
import { drawSplashes } from './splashes.js';
import { HEIGHT, WIDTH } from './stage.js';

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

function drawBanner(world: ReadonlySea): Shape[] {
  const { Banner, Lifetime, state, query } = world;
  if (outcome(world) === 'won') return banner('YOU WIN!', `Lives left: ${state.lives}`, PALETTE.e, 1);
  if (outcome(world) === 'lost') return banner('GAME OVER', `Lost in level ${state.level}`, PALETTE.p, 1);
  const goal = `Defeat ${LEVELS[state.level - 1].quota} enemies`;
  return query(Banner).flatMap((it) =>
    banner(`LEVEL ${state.level}`, goal, PALETTE.y, Math.min(1, Lifetime.ticksLeft[it] / 20)),
  );
}

function status({ Hero, Bonus, state, single }: ReadonlySea): string {
  return [
    `Lives ${state.lives}`,
    `Level ${state.level}/${LEVELS.length}`,
    `Kills left ${LEVELS[state.level - 1].quota - state.kills}`,
    `Bonus ${BONUSES[Bonus.kind[single(Hero)]].name}`,
  ].join('    ');
}

export function view(world: ReadonlySea): Scene {
  return {
    width: WIDTH,
    height: HEIGHT,
    background: DEEP_WATER,
    shapes: [
      ...backdrop(world.tick),
      ...drawDrops(world),
      ...floor(world.tick),
      ...drawEnemies(world),
      ...(world.state.lives > 0 ? drawHero(world) : []),
      ...drawShots(world),
      ...drawSplashes(world),
      ...drawBanner(world),
    ],
    hud: [status(world)],
  };
}
