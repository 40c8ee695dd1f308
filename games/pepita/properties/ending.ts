import type { SeenWorld } from '../schema.js';
import { PHASE, TICKS } from './manual.js';
import { type Claim, endTickOf, herEnergy, isHome, isWithCat, type Step, staysPut } from './readings.js';

const hasStakes = ({ options }: SeenWorld): boolean => options.phase >= PHASE.stakes;

const isOutcomeDue: Claim = (world) =>
  endTickOf(world) > 0 && world.tick >= endTickOf(world) + (hasStakes(world) ? TICKS.farewell : 0);

const standsStill: Step = (before, after) => {
  if (endTickOf(before) === 0) return endTickOf(after) === 0 || endTickOf(after) === after.tick;
  const entities = before.query(before.Position);
  return (
    endTickOf(after) === endTickOf(before) &&
    herEnergy(after) === herEnergy(before) &&
    after.query(after.Position).length === entities.length &&
    entities.every((entity) => staysPut(before, after, entity))
  );
};

export const endingStates: Record<string, Claim> = {
  'from phase 3 she has won exactly when she is on the nest': (world) =>
    world.state.wonAtTick > 0 === (hasStakes(world) && isHome(world)),

  'she has lost exactly when she is out of energy or, from phase 3, caught': (world) => {
    const isBeaten = herEnergy(world) <= 0 || (hasStakes(world) && isWithCat(world));
    return world.state.lostAtTick > 0 === (isBeaten && !(hasStakes(world) && isHome(world)));
  },

  'the outcome is never late': (world) => world.outcome !== undefined || !isOutcomeDue(world),

  'the outcome is never early, and says whether she won': (world) =>
    world.outcome === undefined ||
    (isOutcomeDue(world) && world.outcome === (world.state.wonAtTick > 0 ? 'won' : 'lost')),
};

export const endingSteps: Record<string, Step> = {
  'everything stands still once she has won or lost': standsStill,
};
