import type { Loop } from 'tickproof';

const SPEEDS = { slowest: 1 / 16, fastest: 16 };

/** Obeys a key that changes the speed, and ignores any other. */
export function changeSpeed(loop: Loop, key: string): void {
  if (key === '-') loop.speed = Math.max(SPEEDS.slowest, loop.speed / 2);
  if (key === '+' || key === '=') loop.speed = Math.min(SPEEDS.fastest, loop.speed * 2);
}

export const speedText = ({ speed }: Loop): string =>
  speed === 1 ? '' : `speed ${speed > 1 ? speed : `1/${1 / speed}`}x`;
