import { FLIGHT_COST, PHASE, START_ENERGY, TICKS } from './manual.js';
import {
  type Claim,
  cellAfterFlight,
  cellOf,
  foodsOnlyIn,
  herCell,
  herEnergy,
  isOpen,
  isSame,
  type Step,
  whilePlaying,
} from './readings.js';

const movesByTheRules: Step = (before, after) => {
  const { phase } = after.options;
  const flown = cellAfterFlight(before, after);
  const below = { x: flown.x, y: flown.y - 1 };
  const isDropDue = phase >= PHASE.effort && after.tick % TICKS.drop === 0 && isOpen(before, below);
  if (!isDropDue) return isSame(herCell(after), flown);
  // A flight that ends the game comes before the drop, and so prevents it.
  const isFlownHome = phase >= PHASE.stakes && isSame(flown, cellOf(after, after.single(after.Nest)));
  const endedFirst = isFlownHome || herEnergy(after) <= 0;
  return isSame(herCell(after), endedFirst ? flown : below);
};

const energyAddsUp: Step = (before, after) => {
  const hasPaid = after.options.phase >= PHASE.effort && !isSame(herCell(before), cellAfterFlight(before, after));
  const gained = foodsOnlyIn(before, after).reduce((sum, food) => sum + before.Energy.value[food], 0);
  return herEnergy(after) === herEnergy(before) - (hasPaid ? FLIGHT_COST : 0) + gained;
};

/** `LastMove` adds up a flight and a drop of one tick, and she faces the way that she last flew sideways. */
const movesAreRecorded: Step = (before, after) => {
  const { LastMove, Pepita, single, events, state, tick } = after;
  const [from, flown, to, her] = [herCell(before), cellAfterFlight(before, after), herCell(after), single(Pepita)];
  const [flights, drops] = [Number(!isSame(from, flown)), Number(!isSame(flown, to))];
  const hasMoved = flights + drops > 0;
  return (
    state.flights === before.state.flights + flights &&
    events.flew.length === flights &&
    events.flew.every(({ x, y }) => x === flown.x - from.x && y === flown.y - from.y) &&
    events.dropped.length === drops &&
    LastMove.tick[her] === (hasMoved ? tick : before.LastMove.tick[her]) &&
    LastMove.x[her] === (hasMoved ? to.x - from.x : before.LastMove.x[her]) &&
    LastMove.y[her] === (hasMoved ? to.y - from.y : before.LastMove.y[her]) &&
    LastMove.facesLeft[her] === (to.x === from.x ? before.LastMove.facesLeft[her] : Number(to.x < from.x))
  );
};

export const flightStates: Record<string, Claim> = {
  'she starts with 100 energy': (world) => world.tick > 0 || herEnergy(world) === START_ENERGY,

  'she starts with no flights and no meals': ({ tick, state }) => tick > 0 || state.flights + state.meals === 0,
};

export const flightSteps: Record<string, Step> = {
  'a press flies one cell, and gravity drops her one every 48 ticks': whilePlaying(movesByTheRules),
  'energy changes only by 9 a flight and by what she eats': whilePlaying(energyAddsUp),
  'each flight and drop is counted, reported and kept as her last move': whilePlaying(movesAreRecorded),
};
