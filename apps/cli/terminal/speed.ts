import type { Session } from '../../../core/play/internal.js';

export const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4, 8, 16];

/** Obeys a key that changes the speed, and ignores any other. */
export function changeSpeed(session: Session, key: string): void {
  if (key === '-') session.changeSpeed(-1);
  if (key === '+' || key === '=') session.changeSpeed(1);
}

export const speedText = ({ speed }: Session): string =>
  speed === 1 ? '' : `speed ${speed > 1 ? speed : `1/${1 / speed}`}x`;
