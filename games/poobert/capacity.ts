import type { Level } from './board/levels.js';
import { ENEMIES, MOST_EFFECTS, MOST_PICKUPS, PICKUPS, TICKS } from './data.js';
import type { SeenWorld } from './schema.js';

/** The most entities that a game can need, counting those that hold their id until the end of the tick they go in. */
export function capacityFor({ levels, hoppers, pace }: SeenWorld['data']): number {
  const minesPerEnemy = Math.ceil(TICKS.mine / pace.hopEveryTicks) + 1;
  const needOf = ({ board: { cubes, platforms } }: Level): number => {
    const count = (rows: readonly { mark: string }[]): number =>
      cubes.filter((cube) => rows.some(({ mark }) => mark === cube.mark)).length;
    const miners = count(ENEMIES.filter(({ mineChance }) => mineChance)) + pace.mostEnemies;
    const enemies = count(ENEMIES) + pace.mostEnemies + 1;
    // Each pickup may become a mine, and the platforms of two levels meet when one follows the other.
    const pickups = 2 * (count(PICKUPS) + MOST_PICKUPS);
    return cubes.length + 2 * platforms.length + enemies + pickups + miners * minesPerEnemy;
  };
  // A player has himself, a mine from an earlier level, and his balls: one flies for at most a row per step.
  const rows = Math.max(...levels.map(({ board }) => board.cubes[board.bottomRight].y - board.cubes[0].y + 1));
  const perPlayer = 3 + Math.ceil((rows * TICKS.ballStep) / TICKS.ballRecharge);
  return Math.max(...levels.map(needOf)) + hoppers * perPlayer + 2 * MOST_EFFECTS;
}
