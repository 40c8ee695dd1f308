import { defineSchema, Lifetime, Position, type ReadonlyWorld, Shooter, TileColor, type World } from 'tickproof';
import { EXAMPLE_BOARDS, readLevels } from './board/levels.js';
import { ACTIONS, DEFAULT_NAMES, DIFFICULTIES, LONGEST_NAME, WHOLE_COURSE } from './data.js';
import { readName } from './names.js';

export const schema = defineSchema({
  actions: ACTIONS,
  components: {
    Position,
    TileColor,
    Shooter,
    Lifetime,
    /** Two bits a player: whether he has been paid for this cube's middle colour, and for its final one. */
    Paid: { bits: 'u8' },
    Platform: {},
    /** `power` is the bit of its action. */
    Pickup: { power: 'u8' },

    /** Every character's present or last hop. He is in the air while `ticksLeft` is above 0. */
    Hop: { x: 'i32', y: 'i32', ticksLeft: 'u8', frozenTicks: 'u8' },

    Player: { index: 'u8', lives: 'u8', score: 'i32' },
    /** Sets of actions: those pressed in this tick, and the direction kept for the landing. */
    Controls: { pressed: 'u8', kept: 'u8' },
    /** `restTicks` is how long he has been able to hop and has not. */
    Hopper: { nose: 'u8', powers: 'u8', shieldTicks: 'i32', safeTicks: 'u8', restTicks: 'i32' },
    /** A player off the board, for a `CAUSE`: he lost a life, or rides a platform. If he is out, no time is left. */
    Away: { cause: 'u8', ticksLeft: 'u8' },

    /** `kind` is its row in `ENEMIES`, and `waitTicks` the time until it takes off. */
    Enemy: { kind: 'u8', waitTicks: 'u8', hops: 'i32' },
    /** The last two cubes that a snake left. */
    Trail: { newer: 'i32', older: 'i32' },
    NormalSnake: {},
    PoisonSnake: {},
    FreezeSnake: {},
    MegaBall: {},
    Ugg: {},
    Wrongway: {},

    EnergyBall: {},
    Flight: { direction: 'u8', ticksLeft: 'u8' },
    Mine: {},
    /** Who is paid for a ball's or a mine's hit. */
    Owner: { player: 'entity' },

    /** Only for the view, so it has no `Position`. `kind` is an `EFFECT`. */
    Effect: { kind: 'u8', value: 'i32', x: 'f32', y: 'f32' },
  },
  state: {
    level: 1,
    winner: 0,
    /** An `ENDING`, once there is one. */
    ending: 0,
    levelStartTick: 0,
    /** How much longer Ultra Speed holds the enemies. */
    speedTicks: 0,
    /** How long until the next enemy. */
    arrivalTicks: 0,
  },
  events: {
    /** A character came down on a cube. */
    landed: { character: 'entity', cube: 'i32', from: 'i32' },
    painted: { player: 'entity', cube: 'i32' },
    unpainted: { enemy: 'entity', cube: 'i32' },
    switched: { player: 'entity', cube: 'i32' },
    jumped: { player: 'entity', from: 'i32' },
    boarded: { player: 'entity', from: 'i32' },
    collected: { player: 'entity', power: 'u8' },
    used: { player: 'entity', power: 'u8' },
    frozen: { character: 'entity' },
    exploded: { cube: 'i32' },
    /** `by` is the player who gains by it, or 0. */
    attacked: { player: 'entity', by: 'entity', cause: 'u8' },
    absorbed: { player: 'entity', cause: 'u8' },
    died: { player: 'entity', cause: 'u8' },
    destroyed: { enemy: 'entity', by: 'entity', cause: 'u8' },
    scored: { player: 'entity', points: 'i32' },
  },
  options: {
    mode: {
      default: 'solo',
      values: ['solo', 'versus', 'machine'],
      description: 'one player, two on one keyboard, or one against the machine',
    },
    difficulty: {
      default: 'easy',
      values: ['easy', 'hard'],
      description: 'how fast and how many the enemies are, and how soon the machine reacts',
    },
    machine: {
      default: 'timid',
      values: ['timid', 'aggressive', 'reckless'],
      description: 'how the machine plays, in machine mode',
    },
    name1: {
      default: DEFAULT_NAMES[0],
      examples: ['Zoë 🐸'],
      description: `the first player's name, up to ${LONGEST_NAME} characters`,
    },
    name2: { default: DEFAULT_NAMES[1], description: `the second player's name, up to ${LONGEST_NAME} characters` },
    board: {
      default: WHOLE_COURSE,
      examples: EXAMPLE_BOARDS,
      multiline: true,
      description: `${WHOLE_COURSE} for the five levels, or one board drawn as text`,
    },
    spawns: { default: true, description: 'whether enemies and pickups arrive at random' },
  },
  data: ({ mode, difficulty, name1, name2, board }) => {
    const hoppers = mode === 'solo' ? 1 : 2;
    return {
      hoppers,
      pace: DIFFICULTIES[difficulty],
      names: [name1, name2].map((name, index) => readName(name, `name${index + 1}`, DEFAULT_NAMES[index])),
      levels: readLevels(board, hoppers),
    };
  },
});

export type GameWorld = World<typeof schema>;
export type SeenWorld = ReadonlyWorld<typeof schema>;
