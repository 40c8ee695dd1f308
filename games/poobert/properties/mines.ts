import type { Entity } from 'tickproof';
import { cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { firstCubeOf, hasMoved, isOfHop, type Landing, newOnes } from './changes.js';
import { ofEach, type StepClaim, withinLevel } from './claims.js';
import { CAUSE, POWER, TICKS } from './manual.js';

const setsOffMines = (before: SeenWorld, landing: Landing): boolean =>
  isOfHop(before, landing) && !before.has(landing.character, before.NormalSnake);

const isTripped = (before: SeenWorld, { events }: SeenWorld, cube: number): boolean =>
  events.landed.some((landing) => landing.cube === cube && setsOffMines(before, landing));

const layersOf = ({ events }: SeenWorld): Entity[] =>
  events.used.filter(({ power }) => power === POWER.mine).map(({ player }) => player);

/** The owner of each mine that lay on a cube when the tick's hops came down. */
function ownersAt(before: SeenWorld, after: SeenWorld, cube: number): Entity[] {
  const { Mine, Owner, Lifetime, query } = before;
  const lying = query(Mine).filter((mine) => Lifetime.ticksLeft[mine] > 1 && cubeOf(before, mine) === cube);
  const layers = layersOf(after).filter((player) => firstCubeOf(before, after, player) === cube);
  return [...lying.map((mine) => Owner.player[mine]), ...layers];
}

export const mines: Record<string, StepClaim> = {
  'a player lays a mine on his cube, and Ugg or Wrongway may leave one on the cube that it left': withinLevel(
    (before, after) => {
      const { Owner, Lifetime, events } = after;
      const laid = newOnes(before, after, 'Mine');
      if (laid.length + events.used.length === 0) return true;
      const layers = layersOf(after).filter((player) => !isTripped(before, after, firstCubeOf(before, after, player)));
      const miners = events.landed.filter(
        ({ character }) => before.has(character, before.Ugg) || before.has(character, before.Wrongway),
      );
      const isInPlace = (mine: Entity): boolean => {
        const [owner, cube] = [Owner.player[mine], cubeOf(after, mine)];
        if (owner === 0) return miners.some(({ from }) => from === cube);
        return layers.includes(owner) && cube === firstCubeOf(before, after, owner);
      };
      return (
        laid.filter((mine) => Owner.player[mine] !== 0).length === layers.length &&
        laid.every((mine) => isInPlace(mine) && Lifetime.ticksLeft[mine] === TICKS.mine)
      );
    },
  ),

  'a mine lies for 3 s, or until anyone but a Normal Snake lands on it': ofEach('Mine', (before, after, mine) => {
    const ticksLeft = before.Lifetime.ticksLeft[mine] - 1;
    if (ticksLeft === 0 || isTripped(before, after, cubeOf(before, mine))) return !after.exists(mine);
    return after.Lifetime.ticksLeft[mine] === ticksLeft && !hasMoved(before, after, mine);
  }),

  'a mine destroys or hits whoever lands on it, its owner too': withinLevel((before, after) => {
    const { landed, exploded, attacked, destroyed } = after.events;
    if (landed.length + exploded.length + attacked.length + destroyed.length === 0) return true;
    const blasts = landed
      .filter((landing) => setsOffMines(before, landing))
      .flatMap(({ character, cube }) => ownersAt(before, after, cube).map((owner) => ({ character, cube, owner })));
    const isBlast = (victim: Entity, by: Entity): boolean =>
      blasts.some(({ character, owner }) => character === victim && owner === by);
    return (
      blasts.map(({ cube }) => cube).join() === exploded.map(({ cube }) => cube).join() &&
      blasts.every(({ character, owner }) =>
        before.has(character, before.Player)
          ? attacked.some(({ player, by, cause }) => player === character && by === owner && cause === CAUSE.mine)
          : destroyed.some(({ enemy, by }) => enemy === character && by === owner),
      ) &&
      attacked.every(({ player, by, cause }) => cause !== CAUSE.mine || isBlast(player, by)) &&
      destroyed.every(({ enemy, by, cause }) => cause !== CAUSE.mine || isBlast(enemy, by))
    );
  }),
};
