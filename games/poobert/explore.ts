import { countUnfinished, type Entity } from 'tickproof';
import { cubeOf, kindOf, levelOf, playersInPlay, trailCubes } from './lookups.js';
import type { SeenWorld } from './schema.js';

const TRAILS = ['poison', 'ice'] as const;

/**
 * A situation is the level and how many quarters of it are left, or else a brush with something: a weapon, poison, ice or
 * an enemy beside a player, with or without a shield. At the last cube it is the lives, since a level may end as they do.
 */
export function explore(world: SeenWorld): string {
  const { Player, Hopper, Owner, Enemy, Mine, query, has, state } = world;
  const { board, finalColor } = levelOf(world);
  const unfinished = countUnfinished(world, finalColor);
  if (unfinished === 1) return `${state.level} last ${query(Player).map((player) => Player.lives[player])}`;
  for (const player of playersInPlay(world)) {
    const near = board.cubes[cubeOf(world, player)].neighbors;
    const isNear = (entity: Entity): boolean => near.includes(cubeOf(world, entity));
    const weapon = query(Owner).find((one) => Owner.player[one] !== player && isNear(one));
    const enemy = query(Enemy).find(isNear);
    const trail = TRAILS.find((name) => trailCubes(world, name).some((cube) => near.includes(cube)));
    const brush = weapon ? (has(weapon, Mine) ? 'mine' : 'ball') : (trail ?? (enemy && kindOf(world, enemy).tag));
    if (brush) return `${brush} ${Hopper.shieldTicks[player] > 0} ${Hopper.powers[player]}`;
  }
  return `${state.level} ${Math.ceil((4 * unfinished) / board.cubes.length)}`;
}
