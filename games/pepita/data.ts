import { secondsAt } from 'tickproof';

export const TICKS_PER_SECOND = 60;
const seconds = secondsAt(TICKS_PER_SECOND);

export const START_ENERGY = 100;
export const ENERGY_PER_CELL = 9;
export const DROP_TICKS = seconds(0.8);
/** Silvestre never goes left of this column. */
export const SILVESTRE_LEAST_X = 3;

export const APPLE_ENERGY = 40;
/** Birdseed gives one unit of energy per gram. */
export const BIRDSEED_GRAMS = { usual: 70, least: 40, most: 100 } as const;
export const NEW_FOOD = { periodTicks: seconds(3), most: 3, appleChance: 0.5 } as const;

export const MAP_SIZE = { leastWidth: 4, leastHeight: 2, most: 200 } as const;

/** Of several directions pressed on one tick, the first here counts. */
export const DIRECTIONS = [
  { action: 'left', x: -1, y: 0 },
  { action: 'right', x: 1, y: 0 },
  { action: 'up', x: 0, y: 1 },
  { action: 'down', x: 0, y: -1 },
] as const;

/** What a phase switches on. */
export interface Phase {
  /** Flight costs energy, gravity pulls, and the map's food is laid out. */
  readonly hasEffort: boolean;
  /** The nest wins and Silvestre loses. */
  readonly hasStakes: boolean;
  /** Food appears at random and is eaten on touch. */
  readonly hasForaging: boolean;
  /** From winning or losing to the outcome. */
  readonly farewellTicks: number;
  readonly defaultMap: string;
}

export const PHASES: Readonly<Record<number, Phase>> = {
  1: { hasEffort: false, hasStakes: false, hasForaging: false, farewellTicks: 0, defaultMap: 'meadow' },
  2: { hasEffort: true, hasStakes: false, hasForaging: false, farewellTicks: 0, defaultMap: 'meadow' },
  3: { hasEffort: true, hasStakes: true, hasForaging: false, farewellTicks: seconds(2), defaultMap: 'meadow' },
  4: { hasEffort: true, hasStakes: true, hasForaging: true, farewellTicks: seconds(2), defaultMap: 'garden' },
};
