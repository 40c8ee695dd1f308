// The limit: no entities and no queries. Ships come first in the arrays, and a bullet is replaced where it lies.

import { total, type Workload } from '../workload.js';
import {
  bulletsOf,
  DRAG,
  FIELD,
  FULL_ENERGY,
  firstLife,
  isLeftHeld,
  LIFE_TICKS,
  PULL,
  REACH,
  REGENERATION,
  RELOAD_TICKS,
  shipsOf,
  speedX,
  speedY,
  startX,
  startY,
  THRUST,
} from './rules.js';

export function createGame(size: number): Workload {
  const ships = shipsOf(size);
  const [x, y, stepX, stepY, energy] = Array.from({ length: 5 }, () => new Float64Array(size));
  const [reloadTicks, cooldownTicks, ticksLeft, expired] = Array.from({ length: 4 }, () => new Int32Array(size));
  const state = { tick: 0, serial: 0, shots: 0, score: 0 };

  const place = (entity: number): void => {
    const serial = state.serial++;
    x[entity] = startX(serial);
    y[entity] = startY(serial);
    stepX[entity] = speedX(serial);
    stepY[entity] = speedY(serial);
  };
  for (let entity = 0; entity < size; entity++) {
    place(entity);
    if (entity >= ships) ticksLeft[entity] = firstLife(entity - ships, bulletsOf(size));
    else energy[entity] = entity % FULL_ENERGY;
    reloadTicks[entity] = RELOAD_TICKS;
    cooldownTicks[entity] = entity % RELOAD_TICKS;
  }

  const step = (): void => {
    stepX[0] += isLeftHeld(state.tick++) ? -THRUST : THRUST;
    for (let i = ships; i < size; i++) stepY[i] += PULL;
    for (let i = ships; i < size; i++) stepX[i] *= DRAG;
    for (let i = 0; i < size; i++) {
      x[i] += stepX[i];
      y[i] += stepY[i];
    }
    for (let i = 0; i < ships; i++) {
      if (x[i] < 0 || x[i] > FIELD) stepX[i] *= -1;
      if (y[i] < 0 || y[i] > FIELD) stepY[i] *= -1;
    }
    for (let i = 0; i < ships; i++) energy[i] = energy[i] < FULL_ENERGY ? energy[i] + REGENERATION : 0;
    for (let i = 0; i < ships; i++) {
      if (--cooldownTicks[i] > 0) continue;
      cooldownTicks[i] = reloadTicks[i];
      state.shots += 1;
    }
    const level = y[0];
    for (let i = ships; i < size; i++) if (Math.abs(y[i] - level) < REACH) state.score += 1;
    let count = 0;
    for (let i = ships; i < size; i++) if (--ticksLeft[i] <= 0) expired[count++] = i;
    for (let i = 0; i < count; i++) {
      place(expired[i]);
      ticksLeft[expired[i]] = LIFE_TICKS;
    }
  };
  return {
    step,
    checksum: () =>
      total(x.keys(), (entity) => x[entity] + y[entity]) + total(energy, (value) => value) + state.shots + state.score,
  };
}
