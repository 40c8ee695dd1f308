import { countUnfinished, type Entity, type Shape } from 'tickproof';
import { ENDING, LIVES, PICKUPS, TICKS_PER_SECOND } from '../data.js';
import { levelOf } from '../lookups.js';
import { charactersOf } from '../names.js';
import type { ReadonlyPoobert } from '../schema.js';
import { type Point, SCREEN, SIDEBAR_WIDTH } from './camera.js';
import { PLAYER_COLORS, PLAYER_POSES } from './hopper-sprites.js';
import { box, INK, label, standing } from './shapes.js';

const BANNER_TICKS = 1.5 * TICKS_PER_SECOND;

function secondsOf(ticks: number): string {
  return `${Math.ceil(ticks / TICKS_PER_SECOND)}s`;
}

/** A line for each player. */
export function statusLines(world: ReadonlyPoobert): string[] {
  const { Player, Hopper, Shooter, query, data } = world;
  const lengths = data.names.slice(0, data.hoppers).map((name) => charactersOf(name).length);
  return query(Player).map((player, index) => {
    const lives = Math.min(LIVES, Player.lives[player]);
    const recharge = Shooter.cooldownTicks[player];
    const held = PICKUPS.filter(({ bit }) => Hopper.powers[player] & bit).map(({ name }) => name);
    return [
      data.names[index] + ' '.repeat(Math.max(...lengths) - lengths[index]),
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
export function drawCaptions(world: ReadonlyPoobert, sidebarX: number | undefined): Shape[] {
  const { state, data, tick } = world;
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
  if (state.speedTicks > 0) shapes.push(news(`Ultra Speed ${secondsOf(state.speedTicks)}`, INK.ice));
  else if (tick - state.levelStartTick < BANNER_TICKS) {
    shapes.push(news(`${name}: land on every cube${finalColor > 1 ? ' twice' : ''}`, INK.gold));
  }
  return shapes;
}

/** The last screen: how it ended, and each name with its score, the higher first. */
export function drawScoreboard(world: ReadonlyPoobert): Shape[] {
  const { Player, query, state, data } = world;
  const at = (x: number, y: number): Point => ({ x: SCREEN.width / 2 + x, y: SCREEN.height / 2 + y });
  const drawRow = (player: Entity, place: number): Shape[] => {
    const index = Player.index[player];
    const y = (data.hoppers === 1 ? 1 : -3) + 8 * place - 0.5;
    const poses = PLAYER_POSES[index];
    const isBeaten = data.hoppers === 1 ? state.ending === ENDING.lost : state.winner === 2 - index;
    return [
      standing(isBeaten ? poses.hit : poses.down, at(-22, y + 1), { glyph: `${index + 1}` }),
      label(data.names[index], at(-16, y), PLAYER_COLORS[index][2], { align: 'left', size: 1.9 }),
      label(`${Player.score[player]}`, at(25, y), INK.text, { align: 'right', size: 2.2 }),
    ];
  };
  const verdict = state.winner === 0 ? 'A tie' : `${data.names[state.winner - 1]} wins`;
  const footnote = data.hoppers === 1 ? `Level ${state.level} of ${data.levels.length}` : verdict;
  const ranking = [...query(Player)].sort((one, other) => Player.score[other] - Player.score[one]);
  return [
    box({ x: 0, y: 0 }, SCREEN.width, SCREEN.height, INK.night, { opacity: 0.45 }),
    box(at(-30, -15), 60, 30, '#5b4fb0', { glyph: '#' }),
    box(at(-29, -14), 58, 28, INK.plate, { glyph: ' ' }),
    label(state.ending === ENDING.won ? 'ALL PAINTED!' : 'GAME OVER', at(0, -10), INK.gold, { size: 3 }),
    ...ranking.flatMap(drawRow),
    label(footnote, at(0, 10.5), INK.gold, { size: 1.7 }),
  ];
}
