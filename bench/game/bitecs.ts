// As the bitecs docs advise: typed-array components, and `query()` in each system.
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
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
  const slots = size + 1;
  const Position = { x: new Float64Array(slots), y: new Float64Array(slots) };
  const Velocity = { x: new Float64Array(slots), y: new Float64Array(slots) };
  const Energy = { value: new Float64Array(slots) };
  const Shooter = { reloadTicks: new Int32Array(slots), cooldownTicks: new Int32Array(slots) };
  const Lifetime = { ticksLeft: new Int32Array(slots) };
  const [Player, Ship, Bullet] = [{}, {}, {}];
  const world = createWorld();
  const state = { tick: 0, serial: 0, expired: 0, shots: 0, score: 0 };

  const place = (entity: number): void => {
    const serial = state.serial++;
    Position.x[entity] = startX(serial);
    Position.y[entity] = startY(serial);
    Velocity.x[entity] = speedX(serial);
    Velocity.y[entity] = speedY(serial);
  };
  const launch = (ticksLeft: number): void => {
    const bullet = addEntity(world, Bullet, Position, Velocity, Lifetime);
    place(bullet);
    Lifetime.ticksLeft[bullet] = ticksLeft;
  };
  for (let serial = 0; serial < shipsOf(size); serial++) {
    const ship = addEntity(world, Ship, Position, Velocity, Energy, Shooter);
    place(ship);
    Energy.value[ship] = serial % FULL_ENERGY;
    Shooter.reloadTicks[ship] = RELOAD_TICKS;
    Shooter.cooldownTicks[ship] = serial % RELOAD_TICKS;
    if (serial === 0) addComponent(world, ship, Player);
  }
  for (let bullet = 0; bullet < bulletsOf(size); bullet++) launch(firstLife(bullet, bulletsOf(size)));

  const systems = [
    function steer(): void {
      Velocity.x[query(world, [Player])[0]] += isLeftHeld(state.tick++) ? -THRUST : THRUST;
    },
    function pull(): void {
      const bullets = query(world, [Bullet, Velocity]);
      for (let i = 0; i < bullets.length; i++) Velocity.y[bullets[i]] += PULL;
    },
    function drag(): void {
      const bullets = query(world, [Bullet, Velocity]);
      for (let i = 0; i < bullets.length; i++) Velocity.x[bullets[i]] *= DRAG;
    },
    function move(): void {
      const entities = query(world, [Position, Velocity]);
      for (let i = 0; i < entities.length; i++) {
        const entity = entities[i];
        Position.x[entity] += Velocity.x[entity];
        Position.y[entity] += Velocity.y[entity];
      }
    },
    function bounce(): void {
      const ships = query(world, [Ship, Position, Velocity]);
      for (let i = 0; i < ships.length; i++) {
        const ship = ships[i];
        if (Position.x[ship] < 0 || Position.x[ship] > FIELD) Velocity.x[ship] *= -1;
        if (Position.y[ship] < 0 || Position.y[ship] > FIELD) Velocity.y[ship] *= -1;
      }
    },
    function regenerate(): void {
      const ships = query(world, [Energy]);
      for (let i = 0; i < ships.length; i++) {
        const ship = ships[i];
        Energy.value[ship] = Energy.value[ship] < FULL_ENERGY ? Energy.value[ship] + REGENERATION : 0;
      }
    },
    function fire(): void {
      const ships = query(world, [Shooter]);
      for (let i = 0; i < ships.length; i++) {
        const ship = ships[i];
        if (--Shooter.cooldownTicks[ship] > 0) continue;
        Shooter.cooldownTicks[ship] = Shooter.reloadTicks[ship];
        state.shots += 1;
      }
    },
    function score(): void {
      const level = Position.y[query(world, [Player])[0]];
      const bullets = query(world, [Bullet, Position]);
      for (let i = 0; i < bullets.length; i++) if (Math.abs(Position.y[bullets[i]] - level) < REACH) state.score += 1;
    },
    function age(): void {
      const bullets = query(world, [Lifetime]);
      for (let i = 0; i < bullets.length; i++) {
        if (--Lifetime.ticksLeft[bullets[i]] > 0) continue;
        removeEntity(world, bullets[i]);
        state.expired += 1;
      }
    },
    function respawn(): void {
      for (; state.expired > 0; state.expired--) launch(LIFE_TICKS);
    },
  ];
  return {
    step: () => {
      for (let i = 0; i < systems.length; i++) systems[i]();
    },
    checksum: () =>
      total(query(world, [Position]), (entity) => Position.x[entity] + Position.y[entity]) +
      total(query(world, [Energy]), (ship) => Energy.value[ship]) +
      state.shots +
      state.score,
  };
}
