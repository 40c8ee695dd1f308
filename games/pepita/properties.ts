// The rules again, as claims. They share no logic with the systems, so that one mistake cannot hide in both.
import { type Entity, findAt, type Properties } from 'tickproof';
import type { Cell } from './board/read-map.js';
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
import type { SeenWorld, schema } from './schema.js';

const cellOf = ({ Position }: SeenWorld, entity: Entity): Cell => ({ x: Position.x[entity], y: Position.y[entity] });
const herCell = (world: SeenWorld): Cell => cellOf(world, world.single(world.Pepita));
const herEnergy = ({ Energy, Pepita, single }: SeenWorld): number => Energy.value[single(Pepita)];
const isSame = (one: Cell, other: Cell): boolean => one.x === other.x && one.y === other.y;
const isHome = (world: SeenWorld): boolean => isSame(herCell(world), cellOf(world, world.single(world.Nest)));
const isWithCat = (world: SeenWorld): boolean => isSame(herCell(world), cellOf(world, world.single(world.Silvestre)));
const endTickOf = ({ state }: SeenWorld): number => state.wonAtTick || state.lostAtTick;
const foodsIn = ({ Apple, Birdseed, query }: SeenWorld): Entity[] => query(Apple).concat(query(Birdseed));

function isOpen(world: SeenWorld, { x, y }: Cell): boolean {
  const { width, height } = world.data.board;
  return x >= 0 && x < width && y >= 0 && y < height && findAt(world, world.query(world.Wall), x, y) === 0;
}

/** Where this tick's press should take her, before any drop. */
function cellAfterFlight(before: SeenWorld, after: SeenWorld): Cell {
  const from = herCell(before);
  const pressed = DIRECTIONS.find(({ action }) => after.input.held(action) && !before.input.held(action));
  if (!pressed) return from;
  const to = { x: from.x + pressed.x, y: from.y + pressed.y };
  return isOpen(before, to) ? to : from;
}

/** The foods of one world that the other lacks. An id is never reused within a tick. */
function foodsOnlyIn(world: SeenWorld, other: SeenWorld): Entity[] {
  return foodsIn(world).filter((food) => !other.exists(food));
}

type Step = (before: SeenWorld, after: SeenWorld) => boolean;

function whilePlaying(step: Step): Step {
  return (before, after) => endTickOf(before) > 0 || step(before, after);
}

const movesByTheRules: Step = (before, after) => {
  const flown = cellAfterFlight(before, after);
  const below = { x: flown.x, y: flown.y - 1 };
  const isDropDue = after.options.phase >= 2 && after.tick % DROP_TICKS === 0 && isOpen(before, below);
  if (!isDropDue) return isSame(herCell(after), flown);
  // A flight that ends the game comes before the drop, and so prevents it.
  const isFlownHome = after.options.phase >= 3 && isSame(flown, cellOf(after, after.single(after.Nest)));
  const endedFirst = isFlownHome || herEnergy(after) <= 0;
  return isSame(herCell(after), endedFirst ? flown : below);
};

const energyAddsUp: Step = (before, after) => {
  const hasPaid = after.options.phase >= 2 && !isSame(herCell(before), cellAfterFlight(before, after));
  const gained = foodsOnlyIn(before, after).reduce((sum, food) => sum + before.Energy.value[food], 0);
  return herEnergy(after) === herEnergy(before) - (hasPaid ? ENERGY_PER_CELL : 0) + gained;
};

const eatsByTheRules: Step = (before, after) => {
  const flown = cellAfterFlight(before, after);
  const isOnTouch = after.options.phase === 4;
  const isEndedByContact = after.options.phase === 3 && isSame(flown, herCell(after)) && isWithCat(after);
  const isAsked = after.input.held('eat') && !before.input.held('eat') && !isEndedByContact;
  const mouths = isOnTouch ? [flown, herCell(after)] : isAsked ? [flown] : [];
  return foodsIn(before).every(
    (food) => after.exists(food) !== mouths.some((mouth) => isSame(mouth, cellOf(before, food))),
  );
};

const foodAppearsByTheRules: Step = (before, after) => {
  const fresh = foodsOnlyIn(after, before);
  const isTime = after.options.phase === 4 && after.tick % NEW_FOOD.periodTicks === 0 && endTickOf(after) === 0;
  if (!isTime || foodsIn(after).length - fresh.length >= NEW_FOOD.most) return fresh.length === 0;
  const { width, height } = after.data.board;
  const others = after.query(after.Position).filter((entity) => !fresh.includes(entity));
  const taken = new Set(others.map((entity) => after.Position.x[entity] + after.Position.y[entity] * width));
  if (taken.size === width * height) return fresh.length === 0;
  if (fresh.length !== 1) return false;
  const cell = cellOf(after, fresh[0]);
  return isOpen(after, cell) && !taken.has(cell.x + cell.y * width);
};

function staysPut(before: SeenWorld, after: SeenWorld, entity: Entity): boolean {
  return (
    after.exists(entity) &&
    before.Position.x[entity] === after.Position.x[entity] &&
    before.Position.y[entity] === after.Position.y[entity]
  );
}

const standsStill: Step = (before, after) => {
  if (endTickOf(before) === 0) return endTickOf(after) === 0 || endTickOf(after) === after.tick;
  const entities = before.query(before.Position);
  return (
    endTickOf(after) === endTickOf(before) &&
    herEnergy(after) === herEnergy(before) &&
    after.query(after.Position).length === entities.length &&
    entities.every((entity) => staysPut(before, after, entity))
  );
};

export const properties: Properties<typeof schema> = {
  always: {
    'Pepita is on the board and outside walls': (world) => isOpen(world, herCell(world)),
    'Silvestre is on the ground below her, and never left of x = 3': (world) =>
      isSame(cellOf(world, world.single(world.Silvestre)), { x: Math.max(SILVESTRE_LEAST_X, herCell(world).x), y: 0 }),
    'she starts with 100 energy': (world) => world.tick > 0 || herEnergy(world) === START_ENERGY,
    'phase 1 has no food': (world) => world.options.phase > 1 || foodsIn(world).length === 0,
    'an apple gives 40, and birdseed a whole 40 to 100': ({ Apple, Birdseed, Energy, query }) =>
      query(Apple).every((apple) => Energy.value[apple] === APPLE_ENERGY) &&
      query(Birdseed).every((birdseed) => {
        const grams = Energy.value[birdseed];
        return Number.isInteger(grams) && grams >= BIRDSEED_GRAMS.least && grams <= BIRDSEED_GRAMS.most;
      }),
    'from phase 3 she has won exactly when she is on the nest': (world) =>
      world.state.wonAtTick > 0 === (world.options.phase >= 3 && isHome(world)),
    'she has lost exactly when she is out of energy or, from phase 3, caught': (world) => {
      const hasStakes = world.options.phase >= 3;
      const isBeaten = herEnergy(world) <= 0 || (hasStakes && isWithCat(world));
      return world.state.lostAtTick > 0 === (isBeaten && !(hasStakes && isHome(world)));
    },
    'the outcome is never late': (world) =>
      endTickOf(world) === 0 || world.tick <= endTickOf(world) + world.data.phase.farewellTicks,
  },
  steps: {
    'a press flies one cell, and gravity drops her one every 48 ticks': whilePlaying(movesByTheRules),
    'energy changes only by 9 a flight and by what she eats': whilePlaying(energyAddsUp),
    'food goes only when she eats it: by key, or on touch in phase 4': whilePlaying(eatsByTheRules),
    'in phase 4 one food appears on an empty cell every 3 s, up to three': whilePlaying(foodAppearsByTheRules),
    'the nest and the walls stay put': (before, after) =>
      staysPut(before, after, before.single(before.Nest)) &&
      before.query(before.Wall).every((wall) => staysPut(before, after, wall)),
    'everything stands still once she has won or lost': standsStill,
  },
  sometimes: {
    'she wins': ({ state }) => state.wonAtTick > 0,
    'Silvestre catches her': (world) => world.state.lostAtTick > 0 && isWithCat(world),
    'she runs out of energy': (world) => world.state.lostAtTick > 0 && herEnergy(world) <= 0,
    'she wins on her last flight': (world) => world.state.wonAtTick > 0 && herEnergy(world) <= 0,
    'she eats': ({ state }) => state.meals > 0,
    'she flies and drops on one tick': ({ events }) => events.flew.length > 0 && events.dropped.length > 0,
    'three foods have appeared': (world) =>
      world.data.board.foods.length === 0 && foodsIn(world).length === NEW_FOOD.most,
  },
};
