import type { Entity } from 'tickproof';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { hopsTo, occupies } from './board.js';
import { countedDown, eventOf, hasRestarted, hasReturned, isRideOver, powersIn, wasSafe } from './changes.js';
import { ofEach, type StepClaim } from './claims.js';
import { ANY_DIRECTION, CAUSE, DOWN_LEFT, POWER, TICKS } from './manual.js';

export const wasShielded = (before: SeenWorld, after: SeenWorld, player: Entity): boolean =>
  before.Hopper.shieldTicks[player] > 1 || (powersIn(after.events.used, player) & POWER.shield) !== 0;

/** Whether a player who is due back is on the nearest free cube to his start, or waits because there is none. */
function isPlacedWell(before: SeenWorld, after: SeenWorld, player: Entity): boolean {
  const { Player, Hop, Away, query } = before;
  const startOf = (one: Entity): number => boardOf(before).starts[Player.index[one]];
  const others = query(isRideOver(before) ? Player : Hop).filter((other) => other !== player);
  // A rival who is due as well has the claim to his own start, and may have won the coin for another cube.
  const isFree = (cube: number): boolean =>
    others.every((other) =>
      Away.ticksLeft[other] === 1
        ? cube !== startOf(other) && !(hasReturned(before, after, other) && cube === cubeOf(after, other))
        : !occupies(before, other, cube),
    );
  const hops = hopsTo(before, (cube) => cube === startOf(player));
  if (!hasReturned(before, after, player))
    return after.Away.ticksLeft[player] === 1 && !hops.some((_, cube) => isFree(cube));
  const chosen = cubeOf(after, player);
  return isFree(chosen) && !hops.some((count, cube) => count < hops[chosen] && isFree(cube));
}

export const lives: Record<string, StepClaim> = {
  'lives go one at a time, and come back only with a new level': ofEach('Player', (before, after, player) => {
    const lost = before.Player.lives[player] - after.Player.lives[player];
    if (eventOf(after.events.died, player) === undefined) return lost === 0;
    return lost === 1 && before.Player.lives[player] > 0 && before.Away.ticksLeft[player] <= 1;
  }),

  'a safe or shielded player loses a life only by falling': ofEach(
    'Player',
    ({ Player, Hopper }, after, player) =>
      after.Player.lives[player] === Player.lives[player] ||
      (Hopper.safeTicks[player] <= 1 && Hopper.shieldTicks[player] <= 1) ||
      after.Away.cause[player] === CAUSE.fall,
  ),

  'the attacks of one tick cost one life or one shield, unless he is safe': ofEach(
    'Player',
    (before, after, player) => {
      const { attacked, died, absorbed } = after.events;
      const [death, absorption] = [eventOf(died, player), eventOf(absorbed, player)];
      if (eventOf(attacked, player) === undefined || wasSafe(before, after, player))
        return absorption === undefined && (death === undefined || death.cause === CAUSE.fall);
      const attacks = attacked.filter((attack) => attack.player === player);
      // Of several, the one that has a consequence of its own is named.
      if (wasShielded(before, after, player)) {
        const named = attacks.find(({ cause }) => cause === CAUSE.normalSnake) ?? attacks[0];
        return death === undefined && absorption?.cause === named.cause;
      }
      const named = attacks.find(({ by }) => by !== 0 && by !== player) ?? attacks[0];
      return absorption === undefined && death?.cause === named.cause;
    },
  ),

  'a lost life or a Color Platform takes a player off the board for 1 s, and his last life for the level': ofEach(
    'Player',
    (before, after, player) => {
      const { Away, Hop, Player, has, events } = after;
      const [death, ticksLeft] = [eventOf(events.died, player), Away.ticksLeft[player]];
      if (has(player, Away) && Hop.ticksLeft[player] + Hop.frozenTicks[player] > 0) return false;
      if (death) return Away.cause[player] === death.cause && ticksLeft === (Player.lives[player] && TICKS.restart);
      if (eventOf(events.boarded, player)) return Away.cause[player] === CAUSE.platform && ticksLeft === TICKS.ride;
      const wait = before.Away.ticksLeft[player];
      return wait === 1 || (has(player, Away) === before.has(player, before.Away) && ticksLeft === countedDown(wait));
    },
  ),

  'a player comes back on his start cube, or the nearest free one': ofEach(
    'Player',
    (before, after, player) => before.Away.ticksLeft[player] !== 1 || isPlacedWell(before, after, player),
  ),

  'the nose points down-left after a restart, and as it did after a ride': ofEach(
    'Player',
    (before, after, player) =>
      !hasReturned(before, after, player) ||
      (after.Controls.pressed[player] & ANY_DIRECTION) !== 0 ||
      after.Hopper.nose[player] === (hasRestarted(before, after, player) ? DOWN_LEFT : before.Hopper.nose[player]),
  ),

  'a player is safe for 2 s after a restart, or after a shield has saved him from a Normal Snake': ofEach(
    'Player',
    (before, after, player) => {
      const begins =
        hasRestarted(before, after, player) || eventOf(after.events.absorbed, player)?.cause === CAUSE.normalSnake;
      return after.Hopper.safeTicks[player] === (begins ? TICKS.safe : countedDown(before.Hopper.safeTicks[player]));
    },
  ),
};
