// What the manual's words mean. These share no logic with the systems, so that one mistake cannot hide in both.
import { type Entity, findAt } from 'tickproof';
import type { Cell } from '../board/read-map.js';
import type { SeenWorld } from '../schema.js';
import { FLIGHTS } from './manual.js';

export type Claim = (world: SeenWorld) => boolean;
export type Step = (before: SeenWorld, after: SeenWorld) => boolean;

export const cellOf = ({ Position }: SeenWorld, entity: Entity): Cell => ({
  x: Position.x[entity],
  y: Position.y[entity],
});
export const isSame = (one: Cell, other: Cell): boolean => one.x === other.x && one.y === other.y;

export const herCell = (world: SeenWorld): Cell => cellOf(world, world.single(world.Pepita));
export const herEnergy = ({ Energy, Pepita, single }: SeenWorld): number => Energy.value[single(Pepita)];
export const isHome: Claim = (world) => isSame(herCell(world), cellOf(world, world.single(world.Nest)));
export const isWithCat: Claim = (world) => isSame(herCell(world), cellOf(world, world.single(world.Silvestre)));
export const endTickOf = ({ state }: SeenWorld): number => state.wonAtTick || state.lostAtTick;
export const foodsIn = ({ Apple, Birdseed, query }: SeenWorld): Entity[] => query(Apple).concat(query(Birdseed));

export function isOpen(world: SeenWorld, { x, y }: Cell): boolean {
  const { width, height } = world.data.board;
  return x >= 0 && x < width && y >= 0 && y < height && findAt(world, world.query(world.Wall), x, y) === 0;
}

/** Where this tick's press should take her, before any drop. */
export function cellAfterFlight(before: SeenWorld, after: SeenWorld): Cell {
  const from = herCell(before);
  const pressed = FLIGHTS.find(({ action }) => after.input.held(action) && !before.input.held(action));
  if (!pressed || endTickOf(before) > 0) return from;
  const to = { x: from.x + pressed.x, y: from.y + pressed.y };
  return isOpen(before, to) ? to : from;
}

/** The foods of one world that the other lacks. An id is never reused within a tick. */
export function foodsOnlyIn(world: SeenWorld, other: SeenWorld): Entity[] {
  return foodsIn(world).filter((food) => !other.exists(food));
}

export function whilePlaying(step: Step): Step {
  return (before, after) => endTickOf(before) > 0 || step(before, after);
}

export function staysPut(before: SeenWorld, after: SeenWorld, entity: Entity): boolean {
  return (
    after.exists(entity) &&
    before.Position.x[entity] === after.Position.x[entity] &&
    before.Position.y[entity] === after.Position.y[entity]
  );
}
