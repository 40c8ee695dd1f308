export { clamp } from './clamp.js';
export { consume, Energy } from './energy.js';
export { fall, fallUnless, Gravity, move, Position, Velocity } from './motion.js';
export { findAt, Hitbox, overlaps } from './overlap.js';
export { reload, Shooter, tryToShoot } from './shooter.js';
export { type GridMark, readGrid } from './text-grid.js';
export { countUnfinished, paint, TileColor } from './tile-color.js';
export { every, expire, Lifetime, secondsAt } from './time.js';
