import { SEA } from '../data.js';

/** The edges of the sea act on centres, so the picture shows a margin for the halves that stick out. */
export const LEFT = 60;
export const SURFACE = 30;
export const FLOOR = SURFACE + SEA.height;
export const WIDTH = SEA.width + 2 * LEFT;
/** 44 pixels of 15 units: all that an 80 by 24 terminal has under one line of status. */
export const HEIGHT = 660;

/** A fixed number from 0 up to 1 for each pair, to scatter scenery without the world's random numbers. */
export function scatter(index: number, salt: number): number {
  const mixed = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(salt + 1, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 8) / 0x1000000;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The box of a circle. */
export function around(x: number, y: number, size: number): { x: number; y: number; width: number; height: number } {
  return { x: x - size / 2, y: y - size / 2, width: size, height: size };
}
