import { APPLE_ENERGY, GRAMS, MOST_FOODS, PHASE, TICKS } from './manual.js';
import {
  type Claim,
  cellAfterFlight,
  cellOf,
  endTickOf,
  foodsIn,
  foodsOnlyIn,
  herCell,
  isOpen,
  isSame,
  isWithCat,
  type Step,
  whilePlaying,
} from './readings.js';

const eatsByTheRules: Step = (before, after) => {
  const flown = cellAfterFlight(before, after);
  const isOnTouch = after.options.phase === PHASE.foraging;
  const isEndedByContact = after.options.phase === PHASE.stakes && isSame(flown, herCell(after)) && isWithCat(after);
  const isAsked = after.input.held('eat') && !before.input.held('eat') && !isEndedByContact;
  const mouths = isOnTouch ? [flown, herCell(after)] : isAsked ? [flown] : [];
  return foodsIn(before).every(
    (food) => after.exists(food) !== mouths.some((mouth) => isSame(mouth, cellOf(before, food))),
  );
};

const mealsAreRecorded: Step = (before, after) => {
  const { LastMeal, Pepita, single, events, state, tick } = after;
  const [eaten, her] = [foodsOnlyIn(before, after), single(Pepita)];
  if (state.meals !== before.state.meals + eaten.length || events.ate.length !== eaten.length) return false;
  if (eaten.length === 0) return LastMeal.tick[her] === before.LastMeal.tick[her];
  // Of two in one tick, she flew to the upper and dropped to the lower.
  eaten.sort((one, other) => before.Position.y[other] - before.Position.y[one]);
  const last = eaten[eaten.length - 1];
  return (
    eaten.every((food, index) => events.ate[index].energy === before.Energy.value[food]) &&
    LastMeal.tick[her] === tick &&
    LastMeal.energy[her] === before.Energy.value[last] &&
    isSame({ x: LastMeal.x[her], y: LastMeal.y[her] }, cellOf(before, last))
  );
};

const foodAppearsByTheRules: Step = (before, after) => {
  const fresh = foodsOnlyIn(after, before);
  const isTime = after.options.phase === PHASE.foraging && after.tick % TICKS.newFood === 0 && endTickOf(after) === 0;
  if (!isTime || foodsIn(after).length - fresh.length >= MOST_FOODS) return fresh.length === 0;
  const { width, height } = after.data.board;
  const others = after.query(after.Position).filter((entity) => !fresh.includes(entity));
  const taken = new Set(others.map((entity) => after.Position.x[entity] + after.Position.y[entity] * width));
  if (taken.size === width * height) return fresh.length === 0;
  if (fresh.length !== 1) return false;
  const cell = cellOf(after, fresh[0]);
  const isWhole = Number.isInteger(cell.x) && Number.isInteger(cell.y);
  return isWhole && isOpen(after, cell) && !taken.has(cell.x + cell.y * width);
};

export const foodStates: Record<string, Claim> = {
  'phase 1 has no food': (world) => world.options.phase >= PHASE.effort || foodsIn(world).length === 0,

  'an apple gives 40, and birdseed a whole 40 to 100': ({ Apple, Birdseed, Energy, query }) =>
    query(Apple).every((apple) => Energy.value[apple] === APPLE_ENERGY) &&
    query(Birdseed).every((birdseed) => {
      const grams = Energy.value[birdseed];
      return Number.isInteger(grams) && grams >= GRAMS.least && grams <= GRAMS.most;
    }),
};

export const foodSteps: Record<string, Step> = {
  'food goes only when she eats it: by key, or on touch in phase 4': whilePlaying(eatsByTheRules),
  'each meal is counted, reported and kept as her last': whilePlaying(mealsAreRecorded),
  'in phase 4 one food appears on an empty cell every 3 s, up to three': whilePlaying(foodAppearsByTheRules),
};
