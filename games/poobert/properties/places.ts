import type { Entity } from 'tickproof';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead, hasTrail, isOrdinary, isSnake, occupies } from './board.js';
import { endsHop, eventOf, fightCubeOf, isRideOver, wasDestroyedBy } from './changes.js';
import { ofEach, type StepClaim } from './claims.js';
import { CAUSE } from './manual.js';

/** Whether a Mega Jump may put a player on a cube. An enemy that has arrived since was not there to be avoided. */
function isOpenTo(before: SeenWorld, after: SeenWorld, player: Entity, cube: number): boolean {
  const { Hop, Owner, query } = after;
  return (
    isOrdinary(boardOf(after).cubes[cube]) &&
    query(Hop).every((other) => other === player || !before.exists(other) || !occupies(after, other, cube)) &&
    query(Owner).every((weapon) => cubeOf(after, weapon) !== cube) &&
    !hasTrail(after, 'PoisonSnake', cube) &&
    !hasTrail(after, 'FreezeSnake', cube)
  );
}

export const places: Record<string, StepClaim> = {
  'a Mega Jump without ice throws a player onto a free, safe, ordinary cube, if there is one': ofEach(
    'Player',
    (before, after, player) => {
      const { Hop, Away, has, events } = after;
      const jump = eventOf(events.jumped, player);
      if (!endsHop(before, after, player)) return jump === undefined;
      const [{ cubes }, spring] = [boardOf(after), cubeAhead(before, player)];
      if (cubes[spring]?.mark !== 'J' || has(player, Away) || Hop.frozenTicks[player] > 0) return jump === undefined;
      if (jump === undefined) return !cubes.some((_, cube) => isOpenTo(before, after, player, cube));
      const cube = cubeOf(after, player);
      const hasLanded = events.landed.some(
        (landing) => landing.character === player && landing.from === spring && landing.cube === cube,
      );
      return jump.from === spring && hasLanded && isOpenTo(before, after, player, cube);
    },
  ),

  'a Color Platform works once': ofEach('Platform', ({ Position }, after, platform) => {
    if (after.events.boarded.length === 0) return after.exists(platform);
    const isBoarded = after.events.boarded.some(
      ({ player }) =>
        after.Position.x[player] === Position.x[platform] && after.Position.y[player] === Position.y[platform],
    );
    return after.exists(platform) !== isBoarded;
  }),

  'the end of a ride destroys all enemies, for no points': ofEach('Enemy', (before, after, enemy) => {
    if (!isRideOver(before)) return !wasDestroyedBy(after, enemy, CAUSE.platform);
    const isSwept = ({ by, cause }: { by: Entity; cause: number }): boolean => by === 0 && cause === CAUSE.platform;
    return !after.exists(enemy) && after.events.destroyed.every(isSwept);
  }),

  'a snake next to the cube from which a player boards is lured, unless it is frozen': ofEach(
    'Enemy',
    (before, after, enemy) => {
      const { boarded, destroyed } = after.events;
      if (boarded.length === 0) return !wasDestroyedBy(after, enemy, CAUSE.lure);
      const canLeap = isSnake(before, enemy) && after.state.speedTicks === 0 && before.Hop.frozenTicks[enemy] <= 1;
      const cube = fightCubeOf(before, after, enemy);
      return boarded.every(({ player, from }) => {
        const isNear = cube === from || boardOf(after).cubes[from].neighbors.includes(cube);
        const isLured = destroyed.some(
          (event) => event.enemy === enemy && event.by === player && event.cause === CAUSE.lure,
        );
        return isLured === (canLeap && isNear);
      });
    },
  ),
};
