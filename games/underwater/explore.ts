import { BONUSES, DROPS, LEVELS } from './data.js';
import type { SeenWorld } from './schema.js';

/** Progress, the bonus in hand and the drop on its way: each mix of them opens other rules. */
export function explore({ Hero, Bonus, Drop, state, query, single }: SeenWorld): number {
  const [drop] = query(Drop);
  const falling = drop ? Drop.kind[drop] : DROPS.length;
  const progress = state.kills * LEVELS.length + state.level - 1;
  return (progress * BONUSES.length + Bonus.kind[single(Hero)]) * (DROPS.length + 1) + falling;
}
