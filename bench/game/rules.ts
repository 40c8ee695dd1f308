/*
 * The ten-system game that every contestant implements. Two thirds of the entities are ships, one of them the player's,
 * and a third are bullets. A bullet lives 100 ticks and is replaced at once, so 1% of them respawn in a tick.
 *
 *   steer       the player's ship gains speed to the left or right
 *   pull        bullets gain downward speed
 *   drag        bullets lose sideways speed
 *   move        everything moves
 *   bounce      ships turn round outside the field
 *   regenerate  ships gain energy, and start again from 0 when full
 *   fire        ships count down to a shot, which is counted
 *   score       bullets level with the player are counted
 *   age         bullets expire
 *   respawn     expired bullets are replaced
 */
export const FIELD = 1000;
export const THRUST = 1 / 64;
export const PULL = 1 / 32;
export const DRAG = 0.99;
export const FULL_ENERGY = 100;
export const REGENERATION = 0.25;
export const RELOAD_TICKS = 30;
export const REACH = 50;
export const LIFE_TICKS = 100;

export const bulletsOf = (size: number): number => Math.floor(size / 3);
export const shipsOf = (size: number): number => size - bulletsOf(size);
export const isLeftHeld = (tick: number): boolean => (tick & 32) === 0;

// Each entity's start follows from its serial number, so that no contestant pays for random numbers.
export const startX = (serial: number): number => ((serial * 37) % FIELD) + 0.5;
export const startY = (serial: number): number => ((serial * 91) % FIELD) + 0.5;
export const speedX = (serial: number): number => (serial % 7) - 3.25;
export const speedY = (serial: number): number => (serial % 5) - 2.25;
export const firstLife = (bullet: number, bullets: number): number => 1 + Math.floor((bullet * LIFE_TICKS) / bullets);
