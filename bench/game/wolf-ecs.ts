// As the wolf-ecs docs advise: kept queries, and a plain loop over each of their archetypes.
import { all, ECS, types } from 'wolf-ecs';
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

/** The first entity. */
const PLAYER = 0;

export function createGame(size: number): Workload {
  const ecs = new ECS(size + 1);
  const Position = ecs.defineComponent({ x: types.f64, y: types.f64 });
  const Velocity = ecs.defineComponent({ x: types.f64, y: types.f64 });
  const Energy = ecs.defineComponent({ value: types.f64 });
  const Shooter = ecs.defineComponent({ reloadTicks: types.i32, cooldownTicks: types.i32 });
  const Lifetime = ecs.defineComponent({ ticksLeft: types.i32 });
  const [Player, Ship, Bullet] = [0, 1, 2].map(() => ecs.defineComponent());
  const [{ x, y }, { x: stepX, y: stepY }, { value: energy }] = [Position, Velocity, Energy];
  const [{ reloadTicks, cooldownTicks }, { ticksLeft }] = [Shooter, Lifetime];
  type Component = Parameters<ECS['addComponent']>[1];
  const shipKind: Component[] = [Ship, Position, Velocity, Energy, Shooter];
  const playerKind = [...shipKind, Player];
  const bulletKind = [Bullet, Position, Velocity, Lifetime];
  const systems: { query: ReturnType<ECS['createQuery']>; execute: (entities: readonly number[]) => void }[] = [];
  const state = { tick: 0, serial: 0, expired: 0, shots: 0, score: 0 };

  const create = (kind: typeof shipKind): number => {
    const entity = ecs.createEntity();
    for (let i = 0; i < kind.length; i++) ecs.addComponent(entity, kind[i]);
    const serial = state.serial++;
    x[entity] = startX(serial);
    y[entity] = startY(serial);
    stepX[entity] = speedX(serial);
    stepY[entity] = speedY(serial);
    return entity;
  };
  const system = (components: Component[], execute: (entities: readonly number[]) => void): void => {
    systems.push({ query: ecs.createQuery(all(...components)), execute });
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
    const level = y[PLAYER];
    for (let i = 0; i < bullets.length; i++) if (Math.abs(y[bullets[i]] - level) < REACH) state.score += 1;
  });
  system([Lifetime], (bullets) => {
    for (let i = bullets.length - 1; i >= 0; i--) {
      if (--ticksLeft[bullets[i]] > 0) continue;
      ecs.destroyEntity(bullets[i]);
      state.expired += 1;
    }
  });
  system([Player], () => {
    for (; state.expired > 0; state.expired--) ticksLeft[create(bulletKind)] = LIFE_TICKS;
  });

  for (let serial = 0; serial < shipsOf(size); serial++) {
    const ship = create(serial === 0 ? playerKind : shipKind);
    energy[ship] = serial % FULL_ENERGY;
    reloadTicks[ship] = RELOAD_TICKS;
    cooldownTicks[ship] = serial % RELOAD_TICKS;
  }
  for (let bullet = 0; bullet < bulletsOf(size); bullet++)
    ticksLeft[create(bulletKind)] = firstLife(bullet, bulletsOf(size));

  return {
    step: () => {
      for (const { query, execute } of systems)
        for (let i = 0; i < query.a.length; i++) if (query.a[i].e.length > 0) execute(query.a[i].e);
    },
    checksum: () =>
      total(x.keys(), (entity) => x[entity] + y[entity]) + total(energy, (value) => value) + state.shots + state.score,
  };
}
