import {
  createSimulation,
  defineGame,
  defineSchema,
  Energy,
  Lifetime,
  move,
  Position,
  Shooter,
  Velocity,
  type World,
} from 'tickproof';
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

const schema = defineSchema({
  actions: ['left', 'right'],
  components: { Position, Velocity, Energy, Shooter, Lifetime, Player: {}, Ship: {}, Bullet: {} },
  state: { serial: 0, expired: 0, shots: 0, score: 0 },
  options: { size: { default: 30, min: 3, max: 1_000_000 } },
});
type Arena = World<typeof schema>;

function steer({ Player, Velocity, single, input }: Arena): void {
  Velocity.x[single(Player)] += input.held('left') ? -THRUST : THRUST;
}

function pull({ Bullet, Velocity, query }: Arena): void {
  const bullets = query(Bullet, Velocity);
  for (let i = 0; i < bullets.length; i++) Velocity.y[bullets[i]] += PULL;
}

function drag({ Bullet, Velocity, query }: Arena): void {
  const bullets = query(Bullet, Velocity);
  for (let i = 0; i < bullets.length; i++) Velocity.x[bullets[i]] *= DRAG;
}

function bounce({ Ship, Position, Velocity, query }: Arena): void {
  const ships = query(Ship, Position, Velocity);
  for (let i = 0; i < ships.length; i++) {
    const ship = ships[i];
    if (Position.x[ship] < 0 || Position.x[ship] > FIELD) Velocity.x[ship] *= -1;
    if (Position.y[ship] < 0 || Position.y[ship] > FIELD) Velocity.y[ship] *= -1;
  }
}

function regenerate({ Energy, query }: Arena): void {
  const ships = query(Energy);
  for (let i = 0; i < ships.length; i++) {
    const ship = ships[i];
    Energy.value[ship] = Energy.value[ship] < FULL_ENERGY ? Energy.value[ship] + REGENERATION : 0;
  }
}

function fire({ Shooter, query, state }: Arena): void {
  const ships = query(Shooter);
  for (let i = 0; i < ships.length; i++) {
    const ship = ships[i];
    if (--Shooter.cooldownTicks[ship] > 0) continue;
    Shooter.cooldownTicks[ship] = Shooter.reloadTicks[ship];
    state.shots += 1;
  }
}

function score({ Player, Bullet, Position, query, single, state }: Arena): void {
  const level = Position.y[single(Player)];
  const bullets = query(Bullet, Position);
  for (let i = 0; i < bullets.length; i++) if (Math.abs(Position.y[bullets[i]] - level) < REACH) state.score += 1;
}

function age({ Lifetime, query, despawn, state }: Arena): void {
  const bullets = query(Lifetime);
  for (let i = 0; i < bullets.length; i++) {
    if (--Lifetime.ticksLeft[bullets[i]] > 0) continue;
    despawn(bullets[i]);
    state.expired += 1;
  }
}

function respawn(world: Arena): void {
  for (; world.state.expired > 0; world.state.expired--) launch(world, LIFE_TICKS);
}

function launch({ spawn, state }: Arena, ticksLeft: number): void {
  const serial = state.serial++;
  spawn({
    Bullet: {},
    Position: { x: startX(serial), y: startY(serial) },
    Velocity: { x: speedX(serial), y: speedY(serial) },
    Lifetime: { ticksLeft },
  });
}

function setup(world: Arena): void {
  const { spawn, add, state, options } = world;
  for (; state.serial < shipsOf(options.size); state.serial++) {
    const { serial } = state;
    const ship = spawn({
      Ship: {},
      Position: { x: startX(serial), y: startY(serial) },
      Velocity: { x: speedX(serial), y: speedY(serial) },
      Energy: { value: serial % FULL_ENERGY },
      Shooter: { reloadTicks: RELOAD_TICKS, cooldownTicks: serial % RELOAD_TICKS },
    });
    if (serial === 0) add(ship, { Player: {} });
  }
  const bullets = bulletsOf(options.size);
  for (let bullet = 0; bullet < bullets; bullet++) launch(world, firstLife(bullet, bullets));
}

export const skirmish = defineGame({
  name: 'skirmish',
  schema,
  ticksPerSecond: 60,
  capacity: ({ size }) => Math.ceil(size * 1.01) + 8,
  setup,
  systems: [steer, pull, drag, move, bounce, regenerate, fire, score, age, respawn],
});

const LEFT = ['left'] as const;
const RIGHT = ['right'] as const;

export function createGame(size: number): Workload {
  const simulation = createSimulation(skirmish, { options: { size } });
  const { Position, Energy, query, state } = simulation.world;
  return {
    step: () => simulation.step(isLeftHeld(simulation.tick) ? LEFT : RIGHT),
    checksum: () =>
      total(query(Position), (entity) => Position.x[entity] + Position.y[entity]) +
      total(query(Energy), (ship) => Energy.value[ship]) +
      state.shots +
      state.score,
  };
}
