import { secondsAt } from 'tickproof';

export const TICKS_PER_SECOND = 60;
const seconds = secondsAt(TICKS_PER_SECOND);

export const LIVES = 4;
/** The `board` that stands for the five levels. A word, so that an empty file is not mistaken for it. */
export const WHOLE_COURSE = 'course';
export const MOST_CUBES = 2000;
export const LONGEST_NAME = 16;
export const DEFAULT_NAMES = ['Poo', 'Bert'] as const;

export const TICKS = {
  hop: 18,
  restart: seconds(1),
  safe: seconds(2),
  ride: seconds(1),
  ice: seconds(2),
  ballStep: 6,
  ballRecharge: seconds(10),
  mine: seconds(3),
  shield: seconds(5),
  speed: seconds(5),
  pickup: seconds(5),
  effect: seconds(0.7),
} as const;

export const POINTS = { finished: 25, middle: 15, enemy: 100, rival: 200, lure: 500, lastCube: 1000 } as const;

export const DIFFICULTIES = {
  easy: { hopEveryTicks: 60, arrivalTicks: seconds(10), mostEnemies: 3, reactionTicks: 16 },
  hard: { hopEveryTicks: 36, arrivalTicks: seconds(5), mostEnemies: 5, reactionTicks: 5 },
} as const;

/** A change of column and row. */
export interface Step {
  readonly x: number;
  readonly y: number;
}

/** A direction is an index into this table, and into `ACTIONS`. */
export const DIRECTIONS: readonly Step[] = [
  { x: -1, y: -1 },
  { x: 1, y: -1 },
  { x: -1, y: 1 },
  { x: 1, y: 1 },
];
const [UP_LEFT, UP_RIGHT, DOWN_LEFT, DOWN_RIGHT] = DIRECTIONS;
const LEFT: Step = { x: -2, y: 0 };
const RIGHT: Step = { x: 2, y: 0 };

export const FIRST_NOSE = DIRECTIONS.indexOf(DOWN_LEFT);
export const AROUND: readonly Step[] = [...DIRECTIONS, LEFT, RIGHT];

export const ACTIONS = ['upLeft', 'upRight', 'downLeft', 'downRight', 'ball', 'mine', 'shield', 'speed'] as const;

/** A set of actions is a byte with one bit for each, in the order of `ACTIONS`. So is the set of powers a player holds. */
export const BITS = { directions: 15, ball: 16, mine: 32, shield: 64, speed: 128 } as const;

export const PICKUPS = [
  { name: 'mine', mark: 'M', bit: BITS.mine },
  { name: 'shield', mark: 'H', bit: BITS.shield },
  { name: 'speed', mark: 'T', bit: BITS.speed },
] as const;
export const MOST_PICKUPS = 2;

export interface EnemyKind {
  readonly tag: 'NormalSnake' | 'PoisonSnake' | 'FreezeSnake' | 'MegaBall' | 'Ugg' | 'Wrongway';
  /** Its letter on a board. */
  readonly mark: string;
  /** The hops it chooses from at random. An enemy with none is a snake, and chases. */
  readonly steps?: readonly Step[];
  /** Where it arrives, if not on any free cube. */
  readonly entrance?: 'bottomLeft' | 'bottomRight';
  /** What lies on the last two cubes it left. It is immune to that itself. */
  readonly trail?: 'poison' | 'ice';
  /** It unpaints its cube on each hop whose number is a multiple of this. */
  readonly unpaintsEvery?: number;
  /** The chance that a hop leaves a mine behind. */
  readonly mineChance?: number;
  /** Immune to mines and shields. */
  readonly isArmored?: boolean;
}

export const ENEMIES: readonly EnemyKind[] = [
  { tag: 'NormalSnake', mark: 'N', isArmored: true },
  { tag: 'PoisonSnake', mark: 'P', trail: 'poison' },
  { tag: 'FreezeSnake', mark: 'F', trail: 'ice', unpaintsEvery: 2 },
  { tag: 'MegaBall', mark: 'B', steps: [DOWN_LEFT, DOWN_RIGHT], unpaintsEvery: 1 },
  { tag: 'Ugg', mark: 'U', steps: [UP_LEFT, LEFT], entrance: 'bottomRight', mineChance: 0.5 },
  { tag: 'Wrongway', mark: 'R', steps: [UP_RIGHT, RIGHT], entrance: 'bottomLeft', mineChance: 0.5 },
];

/** What cost a life, or removed an enemy. */
export const CAUSE = {
  fall: 1,
  enemy: 2,
  armoredEnemy: 3,
  poison: 4,
  mine: 5,
  ball: 6,
  shield: 7,
  platform: 8,
  lure: 9,
} as const;

export const ENDING = { won: 1, lost: 2 } as const;

/** The kinds of `Effect`, which are only there to be seen. */
export const EFFECT = { points: 0, burst: 1, fall: 2, jump: 3, sparkle: 4 } as const;
export const MOST_EFFECTS = 8;
