// The numbers of docs/games/pepita.md. The properties read these and not `data.ts`, so a slip there fails a check.

export const START_ENERGY = 100;
export const FLIGHT_COST = 9;
export const SILVESTRE_LEAST_X = 3;
export const TICKS = { drop: 48, newFood: 180, farewell: 120 } as const;

export const APPLE_ENERGY = 40;
export const GRAMS = { least: 40, most: 100, ofB: 70, perDigit: 10 } as const;
export const MOST_FOODS = 3;

/** The first phase with each. */
export const PHASE = { effort: 2, stakes: 3, foraging: 4 } as const;

/** Of several that are pressed on one tick, the first counts. */
export const FLIGHTS = [
  { action: 'left', x: -1, y: 0 },
  { action: 'right', x: 1, y: 0 },
  { action: 'up', x: 0, y: 1 },
  { action: 'down', x: 0, y: -1 },
] as const;
