// Pepita, a swallow, must reach her nest while the cat Silvestre shadows her along the ground.
//
// Phase 1: a press flies her one cell. Walls and the edges of the board stop her.
// Phase 2: a flight costs 9 of her 100 energy, and she drops a cell every 0.8 s. `eat` takes the food on her cell.
//          With no energy left she has lost.
// Phase 3: the nest wins and Silvestre loses. She says so, all stands still, and the game ends 2 s later.
// Phase 4: food is eaten on touch, and one more appears every 3 s while there are fewer than three.
import { defineGame } from 'tickproof';
import { seeker } from './bots/seeker.js';
import { NEW_FOOD, TICKS_PER_SECOND } from './data.js';
import { explore } from './explore.js';
import { outcomeOf } from './lookups.js';
import { properties } from './properties/index.js';
import { schema } from './schema.js';
import { sounds } from './sounds.js';
import { setup, systems } from './systems.js';
import { view } from './view/index.js';

/** Pepita, Silvestre and the nest. */
const CAST = 3;
/** A food's id is not free until the tick after it is eaten, and she can eat twice in a tick. */
const JUST_EATEN = 2;

/** A swallow must reach her nest, on little energy, while a cat shadows her from the ground. */
export const pepita = defineGame({
  name: 'pepita',
  title: 'Pepita',
  description: 'Fly the swallow to her nest before her energy runs out, and stay away from the cat.',
  schema,
  ticksPerSecond: TICKS_PER_SECOND,
  capacity: (_, { board }) => CAST + board.walls.length + board.foods.length + NEW_FOOD.most + JUST_EATEN,
  setup,
  systems,
  outcome: outcomeOf,
  view,
  keys: [
    { action: 'left', keys: ['left'], mode: 'tap' },
    { action: 'right', keys: ['right'], mode: 'tap' },
    { action: 'up', keys: ['up'], mode: 'tap' },
    { action: 'down', keys: ['down'], mode: 'tap' },
    { action: 'eat', keys: ['c'], mode: 'tap' },
  ],
  gamepad: [
    ...(['left', 'right', 'up', 'down'] as const).map((way) => ({ action: way, button: way, mode: 'tap' }) as const),
    { action: 'eat', button: 'south', mode: 'tap' },
  ],
  sounds,
  bots: { seeker },
  properties,
  explore,
});
