import { SEA } from './data.js';

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function isInSea(x: number, y: number): boolean {
  return x >= 0 && x <= SEA.width && y >= 0 && y <= SEA.height;
}
