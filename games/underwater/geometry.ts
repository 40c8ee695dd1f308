import { SEA } from './data.js';

export function isInSea(x: number, y: number): boolean {
  return x >= 0 && x <= SEA.width && y >= 0 && y <= SEA.height;
}
