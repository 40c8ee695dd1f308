// A twin-stick shooter. One stick moves the ship, and the other, or the pointer, turns its gun, which fires by itself. Drones
// close in from the edges, wave by wave, and each that reaches the ship costs a life.
import {
  clamp,
  defineGame,
  defineSchema,
  type Entity,
  expire,
  Hitbox,
  Lifetime,
  move,
  overlappingPairs,
  Position,
  type ReadonlyWorld,
  reload,
  type Scene,
  type Shape,
  Shooter,
  tryToShoot,
  Velocity,
  type World,
} from 'tickproof';
import { atan2, hypot } from 'tickproof/math';

const ARENA = { width: 160, height: 84 };
const SHIP = { size: 6, speed: 0.9, lives: 3, reloadTicks: 7 };
const BULLET = { size: 2, speed: 2.5, ticks: 60 };
const WAVES = [
  { count: 6, size: 6, speed: 0.15, armour: 1 },
  { count: 14, size: 4, speed: 0.25, armour: 1 },
  { count: 8, size: 10, speed: 0.2, armour: 4 },
  { count: 30, size: 4, speed: 0.3, armour: 1 },
];
const TILT = { min: -100, max: 100 };

const schema = defineSchema({
  axes: {
    moveX: TILT,
    moveY: TILT,
    aimX: TILT,
    aimY: TILT,
    // Where the pointer is. Without one, both rest at 0.
    pointX: { min: 0, max: ARENA.width },
    pointY: { min: 0, max: ARENA.height },
  },
  components: {
    Position,
    Velocity,
    Hitbox,
    Lifetime,
    Shooter,
    Ship: { aimX: 'f64', aimY: 'f64' },
    Bullet: {},
    Drone: { speed: 'f64', armour: 'i32' },
  },
  state: { wave: 0, score: 0, lives: SHIP.lives },
  events: { downed: {}, struck: {} },
});
type Arena = World<typeof schema>;
type Seen = ReadonlyWorld<typeof schema>;

const square = (size: number) => ({ width: size, height: size });

/** The vector of this length that points as (x, y) does. */
function along(x: number, y: number, length: number): { x: number; y: number } {
  const scale = length / (hypot(x, y) || 1);
  return { x: x * scale, y: y * scale };
}

function stick({ input }: Seen, name: 'move' | 'aim'): { x: number; y: number } {
  return { x: input.axis(`${name}X`) / TILT.max, y: input.axis(`${name}Y`) / TILT.max };
}

/** The way that the second stick is tilted, or else the way to the pointer. */
function aimOf(world: Seen, ship: Entity): { x: number; y: number } {
  const { Position, input } = world;
  const tilt = stick(world, 'aim');
  const [x, y] = [input.axis('pointX'), input.axis('pointY')];
  if (tilt.x !== 0 || tilt.y !== 0 || (x === 0 && y === 0)) return tilt;
  return { x: x - Position.x[ship], y: y - Position.y[ship] };
}

function setup({ spawn }: Arena): void {
  spawn({
    Ship: { aimX: 1 },
    Position: { x: ARENA.width / 2, y: ARENA.height / 2 },
    Hitbox: square(SHIP.size),
    Shooter: { reloadTicks: SHIP.reloadTicks },
  });
}

function steer(world: Arena): void {
  const { Ship, Position, single } = world;
  const ship = single(Ship);
  const { x, y } = stick(world, 'move');
  const step = along(x, y, SHIP.speed * Math.min(1, hypot(x, y)));
  Position.x[ship] = clamp(Position.x[ship] + step.x, SHIP.size / 2, ARENA.width - SHIP.size / 2);
  Position.y[ship] = clamp(Position.y[ship] + step.y, SHIP.size / 2, ARENA.height - SHIP.size / 2);
}

function shoot(world: Arena): void {
  const { Ship, Position, single, add, spawn } = world;
  const ship = single(Ship);
  const { x, y } = aimOf(world, ship);
  if (x !== 0 || y !== 0) add(ship, { Ship: { aimX: x, aimY: y } });
  if (!tryToShoot(world, ship)) return;
  spawn({
    Bullet: {},
    Position: { x: Position.x[ship], y: Position.y[ship] },
    Velocity: along(Ship.aimX[ship], Ship.aimY[ship], BULLET.speed),
    Hitbox: square(BULLET.size),
    Lifetime: { ticksLeft: BULLET.ticks },
  });
}

function chase({ Ship, Drone, Position, single, query, add }: Arena): void {
  const [x, y] = [Position.x[single(Ship)], Position.y[single(Ship)]];
  for (const drone of query(Drone)) {
    add(drone, { Velocity: along(x - Position.x[drone], y - Position.y[drone], Drone.speed[drone]) });
  }
}

function collide(world: Arena): void {
  const { Ship, Bullet, Drone, query, exists, despawn, state } = world;
  for (const [bullet, drone] of overlappingPairs(world, query(Bullet), query(Drone))) {
    // An earlier pair may have used up either of them.
    if (!exists(bullet) || !exists(drone)) continue;
    despawn(bullet);
    if (--Drone.armour[drone] > 0) continue;
    despawn(drone);
    state.score += 1;
    world.emit('downed');
  }
  for (const [, drone] of overlappingPairs(world, query(Ship), query(Drone))) {
    despawn(drone);
    state.lives = Math.max(0, state.lives - 1);
    world.emit('struck');
  }
}

function sendWave({ Drone, query, spawn, random, state }: Arena): void {
  const wave = query(Drone).length === 0 && WAVES[state.wave++];
  if (!wave) return;
  for (let index = 0; index < wave.count; index++) {
    // Each starts further outside the arena than the last, so that they arrive one by one.
    const offset = along(random.float() - 0.5, random.float() - 0.5, 110 + 4 * index);
    spawn({
      Drone: { speed: wave.speed, armour: wave.armour },
      Position: { x: ARENA.width / 2 + offset.x, y: ARENA.height / 2 + offset.y },
      Hitbox: square(wave.size),
    });
  }
}

function view({ Position, Hitbox, Ship, Bullet, Drone, query, single, state }: Seen): Scene {
  const draw = (entities: readonly Entity[], kind: 'ellipse' | 'rectangle', color: string, glyph: string) =>
    entities.map((entity): Shape => {
      const size = Hitbox.width[entity];
      return {
        kind,
        id: entity,
        x: Position.x[entity] - size / 2,
        y: Position.y[entity] - size / 2,
        ...square(size),
        color,
        glyph,
      };
    });
  const ship = single(Ship);
  const aim = along(Ship.aimX[ship], Ship.aimY[ship], 3.5);
  const barrel = { x: Position.x[ship] + aim.x - 2, y: Position.y[ship] + aim.y - 0.8, width: 4, height: 1.6 };
  const shapes: Shape[] = [
    { kind: 'rectangle', id: 'gun', ...barrel, rotation: atan2(aim.y, aim.x), color: '#d7e9ff', glyph: '+' },
    ...draw(query(Bullet), 'ellipse', '#ffd166', '.'),
    ...draw(query(Drone), 'rectangle', '#ff6b6b', 'x'),
    ...draw(query(Ship), 'ellipse', '#70b8ff', '@'),
  ];
  const hud = [`Wave ${clamp(state.wave, 1, WAVES.length)}  Score ${state.score}  Lives ${state.lives}`];
  return { ...ARENA, background: '#101826', shapes, hud };
}

export default defineGame({
  name: 'twin-stick',
  title: 'Twin Stick',
  description: 'Outlast four waves of drones, moving with one hand and aiming with the other.',
  schema,
  ticksPerSecond: 60,
  setup,
  systems: [steer, reload, shoot, chase, move, collide, expire, sendWave],
  outcome: ({ state }) => {
    if (state.lives === 0) return 'lost';
    return state.wave > WAVES.length ? 'won' : undefined;
  },
  view,
  keys: [
    { action: 'moveX=-100', keys: ['a'], mode: 'hold', stop: ['space'], byPlace: true },
    { action: 'moveX=100', keys: ['d'], mode: 'hold', stop: ['space'], byPlace: true },
    { action: 'moveY=-100', keys: ['w'], mode: 'hold', stop: ['space'], byPlace: true },
    { action: 'moveY=100', keys: ['s'], mode: 'hold', stop: ['space'], byPlace: true },
    { action: 'aimX=-100', keys: ['left'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'aimX=100', keys: ['right'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'aimY=-100', keys: ['up'], mode: 'hold', withoutRelease: 'tap' },
    { action: 'aimY=100', keys: ['down'], mode: 'hold', withoutRelease: 'tap' },
  ],
  pointer: [
    { axis: 'pointX', from: 'x' },
    { axis: 'pointY', from: 'y' },
  ],
  gamepad: [
    { axis: 'moveX', from: 'leftX' },
    { axis: 'moveY', from: 'leftY' },
    { axis: 'aimX', from: 'rightX' },
    { axis: 'aimY', from: 'rightY' },
  ],
  sounds: {
    downed: { wave: 'noise', hertz: [3000, 200], seconds: 0.15 },
    struck: { wave: 'sawtooth', hertz: [220, 50], seconds: 0.4 },
  },
  bots: {
    // It stands still and aims at the nearest drone.
    turret: ({ Ship, Drone, Position, single, query }) => {
      const ship = single(Ship);
      const [nearest] = query(Drone)
        .map((drone) => ({ x: Position.x[drone] - Position.x[ship], y: Position.y[drone] - Position.y[ship] }))
        .sort((one, other) => hypot(one.x, one.y) - hypot(other.x, other.y));
      if (!nearest) return [];
      const { x, y } = along(nearest.x, nearest.y, TILT.max);
      return [`aimX=${Math.round(x)}`, `aimY=${Math.round(y)}`];
    },
  },
  properties: {
    always: {
      'the ship stays in the arena': ({ Ship, Position, single }) => {
        const [x, y] = [Position.x[single(Ship)], Position.y[single(Ship)]];
        return x > 0 && x < ARENA.width && y > 0 && y < ARENA.height;
      },
    },
    steps: {
      'the ship is no faster on a diagonal': ({ Position: before }, { Ship, Position, single }) => {
        const ship = single(Ship);
        return hypot(Position.x[ship] - before.x[ship], Position.y[ship] - before.y[ship]) < SHIP.speed + 1e-9;
      },
    },
    sometimes: { 'a wave is cleared without a hit': ({ state }) => state.wave === 2 && state.lives === SHIP.lives },
  },
});
