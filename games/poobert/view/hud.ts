import { countUnfinished, type Shape } from 'tickproof';
import { LIVES, PICKUPS, TICKS_PER_SECOND } from '../data.js';
import { levelOf } from '../lookups.js';
import { charactersOf } from '../names.js';
import type { SeenWorld } from '../schema.js';
import { SCREEN, SIDEBAR_WIDTH } from './camera.js';
import { INK, label } from './shapes.js';
import { namesOf } from './wording.js';

const BANNER_TICKS = 1.5 * TICKS_PER_SECOND;

function secondsOf(ticks: number): string {
  return `${Math.ceil(ticks / TICKS_PER_SECOND)}s`;
}

/** A line for each player. */
export function hudOf(world: SeenWorld): string[] {
  const { Player, Hopper, Shooter, query } = world;
  const names = namesOf(world);
  const lengths = names.map((name) => charactersOf(name).length);
  return query(Player).map((player, index) => {
    const lives = Math.min(LIVES, Player.lives[player]);
    const recharge = Shooter.cooldownTicks[player];
    const held = PICKUPS.filter(({ bit }) => Hopper.powers[player] & bit).map(({ name }) => name);
    return [
      names[index] + ' '.repeat(Math.max(...lengths) - lengths[index]),
      `lives ${lives > 0 ? '♥'.repeat(lives).padEnd(LIVES, '·') : 'none'}`,
      `score ${Player.score[player]}`.padEnd(11),
      `ball ${recharge > 0 ? secondsOf(recharge) : 'ready'}`.padEnd(10),
      held.join(' '),
    ]
      .join('  ')
      .trimEnd();
  });
}

/** The level and what is left of it, in the top corners or else in the sidebar, and news at the bottom. */
export function drawCaptions(world: SeenWorld, sidebarX: number | undefined): Shape[] {
  const { Player, query, state, data, options, tick } = world;
  const { name, finalColor } = levelOf(world);
  const left = `${countUnfinished(world, finalColor)} to go`;
  const shapes =
    sidebarX === undefined
      ? [
          label(`Level ${state.level}/${data.levels.length}`, { x: 1, y: 1.5 }, INK.dim, { align: 'left' }),
          label(left, { x: SCREEN.width - 1, y: 1.5 }, INK.dim, { align: 'right' }),
        ]
      : [label(left, { x: sidebarX + SIDEBAR_WIDTH / 2, y: 3 }, INK.dim)];
  const news = (text: string, color: string): Shape =>
    label(text, { x: SCREEN.width / 2, y: SCREEN.height - 1.2 }, color, { background: INK.plate });
  const out = query(Player).find((player) => Player.lives[player] === 0);
  if (out !== undefined) {
    const index = Player.index[out];
    const who = options.mode === 'machine' ? ['You are', 'The machine is'][index] : `${data.names[index]} is`;
    shapes.push(
      news(`${who} out of lives${state.level < data.levels.length ? ' until the next level' : ''}`, INK.gold),
    );
  } else if (state.speedTicks > 0) shapes.push(news(`Ultra Speed ${secondsOf(state.speedTicks)}`, INK.ice));
  else if (tick - state.levelStartTick < BANNER_TICKS) {
    shapes.push(news(`${name}: land on every cube${finalColor > 1 ? ' twice' : ''}`, INK.gold));
  }
  return shapes;
}
