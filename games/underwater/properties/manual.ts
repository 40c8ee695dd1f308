// The numbers of docs/games/underwater.md. The properties read these and not `data.ts`, so a slip there fails a check.

export const SEA = { width: 900, height: 600 } as const;

export const DIVER = { x: 70, y: 70, sinking: 1, stroke: 10, strokeRepeat: 20, safe: 240, muzzle: 40 } as const;

const PLAIN = { speed: 3, rise: 40, shotSpeed: 4, reload: 60, pierces: false };

/** By `Bonus.kind`. */
export const BONUSES = [
  PLAIN,
  { ...PLAIN, speed: 5, rise: 60 },
  { ...PLAIN, shotSpeed: 7, reload: 27 },
  { ...PLAIN, pierces: true },
] as const;

/** By `Enemy.kind`. */
export const ENEMIES = [
  { tag: 'Shark', reload: 0 },
  { tag: 'SmallSub', reload: 420 },
  { tag: 'BigSub', reload: 240 },
] as const;
export const SPEEDS = { roaming: 2, chasing: 1, enemyShot: 2, drop: 3 } as const;
/** How far from its own height a small submarine sees. */
export const SIGHT = 5;
export const ENTRY = { clearance: 200, top: 50, bottom: 550 } as const;

export const LEVELS = [
  { roster: [2, 1, 0], quota: 7 },
  { roster: [3, 1, 1], quota: 10 },
  { roster: [3, 2, 1], quota: 15 },
] as const;

/** By `Drop.kind`. */
export const DROPS = [
  { name: 'mine', lives: 0, bonus: 0 },
  { name: 'life', lives: 1, bonus: 0 },
  { name: 'fast movement', lives: 0, bonus: 1 },
  { name: 'rapid shot', lives: 0, bonus: 2 },
  { name: 'plus shot', lives: 0, bonus: 3 },
] as const;
export const DROP = { period: 210, left: 50, right: 850 } as const;

export const HIT_BOXES = [
  { tag: 'Hero', width: 84, height: 60 },
  { tag: 'Shark', width: 80, height: 38 },
  { tag: 'SmallSub', width: 60, height: 38 },
  { tag: 'BigSub', width: 140, height: 58 },
  { tag: 'Drop', width: 40, height: 40 },
  { tag: 'Shot', width: 16, height: 16 },
  { tag: 'EnemyShot', width: 16, height: 16 },
] as const;
export const SHOT_SIZE = 16;

export const CAUSE = { floor: 0, enemy: 1, enemyShot: 2, mine: 3 } as const;
export const SPLASH = { kill: 0, blast: 1, hurt: 2, pickup: 3 } as const;
export const SHOWN_TICKS = { splash: 36, banner: 120 } as const;
