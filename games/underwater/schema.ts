import {
  defineSchema,
  Gravity,
  Hitbox,
  Lifetime,
  Position,
  type ReadonlyWorld,
  Shooter,
  Velocity,
  type World,
} from 'tickproof';
import { LEVELS } from './data.js';

export const schema = defineSchema({
  actions: ['left', 'right', 'swim', 'fire'],
  options: {
    level: { default: 1, min: 1, max: LEVELS.length, description: 'the level to start at' },
    lives: { default: 3, min: 1, max: 99, description: 'the lives to start with' },
  },
  state: { level: 1, lives: 3, kills: 0 },
  components: {
    Hero: {},
    Shark: {},
    SmallSub: {},
    BigSub: {},
    Shot: {},
    EnemyShot: {},
    Crate: {},
    Mine: {},
    /** `x` is 1 for right and -1 for left. */
    Facing: { x: 'i32' },
    /** Two countdowns: until a held `swim` strokes again, and until he can be hurt. */
    Diver: { strokeTicksLeft: 'i32', safeTicksLeft: 'i32' },
    /** What the hero holds, or what he held when he fired this shot. */
    Bonus: { kind: 'u8' },
    Enemy: { kind: 'u8', entryTick: 'f64' },
    Roaming: {},
    Chasing: {},
    Drop: { kind: 'u8' },
    /** Only for the view: marks where something happened. `subject` is the kind of the enemy or drop. */
    Splash: { kind: 'u8', subject: 'u8' },
    /** Only for the view: announces the level. */
    Banner: {},
    Position,
    Velocity,
    Gravity,
    Hitbox,
    Shooter,
    Lifetime,
  },
  events: {
    /** The hero fired. */
    fired: {},
    killed: { enemy: 'u8' },
    collected: { drop: 'u8' },
    /** A plus shot destroyed a mine or an enemy shot, which `cause` tells apart. */
    defused: { cause: 'u8' },
    lifeLost: { cause: 'u8' },
  },
});

export type GameWorld = World<typeof schema>;
export type SeenWorld = ReadonlyWorld<typeof schema>;
