// As the piecs docs advise: prefabricated archetypes, registered systems, and one's own typed arrays.
import { createEntitySystem, World } from 'piecs/dist/index.mjs';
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
  const world = new World();
  const [Position, Velocity, Energy, Shooter, Lifetime, Player, Ship, Bullet] = Array.from({ length: 8 }, () =>
    world.createComponentId(),
  );
  const [x, y, stepX, stepY, energy] = Array.from({ length: 5 }, () => new Float64Array(size));
  const [reloadTicks, cooldownTicks, ticksLeft] = Array.from({ length: 3 }, () => new Int32Array(size));
  const shipKind = world.prefabricate([Ship, Position, Velocity, Energy, Shooter]);
  const playerKind = world.prefabricate([Ship, Position, Velocity, Energy, Shooter, Player]);
  const bulletKind = world.prefabricate([Bullet, Position, Velocity, Lifetime]);
  const state = { tick: 0, serial: 0, expired: 0, shots: 0, score: 0 };

  const create = (kind: typeof shipKind): number => {
    const entity = world.createEntity(kind);
    const serial = state.serial++;
    x[entity] = startX(serial);
    y[entity] = startY(serial);
    stepX[entity] = speedX(serial);
    stepY[entity] = speedY(serial);
    return entity;
  };
  const system = (components: number[], execute: (entities: ArrayLike<number>) => void): void => {
    world.registerSystem(createEntitySystem(execute, (query) => query.every(...components)));
  };

  system([Player], (players) => {
    stepX[players[0]] += isLeftHeld(state.tick++) ? -THRUST : THRUST;
  });
  system([Bullet, Velocity], (bullets) => {
    for (let i = 0; i < bullets.length; i++) stepY[bullets[i]] += PULL;
  });
  system([Bullet, Velocity], (bullets) => {
    for (let i = 0; i < bullets.length; i++) stepX[bullets[i]] *= DRAG;
  });
  system([Position, Velocity], (entities) => {
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      x[entity] += stepX[entity];
      y[entity] += stepY[entity];
    }
  });
  system([Ship, Position, Velocity], (ships) => {
    for (let i = 0; i < ships.length; i++) {
      const ship = ships[i];
      if (x[ship] < 0 || x[ship] > FIELD) stepX[ship] *= -1;
      if (y[ship] < 0 || y[ship] > FIELD) stepY[ship] *= -1;
    }
  });
  system([Energy], (ships) => {
    for (let i = 0; i < ships.length; i++) {
      const ship = ships[i];
      energy[ship] = energy[ship] < FULL_ENERGY ? energy[ship] + REGENERATION : 0;
    }
  });
  system([Shooter], (ships) => {
    for (let i = 0; i < ships.length; i++) {
      const ship = ships[i];
      if (--cooldownTicks[ship] > 0) continue;
      cooldownTicks[ship] = reloadTicks[ship];
      state.shots += 1;
    }
  });
  system([Bullet, Position], (bullets) => {
    const level = y[playerKind.entities[0]];
    for (let i = 0; i < bullets.length; i++) if (Math.abs(y[bullets[i]] - level) < REACH) state.score += 1;
  });
  system([Lifetime], (bullets) => {
    for (let i = bullets.length - 1; i >= 0; i--) {
      if (--ticksLeft[bullets[i]] > 0) continue;
      world.deleteEntity(bullets[i]);
      state.expired += 1;
    }
  });
  system([Player], () => {
    for (; state.expired > 0; state.expired--) ticksLeft[create(bulletKind)] = LIFE_TICKS;
  });
  world.initialize();

  for (let serial = 0; serial < shipsOf(size); serial++) {
    const ship = create(serial === 0 ? playerKind : shipKind);
    energy[ship] = serial % FULL_ENERGY;
    reloadTicks[ship] = RELOAD_TICKS;
    cooldownTicks[ship] = serial % RELOAD_TICKS;
  }
  for (let bullet = 0; bullet < bulletsOf(size); bullet++)
    ticksLeft[create(bulletKind)] = firstLife(bullet, bulletsOf(size));

  return {
    step: () => world.update(),
    checksum: () =>
      total(x.keys(), (entity) => x[entity] + y[entity]) + total(energy, (value) => value) + state.shots + state.score,
  };
}
