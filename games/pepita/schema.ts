import { defineSchema, Energy, Gravity, Position, type ReadonlyWorld, type World } from 'tickproof';
import { MAPS } from './board/maps.js';
import { readMap } from './board/read-map.js';
import { surveyTerrain } from './board/terrain.js';
import { PHASES } from './data.js';

const MAP_NAMES = Object.keys(MAPS);
/** A drawing with room for just one food, so that property tests meet a full board. */
const CAGE = '. N # #\nP # # .';

export const schema = defineSchema({
  actions: ['left', 'right', 'up', 'down', 'eat'],
  components: {
    Position,
    Energy,
    Gravity,
    Pepita: {},
    Silvestre: {},
    Nest: {},
    Wall: {},
    Apple: {},
    Birdseed: {},
    // No rule reads these two. They let the view animate, even straight after a restore.
    LastMove: { tick: 'i32', x: 'i32', y: 'i32', facesLeft: 'u8' },
    LastMeal: { tick: 'i32', x: 'i32', y: 'i32', energy: 'f64' },
  },
  state: { flights: 0, meals: 0, wonAtTick: 0, lostAtTick: 0 },
  events: { flew: { x: 'i32', y: 'i32' }, dropped: {}, ate: { energy: 'f64' } },
  options: {
    phase: {
      default: 4,
      min: 1,
      max: 4,
      description: '1 free flight, 2 energy and gravity, 3 winning and losing, 4 random food',
    },
    map: {
      default: 'auto',
      examples: [...MAP_NAMES, CAGE],
      multiline: true,
      description: `${MAP_NAMES.join(', ')}, or rows of . # P N A B 4-9`,
    },
  },
  data: (options) => {
    const phase = PHASES[options.phase];
    const board = readMap(options.map, phase.defaultMap);
    return { phase, board, terrain: surveyTerrain(board, phase) };
  },
});

export type GameWorld = World<typeof schema>;
export type SeenWorld = ReadonlyWorld<typeof schema>;
