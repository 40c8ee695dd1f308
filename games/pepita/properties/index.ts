// The manual, sentence by sentence.
import type { Properties } from 'tickproof';
import type { schema } from '../schema.js';
import { boardStates, boardSteps } from './board.js';
import { endingStates, endingSteps } from './ending.js';
import { flightStates, flightSteps } from './flight.js';
import { foodStates, foodSteps } from './food.js';
import { APPLE_ENERGY, MOST_FOODS } from './manual.js';
import { foodsIn, herEnergy, isWithCat } from './readings.js';

export const properties: Properties<typeof schema> = {
  always: { ...boardStates, ...flightStates, ...foodStates, ...endingStates },
  steps: { ...flightSteps, ...foodSteps, ...boardSteps, ...endingSteps },
  sometimes: {
    'she wins': ({ state }) => state.wonAtTick > 0,
    'Silvestre catches her': (world) => world.state.lostAtTick > 0 && isWithCat(world),
    'she runs out of energy': (world) => world.state.lostAtTick > 0 && herEnergy(world) <= 0,
    'she wins on her last flight': (world) => world.state.wonAtTick > 0 && herEnergy(world) <= 0,
    'she eats': ({ state }) => state.meals > 0,
    'she flies and drops on one tick': ({ events }) => events.flew.length > 0 && events.dropped.length > 0,
    'three foods have appeared': (world) => world.data.board.foods.length === 0 && foodsIn(world).length === MOST_FOODS,
    'an apple appears': ({ Apple, query, data }) => data.board.foods.length === 0 && query(Apple).length > 0,
    'birdseed appears that gives more than an apple': ({ Birdseed, Energy, query, data }) =>
      data.board.foods.length === 0 && query(Birdseed).some((birdseed) => Energy.value[birdseed] > APPLE_ENERGY),
  },
};
