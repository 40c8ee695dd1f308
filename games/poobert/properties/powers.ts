import { cubeOf } from '../lookups.js';
import { countedDown, eventOf, hasMoved, powersIn, wasInPlay } from './changes.js';
import { ofEach, type StepClaim, withinLevel } from './claims.js';
import { POWER, TICKS } from './manual.js';

export const powers: Record<string, StepClaim> = {
  'a power that he has works as soon as its key is pressed, but not while he is frozen': ofEach(
    'Player',
    (before, after, player) => {
      const canAct = wasInPlay(before, after, player) && before.Hop.frozenTicks[player] === 0;
      const ready = before.Hopper.powers[player] | (before.Shooter.cooldownTicks[player] <= 1 ? POWER.ball : 0);
      return powersIn(after.events.used, player) === (canAct ? after.Controls.pressed[player] & ready : 0);
    },
  ),

  'a pickup is held until it is used, through lost lives and levels': (before, after) => {
    const { used, collected } = after.events;
    for (const player of after.query(after.Player)) {
      const held = (before.Hopper.powers[player] & ~powersIn(used, player)) + powersIn(collected, player);
      if (after.Hopper.powers[player] !== held) return false;
    }
    return true;
  },

  'a pickup lies until a player who holds none of its kind lands on it and lives': ofEach(
    'Pickup',
    (before, after, pickup) => {
      const { landed, used, collected } = after.events;
      const power = before.Pickup.power[pickup];
      const taker =
        landed.length > 0 &&
        landed.find(
          ({ character, cube }) =>
            cube === cubeOf(before, pickup) &&
            after.has(character, after.Player) &&
            !after.has(character, after.Away) &&
            (before.Hopper.powers[character] & ~powersIn(used, character) & power) === 0,
        );
      if (taker) return !after.exists(pickup) && (powersIn(collected, taker.character) & power) !== 0;
      return after.Pickup.power[pickup] === power && !hasMoved(before, after, pickup);
    },
  ),

  'the ball takes its full time to recharge': (before, after) => {
    for (const player of after.query(after.Player)) {
      const left = countedDown(before.Shooter.cooldownTicks[player]);
      const hasFired = (powersIn(after.events.used, player) & POWER.ball) !== 0;
      if ((hasFired && left > 0) || after.Shooter.cooldownTicks[player] !== (hasFired ? TICKS.recharge : left))
        return false;
    }
    return true;
  },

  'a shield lasts 5 s, or until it absorbs an attack or its player falls': ofEach('Player', (before, after, player) => {
    const { used, absorbed, died } = after.events;
    const ticks = after.Hopper.shieldTicks[player];
    if (eventOf(absorbed, player) || eventOf(died, player)) return ticks === 0;
    const isRaised = (powersIn(used, player) & POWER.shield) !== 0;
    return ticks === (isRaised ? TICKS.shield : countedDown(before.Hopper.shieldTicks[player]));
  }),

  'Ultra Speed lasts 5 s': withinLevel((before, { state, events }) => {
    const isUsed = events.used.some(({ power }) => power === POWER.speed);
    return state.speedTicks === (isUsed ? TICKS.speed : countedDown(before.state.speedTicks));
  }),
};
