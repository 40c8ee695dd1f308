import { BONUSES, LEVELS } from '../data.js';
import type { SeenWorld } from '../schema.js';

export function hudOf({ Hero, Bonus, state, single }: SeenWorld): string {
  return [
    `Lives ${state.lives}`,
    `Level ${state.level}/${LEVELS.length}`,
    `Kills left ${LEVELS[state.level - 1].quota - state.kills}`,
    `Bonus ${BONUSES[Bonus.kind[single(Hero)]].name}`,
  ].join('    ');
}
