import { decide, PROFILES } from '../bots/decide.js';
import { ACTIONS } from '../data.js';
import type { GameWorld } from '../schema.js';

/** A person and the machine both end up as presses in `Controls`, so no later rule can tell them apart. */
export function readControls(world: GameWorld): void {
  const { Player, Controls, Hopper, query, input, options, data, random } = world;
  for (const player of query(Player)) {
    const index = Player.index[player];
    let pressed = 0;
    if (index === 1 && options.mode === 'machine') {
      const restTicks = Hopper.restTicks[player];
      const isDue = restTicks > 0 && restTicks % data.pace.reactionTicks === 0;
      if (isDue) pressed = decide(world, player, PROFILES[options.machine], random);
    } else {
      for (let bit = 0; bit < ACTIONS.length; bit++) if (input.pressed(ACTIONS[bit], index)) pressed |= 1 << bit;
    }
    Controls.pressed[player] = pressed;
  }
}
