// As the miniplex docs advise: queries made once, and `for...of`.
import { World } from 'miniplex';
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

interface Thing {
  position: { x: number; y: number };
  velocity: { x: number; y: number };
  energy?: { value: number };
  shooter?: { reloadTicks: number; cooldownTicks: number };
  lifetime?: { ticksLeft: number };
  player?: true;
  ship?: true;
  bullet?: true;
}

export function createGame(size: number): Workload {
  const world = new World<Thing>();
  const players = world.with('player');
  const movers = world.with('position', 'velocity');
  const ships = world.with('ship', 'position', 'velocity');
  const flying = world.with('bullet', 'velocity');
  const placed = world.with('bullet', 'position');
  const charged = world.with('energy');
  const armed = world.with('shooter');
  const mortal = world.with('lifetime');
  const state = { tick: 0, serial: 0, expired: 0, shots: 0, score: 0 };

  const launch = (ticksLeft: number): void => {
    const serial = state.serial++;
    world.add({
      position: { x: startX(serial), y: startY(serial) },
      velocity: { x: speedX(serial), y: speedY(serial) },
      lifetime: { ticksLeft },
      bullet: true,
    });
  };
  for (; state.serial < shipsOf(size); state.serial++) {
    const { serial } = state;
    const ship = world.add({
      position: { x: startX(serial), y: startY(serial) },
      velocity: { x: speedX(serial), y: speedY(serial) },
      energy: { value: serial % FULL_ENERGY },
      shooter: { reloadTicks: RELOAD_TICKS, cooldownTicks: serial % RELOAD_TICKS },
      ship: true,
    });
    if (serial === 0) world.addComponent(ship, 'player', true);
  }
  for (let bullet = 0; bullet < bulletsOf(size); bullet++) launch(firstLife(bullet, bulletsOf(size)));

  const systems = [
    function steer(): void {
      players.entities[0].velocity.x += isLeftHeld(state.tick++) ? -THRUST : THRUST;
    },
    function pull(): void {
      for (const { velocity } of flying) velocity.y += PULL;
    },
    function drag(): void {
      for (const { velocity } of flying) velocity.x *= DRAG;
    },
    function move(): void {
      for (const { position, velocity } of movers) {
        position.x += velocity.x;
        position.y += velocity.y;
      }
    },
    function bounce(): void {
      for (const { position, velocity } of ships) {
        if (position.x < 0 || position.x > FIELD) velocity.x *= -1;
        if (position.y < 0 || position.y > FIELD) velocity.y *= -1;
      }
    },
    function regenerate(): void {
      for (const { energy } of charged) energy.value = energy.value < FULL_ENERGY ? energy.value + REGENERATION : 0;
    },
    function fire(): void {
      for (const { shooter } of armed) {
        if (--shooter.cooldownTicks > 0) continue;
        shooter.cooldownTicks = shooter.reloadTicks;
        state.shots += 1;
      }
    },
    function score(): void {
      const level = players.entities[0].position.y;
      for (const { position } of placed) if (Math.abs(position.y - level) < REACH) state.score += 1;
    },
    function age(): void {
      for (const bullet of mortal) {
        if (--bullet.lifetime.ticksLeft > 0) continue;
        world.remove(bullet);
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
      total(movers, ({ position }) => position.x + position.y) +
      total(charged, ({ energy }) => energy.value) +
      state.shots +
      state.score,
  };
}
