// As the koota docs advise for speed: queries made once, and `useStores` with one's own loop.
import { createQuery, createWorld, type Entity, trait } from 'koota';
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

const Position = trait({ x: 0, y: 0 });
const Velocity = trait({ x: 0, y: 0 });
const Energy = trait({ value: 0 });
const Shooter = trait({ reloadTicks: 0, cooldownTicks: 0 });
const Lifetime = trait({ ticksLeft: 0 });
const [Player, Ship, Bullet] = [trait(), trait(), trait()];

const players = createQuery(Position, Velocity, Player);
const movers = createQuery(Position, Velocity);
const ships = createQuery(Position, Velocity, Ship);
const flying = createQuery(Velocity, Bullet);
const placed = createQuery(Position, Bullet);
const charged = createQuery(Energy);
const armed = createQuery(Shooter);
const mortal = createQuery(Lifetime);

export function createGame(size: number): Workload {
  const world = createWorld();
  const state = { tick: 0, serial: 0, expired: 0, shots: 0, score: 0, level: 0 };

  const launch = (ticksLeft: number): void => {
    const serial = state.serial++;
    world.spawn(
      Bullet,
      Position({ x: startX(serial), y: startY(serial) }),
      Velocity({ x: speedX(serial), y: speedY(serial) }),
      Lifetime({ ticksLeft }),
    );
  };
  for (; state.serial < shipsOf(size); state.serial++) {
    const { serial } = state;
    const ship = world.spawn(
      Ship,
      Position({ x: startX(serial), y: startY(serial) }),
      Velocity({ x: speedX(serial), y: speedY(serial) }),
      Energy({ value: serial % FULL_ENERGY }),
      Shooter({ reloadTicks: RELOAD_TICKS, cooldownTicks: serial % RELOAD_TICKS }),
    );
    if (serial === 0) ship.add(Player);
  }
  for (let bullet = 0; bullet < bulletsOf(size); bullet++) launch(firstLife(bullet, bulletsOf(size)));

  const step = (): void => {
    world.query(players).useStores(([, velocity], [player]) => {
      velocity.x[player.id()] += isLeftHeld(state.tick++) ? -THRUST : THRUST;
    });
    world.query(flying).useStores(([velocity], entities) => {
      for (let i = 0; i < entities.length; i++) velocity.y[entities[i].id()] += PULL;
    });
    world.query(flying).useStores(([velocity], entities) => {
      for (let i = 0; i < entities.length; i++) velocity.x[entities[i].id()] *= DRAG;
    });
    world.query(movers).useStores(([position, velocity], entities) => {
      for (let i = 0; i < entities.length; i++) {
        const id = entities[i].id();
        position.x[id] += velocity.x[id];
        position.y[id] += velocity.y[id];
      }
    });
    world.query(ships).useStores(([position, velocity], entities) => {
      for (let i = 0; i < entities.length; i++) {
        const id = entities[i].id();
        if (position.x[id] < 0 || position.x[id] > FIELD) velocity.x[id] *= -1;
        if (position.y[id] < 0 || position.y[id] > FIELD) velocity.y[id] *= -1;
      }
    });
    world.query(charged).useStores(([energy], entities) => {
      for (let i = 0; i < entities.length; i++) {
        const id = entities[i].id();
        energy.value[id] = energy.value[id] < FULL_ENERGY ? energy.value[id] + REGENERATION : 0;
      }
    });
    world.query(armed).useStores(([shooter], entities) => {
      for (let i = 0; i < entities.length; i++) {
        const id = entities[i].id();
        if (--shooter.cooldownTicks[id] > 0) continue;
        shooter.cooldownTicks[id] = shooter.reloadTicks[id];
        state.shots += 1;
      }
    });
    world.query(players).useStores(([position], [player]) => {
      state.level = position.y[player.id()];
    });
    world.query(placed).useStores(([position], entities) => {
      for (let i = 0; i < entities.length; i++)
        if (Math.abs(position.y[entities[i].id()] - state.level) < REACH) state.score += 1;
    });
    world.query(mortal).useStores(([lifetime], entities) => {
      for (let i = 0; i < entities.length; i++) {
        if (--lifetime.ticksLeft[entities[i].id()] > 0) continue;
        entities[i].destroy();
        state.expired += 1;
      }
    });
    for (; state.expired > 0; state.expired--) launch(LIFE_TICKS);
  };
  const placeOf = (entity: Entity): number => (entity.get(Position)?.x ?? 0) + (entity.get(Position)?.y ?? 0);
  return {
    step,
    checksum: () =>
      total(world.query(movers), placeOf) +
      total(world.query(charged), (ship) => ship.get(Energy)?.value ?? 0) +
      state.shots +
      state.score,
  };
}
