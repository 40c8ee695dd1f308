// The determinism contract for lists, grids, text and axes, with no test runner, so that bare engines can run it too.
import { createBotController, createSimulation, defineSchema, formatSave, loadSave, run } from 'tickproof';
import bazaar from '../fixtures/format-2/bazaar.js';

const start = (seed, game = bazaar) => createSimulation(game, { seed });
const play = (simulation, ticks = 30) => {
  run(simulation, { bots: ['random', 'random'], ticks });
  return simulation;
};
const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());

/** Each gives a simulation that must equal `play(start(seed), 60)`. */
export const LAWS = {
  'a reset simulation equals a new one': (seed) => {
    const used = play(start('used'));
    used.reset(seed);
    return play(used, 60);
  },
  'looking changes nothing': (seed) => {
    const watched = start(seed);
    const bots = createBotController(watched, ['random']);
    watched.subscribe(() => {
      const { state, entities } = watched.inspect();
      state.queue.length = 0;
      state.wear.cells.fill(9);
      entities[0].Trader.bag.push(1);
      return [bots.read(), watched.snapshot(), watched.hash()];
    });
    return play(watched, 60);
  },
  'simulations share nothing, not even through one snapshot': (seed) => {
    const [one, other] = [play(start(seed)), start('other')];
    const snapshot = one.snapshot();
    for (const simulation of [one, other]) simulation.restore(snapshot);
    one.subscribe(() => other.step(['buy', 'sell']));
    return play(one);
  },
  'a snapshot holds everything, also in memory that was used before': (seed) => {
    const [source, target] = [play(start(seed)), play(start('used'), 80)];
    const snapshot = source.snapshot(target.snapshot());
    play(source);
    target.restore(snapshot);
    play(target).restore(snapshot);
    return play(target);
  },
  'a save holds everything': (seed) => play(loadSave(bazaar, formatSave(play(start(seed))))),
  'lists and grids name only entities that exist, and queries ascend': (seed) => {
    const check = ({ state, Trader, Good, exists, query }) => {
      const inGrid = [0, 1, 2, 3].flatMap((x) => [state.stalls.get(x, 0), state.stalls.get(x, 1)]).filter(Boolean);
      if (![...state.queue, ...Trader.bag[1], ...Trader.bag[2], ...inGrid].every(exists)) throw new Error('dangling');
      if (String(query(Good)) !== String([...state.queue].sort((a, b) => a - b))) throw new Error('out of order');
    };
    return play(start(seed, { ...bazaar, systems: bazaar.systems.flatMap((system) => [system, check]) }), 60);
  },
  'capacity, the order of declarations and unused additions do not change the hash': (seed) => {
    const { components, state, axes } = bazaar.schema;
    const spare = { flag: 'bool', word: 'text', kind: state.weather, list: state.queue, grid: state.wear };
    const schema = defineSchema({
      ...bazaar.schema,
      components: { Trader: { ...spare, ...reversed(components.Trader) }, Good: reversed(components.Good) },
      state: { ...spare, flag: false, word: '', ...reversed(state) },
      axes: { spare: { min: 3, max: 5 }, ...reversed(axes) },
    });
    const rearranged = start(seed, { ...bazaar, schema, capacity: 99 });
    run(rearranged, { inputs: run(start(seed), { bots: ['random', 'random'], ticks: 60 }).inputs });
    return rearranged;
  },
  'a restore undoes a tick that stored a wrong value': (seed) => {
    let isArmed = true;
    const spoil = ({ tick, state }) => isArmed && tick === 40 && state.orders.push('salt');
    const simulation = play(start(seed, { ...bazaar, systems: [spoil, ...bazaar.systems] }));
    const snapshot = simulation.snapshot();
    try {
      play(simulation);
    } catch ({ system }) {
      isArmed = system !== 'spoil';
      simulation.restore(snapshot);
    }
    return play(simulation);
  },
};

/** The names of the laws that a seed breaks. */
export function brokenLaws(seed) {
  const expected = play(start(seed), 60).hash();
  return Object.keys(LAWS).filter((name) => LAWS[name](seed).hash() !== expected);
}
