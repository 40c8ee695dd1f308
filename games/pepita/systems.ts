import { consume, type Entity, every, fallUnless, findAt, when } from 'tickproof';
import type { Food } from './board/read-map.js';
import { isOnBoard } from './board/terrain.js';
import {
  APPLE_ENERGY,
  BIRDSEED_GRAMS,
  DIRECTIONS,
  DROP_TICKS,
  ENERGY_PER_CELL,
  NEW_FOOD,
  SILVESTRE_LEAST_X,
  START_ENERGY,
} from './data.js';
import { foodsOf, isCaught, isExhausted, isOnNest, isPlaying } from './lookups.js';
import type { GameWorld, SeenWorld } from './schema.js';

export function setup(world: GameWorld): void {
  const { spawn, data } = world;
  const { start, nest, walls, foods } = data.board;
  spawn({
    Pepita: {},
    Position: start,
    Energy: { value: START_ENERGY },
    Gravity: { step: -1, periodTicks: DROP_TICKS },
    LastMove: {},
    LastMeal: {},
  });
  spawn({ Silvestre: {}, Position: {} });
  spawn({ Nest: {}, Position: nest });
  for (const wall of walls) spawn({ Wall: {}, Position: wall });
  if (data.phase.hasEffort) for (const food of foods) spawnFood(world, food);
  stalk(world);
}

function spawnFood({ spawn }: GameWorld, { x, y, isApple, energy }: Food): void {
  spawn({ [isApple ? 'Apple' : 'Birdseed']: {}, Position: { x, y }, Energy: { value: energy } });
}

function isBlocked(world: SeenWorld, x: number, y: number): boolean {
  return !isOnBoard(world.data.board, x, y) || findAt(world, world.query(world.Wall), x, y) !== 0;
}

function noteMove({ LastMove, tick }: GameWorld, pepita: Entity, x: number, y: number): void {
  const isSameTick = LastMove.tick[pepita] === tick;
  LastMove.x[pepita] = isSameTick ? LastMove.x[pepita] + x : x;
  LastMove.y[pepita] = isSameTick ? LastMove.y[pepita] + y : y;
  LastMove.tick[pepita] = tick;
  if (x !== 0) LastMove.facesLeft[pepita] = x < 0 ? 1 : 0;
}

function fly(world: GameWorld): void {
  const { Position, Pepita, single, input, state, emit } = world;
  for (let i = 0; i < DIRECTIONS.length; i++) {
    const { action, x, y } = DIRECTIONS[i];
    if (!input.pressed(action)) continue;
    const pepita = single(Pepita);
    if (isBlocked(world, Position.x[pepita] + x, Position.y[pepita] + y)) return;
    Position.x[pepita] += x;
    Position.y[pepita] += y;
    state.flights += 1;
    noteMove(world, pepita, x, y);
    emit('flew', { x, y });
    return;
  }
}

function tire({ Energy, Pepita, single, events }: GameWorld): void {
  if (events.flew.length > 0) Energy.value[single(Pepita)] -= ENERGY_PER_CELL;
}

function stalk({ Position, Pepita, Silvestre, single }: GameWorld): void {
  Position.x[single(Silvestre)] = Math.max(SILVESTRE_LEAST_X, Position.x[single(Pepita)]);
}

function eat(world: GameWorld): void {
  const { Position, Energy, Pepita, LastMeal, single, state, emit, tick } = world;
  const pepita = single(Pepita);
  const food = findAt(world, foodsOf(world), Position.x[pepita], Position.y[pepita]);
  if (!consume(world, pepita, food)) return;
  state.meals += 1;
  LastMeal.tick[pepita] = tick;
  LastMeal.x[pepita] = Position.x[pepita];
  LastMeal.y[pepita] = Position.y[pepita];
  LastMeal.energy[pepita] = Energy.value[food];
  emit('ate', { energy: Energy.value[food] });
}

function winOrGetCaught(world: GameWorld): void {
  if (isOnNest(world)) world.state.wonAtTick = world.tick;
  else if (isCaught(world)) world.state.lostAtTick = world.tick;
}

function checkEnergy(world: GameWorld): void {
  if (isExhausted(world)) world.state.lostAtTick = world.tick;
}

const fall = fallUnless<GameWorld>((world, entity, toY) => isBlocked(world, world.Position.x[entity], toY));

function drop(world: GameWorld): void {
  const { Position, Pepita, single, emit } = world;
  const pepita = single(Pepita);
  const fromY = Position.y[pepita];
  fall(world);
  if (Position.y[pepita] === fromY) return;
  noteMove(world, pepita, 0, Position.y[pepita] - fromY);
  emit('dropped');
}

function growFood(world: GameWorld): void {
  const { Position, query, random, data } = world;
  if (foodsOf(world).length >= NEW_FOOD.most) return;
  const { width, height } = data.board;
  const isTaken = new Uint8Array(width * height);
  for (const entity of query(Position)) isTaken[Position.x[entity] + Position.y[entity] * width] = 1;
  const emptyCells: number[] = [];
  for (let cell = 0; cell < isTaken.length; cell++) if (!isTaken[cell]) emptyCells.push(cell);
  if (emptyCells.length === 0) return;

  const cell = random.pick(emptyCells);
  const isApple = random.chance(NEW_FOOD.appleChance);
  const energy = isApple ? APPLE_ENERGY : random.int(BIRDSEED_GRAMS.least, BIRDSEED_GRAMS.most);
  spawnFood(world, { x: cell % width, y: Math.floor(cell / width), isApple, energy });
}

const withEffort = (world: SeenWorld): boolean => world.data.phase.hasEffort && isPlaying(world);
const withStakes = (world: SeenWorld): boolean => world.data.phase.hasStakes && isPlaying(world);
const withForaging = (world: SeenWorld): boolean => world.data.phase.hasForaging && isPlaying(world);
const hasDropped = ({ events }: SeenWorld): boolean => events.dropped.length > 0;
const wantsToEat = (world: SeenWorld): boolean => world.input.pressed('eat') && withEffort(world);

const contacts = [when(withForaging, eat), when(withStakes, winOrGetCaught)];

export const systems: readonly ((world: GameWorld) => void)[] = [
  when(isPlaying, fly),
  when(withEffort, tire),
  stalk,
  ...contacts,
  when(wantsToEat, eat),
  when(withEffort, checkEnergy),
  when(withEffort, drop),
  ...contacts.map((contact) => when(hasDropped, contact)),
  when(every(NEW_FOOD.periodTicks), when(withForaging, growFood)),
];
