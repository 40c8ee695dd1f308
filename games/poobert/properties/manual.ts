// The numbers of docs/games/poobert.md. The properties read these and not `data.ts`, so a slip there fails a check.

export const LIVES = 4;
export const LEVELS = 5;
export const MOST_PICKUPS = 2;
export const MOST_EFFECTS = 8;
/** From this level on, a cube takes two landings. */
export const FIRST_TWO_COLOR_LEVEL = 4;
export const PYRAMID = { cubes: 28, topX: 6 } as const;

export const TICKS = {
  hop: 18,
  restart: 60,
  safe: 120,
  ride: 60,
  ice: 120,
  ballStep: 6,
  recharge: 600,
  mine: 180,
  shield: 300,
  speed: 300,
  pickup: 300,
  effect: 42,
} as const;

export const POINTS = { middle: 15, finished: 25, enemy: 100, rival: 200, lure: 500, lastCube: 1000 } as const;

export const PACE = {
  easy: { period: 60, soonestArrival: 300, latestArrival: 900, mostEnemies: 3, reaction: 16 },
  hard: { period: 36, soonestArrival: 150, latestArrival: 450, mostEnemies: 5, reaction: 5 },
} as const;

/** Ticks for the first two, and cubes for the others. */
export const MACHINE = { foresight: 36, carefree: 54, range: 4, enemyRange: 3, mineRange: 2 } as const;

/** A change of column and row. */
export type Step = readonly [x: number, y: number];

/** The step of each direction, in the order of `KEYS`. */
export const STEPS: readonly Step[] = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];
export const DOWN_LEFT = 2;

/** Each has a bit in a set of presses, the first the lowest. */
export const KEYS = ['upLeft', 'upRight', 'downLeft', 'downRight', 'ball', 'mine', 'shield', 'speed'] as const;
export const ANY_DIRECTION = 15;
export const POWER = { ball: 16, mine: 32, shield: 64, speed: 128 } as const;
export const PICKUP_MARKS: Readonly<Record<string, number>> = { M: POWER.mine, H: POWER.shield, T: POWER.speed };

/** In the order of `Enemy.kind`. Snakes have no steps of their own. */
export const ENEMIES = [
  { tag: 'NormalSnake', mark: 'N', steps: undefined },
  { tag: 'PoisonSnake', mark: 'P', steps: undefined },
  { tag: 'FreezeSnake', mark: 'F', steps: undefined },
  { tag: 'MegaBall', mark: 'B', steps: [STEPS[2], STEPS[3]] },
  { tag: 'Ugg', mark: 'U', steps: [STEPS[0], [-2, 0]] },
  { tag: 'Wrongway', mark: 'R', steps: [STEPS[1], [2, 0]] },
] as const;

export const CAUSE = {
  fall: 1,
  enemy: 2,
  normalSnake: 3,
  poison: 4,
  mine: 5,
  ball: 6,
  shield: 7,
  platform: 8,
  lure: 9,
} as const;

export const ENDING = { won: 1, lost: 2 } as const;
export const EFFECT = { points: 0, burst: 1, fall: 2, jump: 3, sparkle: 4 } as const;
