// The manual, sentence by sentence.
import type { Properties } from 'tickproof';
import type { schema } from '../schema.js';
import { arrivalStates, arrivals } from './arrivals.js';
import { balls } from './balls.js';
import { course, courseStates } from './course.js';
import { effects } from './effects.js';
import { enemies } from './enemies.js';
import { hopping } from './hopping.js';
import { lives } from './lives.js';
import { machine, machineStates } from './machine.js';
import { meetingStates, meetings } from './meetings.js';
import { mines } from './mines.js';
import { painting } from './painting.js';
import { places } from './places.js';
import { powers } from './powers.js';
import { sometimes } from './sometimes.js';

export const properties: Properties<typeof schema> = {
  always: { ...meetingStates, ...arrivalStates, ...courseStates, ...machineStates },
  steps: {
    ...hopping,
    ...lives,
    ...painting,
    ...course,
    ...powers,
    ...balls,
    ...mines,
    ...places,
    ...enemies,
    ...meetings,
    ...arrivals,
    ...machine,
    ...effects,
  },
  sometimes,
};
