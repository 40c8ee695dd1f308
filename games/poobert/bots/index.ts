import type { Bot } from 'tickproof';
import { ACTIONS } from '../data.js';
import type { schema } from '../schema.js';
import { decide, PROFILES, type Profile } from './decide.js';

/** A bot that chose to wait looks again after this long. */
const PATIENCE_TICKS = 4;
const NOTHING = [] as const;

function botOf(profile: Profile): Bot<typeof schema> {
  return (world, index, random) => {
    const { Player, Hopper, Hop, Away, query, has } = world;
    const player = query(Player)[index];
    const canAct = Hop.ticksLeft[player] === 0 && Hop.frozenTicks[player] === 0 && !has(player, Away);
    if (!canAct || Hopper.restTicks[player] % PATIENCE_TICKS !== 0) return NOTHING;
    const pressed = decide(world, player, profile, random);
    return ACTIONS.filter((_, bit) => pressed & (1 << bit));
  };
}

/** The machine's profiles, for either player, and without its reaction time. */
export const bots = {
  timid: botOf(PROFILES.timid),
  aggressive: botOf(PROFILES.aggressive),
  reckless: botOf(PROFILES.reckless),
};
