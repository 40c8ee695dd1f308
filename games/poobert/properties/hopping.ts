import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeAhead, cubeBeside, hasPlatform } from './board.js';
import { endsHop, eventOf, hasMoved, isRideOver, wasDestroyedBy, wasInPlay, wasStopped } from './changes.js';
import { ofEach, type StepClaim, withinLevel } from './claims.js';
import { ANY_DIRECTION, CAUSE, KEYS, STEPS, TICKS } from './manual.js';

const NO_DIRECTION = -1;

/** Whether he stood on the board, free to hop, and is still on it. */
const stood = (before: SeenWorld, after: SeenWorld, player: Entity): boolean =>
  before.Hop.ticksLeft[player] === 0 &&
  before.Hop.frozenTicks[player] === 0 &&
  wasInPlay(before, after, player) &&
  !after.has(player, after.Away);

/** The direction that he kept, or else the first that he presses. */
function wishOf(before: SeenWorld, after: SeenWorld, player: Entity): number {
  const directions = before.Controls.kept[player] || after.Controls.pressed[player] & ANY_DIRECTION;
  return directions === 0 ? NO_DIRECTION : STEPS.findIndex((_, direction) => directions & (1 << direction));
}

/** Whether the rival is on the cube or platform that a step leads to, or is bound for it. */
function isInTheWay(before: SeenWorld, after: SeenWorld, player: Entity, rival: Entity): boolean {
  if (rival === player || !wasInPlay(before, after, rival)) return false;
  const { Position } = before.has(rival, before.Away) ? after : before;
  const [x, y] = [after.Position.x[player] + after.Hop.x[player], after.Position.y[player] + after.Hop.y[player]];
  if (Position.x[rival] === x && Position.y[rival] === y) return true;
  const isHopping =
    before.Hop.ticksLeft[rival] > 0 ||
    (before.Hop.frozenTicks[rival] === 0 && wishOf(before, after, rival) !== NO_DIRECTION);
  return (
    isHopping &&
    Position.x[rival] + after.Hop.x[rival] === x &&
    Position.y[rival] + after.Hop.y[rival] === y &&
    (cubeAhead(after, player) !== VOID || hasPlatform(before, x, y))
  );
}

function hasLandedAhead(before: SeenWorld, after: SeenWorld, character: Entity): boolean {
  const cube = cubeAhead(before, character);
  const landing = after.events.landed.find((event) => event.character === character);
  if (cube === VOID) return landing === undefined;
  const hasGoneOn = !after.exists(character) || eventOf(after.events.jumped, character) !== undefined;
  return (
    landing?.cube === cube &&
    landing.from === cubeOf(before, character) &&
    (hasGoneOn || cubeOf(after, character) === cube)
  );
}

export const hopping: Record<string, StepClaim> = {
  'each person plays with his own keys': ofEach('Player', (_, after, player) => {
    const index = after.Player.index[player];
    if (index === 1 && after.options.mode === 'machine') return true;
    let pressed = 0;
    for (let key = 0; key < KEYS.length; key++) if (after.input.pressed(KEYS[key], index)) pressed += 1 << key;
    return after.Controls.pressed[player] === pressed;
  }),

  'a press turns the nose that way, and starts a hop unless the rival is in the way': ofEach(
    'Player',
    (before, after, player) => {
      const { Hop, Hopper, Player, query } = after;
      if (!stood(before, after, player))
        return after.has(player, after.Away) || Hopper.nose[player] === before.Hopper.nose[player];
      const wish = wishOf(before, after, player);
      if (wish === NO_DIRECTION) {
        const keepsNose = before.has(player, before.Away) || Hopper.nose[player] === before.Hopper.nose[player];
        return keepsNose && Hop.ticksLeft[player] === 0;
      }
      const [x, y] = STEPS[wish];
      if (Hopper.nose[player] !== wish || Hop.x[player] !== x || Hop.y[player] !== y) return false;
      const onlyTurns = query(Player).some((rival) => isInTheWay(before, after, player, rival));
      return Hop.ticksLeft[player] === (onlyTurns ? 0 : TICKS.hop - 1);
    },
  ),

  'the first direction pressed in the air is kept for the landing, but not on ice or through a Mega Jump': ofEach(
    'Player',
    (before, after, player) => {
      const [kept, pressed] = [before.Controls.kept[player], after.Controls.pressed[player] & ANY_DIRECTION];
      const isDropped =
        after.has(player, after.Away) ||
        before.Hop.frozenTicks[player] + after.Hop.frozenTicks[player] > 0 ||
        eventOf(after.events.jumped, player) !== undefined;
      if (isDropped) return after.Controls.kept[player] === 0;
      // A kept direction is used up by its hop, which a press of that same tick already finds under way.
      const waiting = before.Hop.ticksLeft[player] > 0 ? kept || pressed : kept && pressed;
      return after.Controls.kept[player] === waiting;
    },
  ),

  'a hop takes 18 ticks, and lands on the cube ahead': ofEach('Hop', (before, after, character) => {
    const ticksLeft = before.Hop.ticksLeft[character];
    if (ticksLeft === 0 || (before.has(character, before.Enemy) && isRideOver(before))) return true;
    if (endsHop(before, after, character) && !hasLandedAhead(before, after, character)) return false;
    if (!after.exists(character) || after.has(character, after.Away)) return true;
    return after.Hop.ticksLeft[character] === (wasStopped(before, after, character) ? ticksLeft : ticksLeft - 1);
  }),

  'whoever hops off the board falls, unless he is a player and finds a Color Platform': ofEach(
    'Hop',
    (before, after, character) => {
      const { Position, Hop, Player, has } = before;
      const { died, boarded } = after.events;
      const leaves =
        endsHop(before, after, character) && cubeBeside(before, character, Hop.x[character], Hop.y[character]) === VOID;
      if (!has(character, Player))
        return wasDestroyedBy(after, character, CAUSE.fall) === (leaves && !isRideOver(before));
      const [hasFallen, boarding] = [eventOf(died, character)?.cause === CAUSE.fall, eventOf(boarded, character)];
      if (!leaves) return !hasFallen && boarding === undefined;
      const [x, y] = [Position.x[character] + Hop.x[character], Position.y[character] + Hop.y[character]];
      if (!hasPlatform(before, x, y)) return hasFallen && !hasMoved(before, after, character);
      const isAboard = after.Position.x[character] === x && after.Position.y[character] === y;
      return isAboard && !hasFallen && boarding?.from === cubeOf(before, character);
    },
  ),

  'nobody lands but at the end of a hop': withinLevel(
    (before, after) =>
      after.events.landed.length === 0 ||
      after.events.landed.every(({ character }) => endsHop(before, after, character)),
  ),

  'a player in play moves only at the end of a hop': ofEach(
    'Player',
    (before, after, player) =>
      !hasMoved(before, after, player) || before.Hop.ticksLeft[player] === 1 || before.has(player, before.Away),
  ),

  'a frozen player stays on his cube': ofEach(
    'Player',
    (before, after, player) => before.Hop.frozenTicks[player] === 0 || after.Hop.ticksLeft[player] === 0,
  ),

  'a rest counts the ticks in which a player could hop and has not': ofEach('Player', (before, after, player) => {
    const rest = after.Hopper.restTicks[player];
    if (!stood(before, after, player) || after.Hop.ticksLeft[player] > 0) return rest === 0;
    return rest === (wishOf(before, after, player) === NO_DIRECTION ? before.Hopper.restTicks[player] + 1 : 1);
  }),
};
