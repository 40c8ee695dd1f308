// Every number of the game. Speeds are units a tick; y grows downward.
import { secondsAt } from 'tickproof';

export const TICKS_PER_SECOND = 60;
const seconds = secondsAt(TICKS_PER_SECOND);

/** The edges act on centres. The floor is at y = `height`. */
export const SEA = { width: 900, height: 600 } as const;

export const HERO = {
  start: { x: 70, y: 70 },
  hitbox: { width: 84, height: 60 },
  sinkSpeed: 1,
  strokeTicks: 10,
  strokeRepeatTicks: 20,
  safeTicks: seconds(4),
  /** How far ahead of his centre a shot starts. */
  muzzle: 40,
} as const;

const PLAIN = { name: 'none', speed: 3, strokeRise: 40, shotSpeed: 4, reloadTicks: 60, pierces: false };

/** What the hero can do with each bonus, by `Bonus.kind`. */
export const BONUSES = [
  PLAIN,
  { ...PLAIN, name: 'fast movement', speed: 5, strokeRise: 60 },
  { ...PLAIN, name: 'rapid shot', shotSpeed: 7, reloadTicks: 27 },
  { ...PLAIN, name: 'plus shot', pierces: true },
] as const;
export const NO_BONUS = 0;

/** By `Enemy.kind`. One that `roams` and has a gun chases only after it detects the hero. */
export const ENEMIES = [
  { tag: 'Shark', hitbox: { width: 80, height: 38 }, roams: true, reloadTicks: 0 },
  { tag: 'SmallSub', hitbox: { width: 60, height: 38 }, roams: true, reloadTicks: seconds(7) },
  { tag: 'BigSub', hitbox: { width: 140, height: 58 }, roams: false, reloadTicks: seconds(4) },
] as const;
export const ROAM_SPEED = 2;
export const CHASE_SPEED = 1;
/** How far from its own height a roaming submarine sees. */
export const DETECTION_REACH = 5;
export const ENTRY = { clearance: 200, top: 50, bottom: 550 } as const;

export const SHOT_HITBOX = { width: 16, height: 16 } as const;
export const ENEMY_SHOT_SPEED = 2;

/** From level 1. A roster counts each of `ENEMIES`. */
export const LEVELS = [
  { roster: [2, 1, 0], quota: 7 },
  { roster: [3, 1, 1], quota: 10 },
  { roster: [3, 2, 1], quota: 15 },
] as const;

/** By `Drop.kind`. */
export const DROPS = [
  { name: 'mine', percent: 50, tag: 'Mine', lives: 0, bonus: NO_BONUS },
  { name: 'life', percent: 5, tag: 'Crate', lives: 1, bonus: NO_BONUS },
  { name: 'fast movement', percent: 15, tag: 'Crate', lives: 0, bonus: 1 },
  { name: 'rapid shot', percent: 15, tag: 'Crate', lives: 0, bonus: 2 },
  { name: 'plus shot', percent: 15, tag: 'Crate', lives: 0, bonus: 3 },
] as const;
export const DROP = {
  periodTicks: seconds(3.5),
  speed: 3,
  left: 50,
  right: 850,
  hitbox: { width: 40, height: 40 },
} as const;

/** The ways to lose a life, as the `cause` of a `lifeLost` event. */
export const CAUSE = { floor: 0, enemy: 1, enemyShot: 2, mine: 3 } as const;

/** What a `Splash` marks. */
export const SPLASH = { kill: 0, blast: 1, hurt: 2, pickup: 3 } as const;
export const SPLASH_TICKS = seconds(0.6);
export const BANNER_TICKS = seconds(2);
