import type { Entity, Shape } from 'tickproof';
import { ENDING } from '../data.js';
import type { SeenWorld } from '../schema.js';
import { PLAYER_COLORS, PLAYER_POSES } from './art/hopper.js';
import { type Point, SCREEN } from './camera.js';
import { box, INK, label, standing } from './shapes.js';

/** The last screen: how it ended, and each name with its score, the higher first. */
export function drawScoreboard(world: SeenWorld): Shape[] {
  const { Player, query, state, data, options } = world;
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
  const ending = state.ending === ENDING.won ? 'ALL PAINTED!' : 'GAME OVER';
  const headline = options.mode === 'machine' ? ['A TIE', 'YOU WIN!', 'YOU LOSE'][state.winner] : ending;
  const footnote = data.hoppers === 1 ? `Level ${state.level} of ${data.levels.length}` : verdict;
  const ranking = [...query(Player)].sort((one, other) => Player.score[other] - Player.score[one]);
  return [
    box({ x: 0, y: 0 }, SCREEN.width, SCREEN.height, INK.night, { opacity: 0.45 }),
    box(at(-30, -15), 60, 30, '#5b4fb0', { glyph: '#' }),
    box(at(-29, -14), 58, 28, INK.plate, { glyph: ' ' }),
    label(headline, at(0, -10), INK.gold, { size: 3 }),
    ...ranking.flatMap(drawRow),
    label(footnote, at(0, 10.5), INK.gold, { size: 1.7 }),
  ];
}
