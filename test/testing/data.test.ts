import fc from 'fast-check';
import { createSimulation, defineSchema, formatScript, gridOf, listOf, oneOf, run } from 'tickproof';
import { arbitraryInputs, checkGame } from 'tickproof/testing';
import { describe, expect, it } from 'vitest';
import bazaar from '../fixtures/format-2/bazaar.js';

const schema = defineSchema({
  actions: ['play'],
  axes: { aim: { min: -180, max: 180 }, card: { min: 1, max: 999 } },
  components: { Card: { kind: oneOf('strike', 'guard'), title: 'text' } },
  state: { n: 0, phase: oneOf('a', 'b', 'c'), pile: listOf('i32'), tiles: gridOf('u8') },
  events: { said: { what: 'text' } },
});
const gameOf = (system, parts = {}) => ({
  name: 'cards',
  schema,
  ticksPerSecond: 1,
  setup: ({ spawn, state }) => {
    spawn({ Card: {} });
    state.pile = Array.from({ length: 50 }, (_, index) => index);
    state.tiles.resize(20, 20);
  },
  systems: [system],
  ...parts,
});
const untouched = { always: { untouched: ({ state }) => state.n === 0 } };

it('a sound game with every type of field passes', () => {
  expect(checkGame(bazaar, { runs: 20, ticks: 100 })).toMatchObject({ failure: undefined, runs: 20 });
});

describe('an axis', () => {
  it.each([
    [(aim) => aim > 137, '1 play aim=138\n'],
    [(aim) => aim < -90 && aim > -100, '1 play aim=-91\n'],
  ])('is shrunk to the edge of the failure: %s', (isBad, script) => {
    const game = gameOf(({ state, input }) => (state.n = Number(input.held('play') && isBad(input.axis('aim')))));
    expect(formatScript(checkGame(game, untouched).failure.replay.inputs)).toBe(script);
  });

  it('that rests above 0 is shrunk toward its rest, over a long hold', () => {
    const game = gameOf(({ state, input }) => (state.n = input.axis('card') >= 500 ? state.n + 1 : 0));
    const { failure } = checkGame(game, { always: { brief: ({ state }) => state.n < 20 } });
    expect(formatScript(failure.replay.inputs)).toBe('20 card=500\n');
  });

  it('is drawn and shrunk for plain fast-check too', () => {
    const game = gameOf(({ state, input }) => (state.n ||= Number(input.axis('aim') >= 100)));
    const holds = (inputs) => {
      const simulation = createSimulation(game);
      run(simulation, { inputs });
      return simulation.world.state.n === 0;
    };
    const { counterexample } = fc.check(fc.property(arbitraryInputs(game, { ticks: 50 }), holds), { seed: 1 });
    expect(formatScript(counterexample[0])).toBe('1 aim=100\n');
  });
});

describe('moves', () => {
  const next = ({ state }) => 1 + ((state.n * 377 + 123) % 999);
  const moves = (world) => [['play', `card=${next(world)}`], []];
  const follow = (world) =>
    (world.state.n += Number(world.input.held('play') && world.input.axis('card') === next(world)));

  it('lead the search through a long line of exact inputs', () => {
    expect(
      checkGame(gameOf(follow, { moves }), { always: { short: ({ state }) => state.n < 12 }, runs: 50 }).failure.tick,
    ).toBe(12);
  });

  it('do not keep it from illegal input', () => {
    const game = gameOf(({ state, input }) => (state.n = Number(input.axis('aim') > 0)), { moves });
    expect(formatScript(checkGame(game, untouched).failure.replay.inputs)).toBe('1 aim=1\n');
  });

  it.each([
    [() => [['card=0']], 'no errors'],
    [() => [Math.random() < 2 ? [] : ['play']], 'determinism'],
    [({ state }) => [[`aim=${state.pile.pop() ?? 0}`]], 'determinism'],
  ])('are blamed for their own faults: %s', (faulty, property) => {
    expect(checkGame(gameOf(() => {}, { moves: faulty })).failure).toMatchObject({ property, system: 'moves' });
  });
});

it('the search follows progress that lies in a list', () => {
  const climb = ({ state, input }) => {
    if (!input.pressed('play')) return;
    if (input.axis('aim') > 0 === (state.pile.length % 3 === 0)) state.pile.pop();
    else state.phase = 'c';
  };
  const game = gameOf(climb, {
    outcome: ({ state }) => (state.phase === 'c' ? 'fell' : state.pile.length === 20 ? 'won' : undefined),
  });
  let [hasWon, runs] = [false, 0];
  const sometimes = { wins: ({ outcome }) => (hasWon ||= outcome === 'won') };
  const settings = { sometimes, onProgress: (progress) => ({ runs } = progress), until: () => hasWon || runs > 3000 };
  expect(checkGame(game, settings).outcomes.won).toBeGreaterThan(0);
});

it('a report has values as the author wrote them, and of a list or grid only what changed', () => {
  const change = ({ state, Card, emit }) => {
    state.n = 1;
    state.pile.splice(7, 1);
    state.tiles.set(3, 4, 9);
    Card.kind[1] = 'guard';
    Card.title[1] = 'two\nlines \u001b[2J';
    emit('said', { what: 'a b' });
  };
  expect(checkGame(gameOf(change), untouched).failure.changes).toEqual(
    expect.arrayContaining([
      'event said what="a b"',
      'state.pile[7]: 7 -> nothing',
      'state.tiles(3,4): 0 -> 9',
      'entity 1 Card.kind: strike -> guard',
      'entity 1 Card.title: "" -> "two\\nlines \\u001b[2J"',
    ]),
  );
});

describe('the audit', () => {
  it('names the item of a list that hidden state reaches', () => {
    let count = 0;
    const leak = ({ state }) => (state.pile[3] = count++);
    expect(checkGame(gameOf(leak)).failure).toMatchObject({
      property: 'determinism',
      system: 'leak',
      message: expect.stringContaining('state.pile[3]'),
    });
  });

  it('catches a view that writes to a grid', () => {
    const view = ({ state }) => {
      state.tiles.set(1, 2, 3);
      return { width: 1, height: 1, background: '#000', shapes: [], hud: [] };
    };
    expect(checkGame(gameOf(() => {}, { view })).failure).toMatchObject({
      system: 'view',
      message: expect.stringContaining('state.tiles(1,2)'),
    });
  });

  it('catches a list that a system keeps from tick to tick', () => {
    const kept = new WeakMap();
    const hoard = ({ state }) => {
      if (!kept.has(state)) kept.set(state, state.pile);
      kept.get(state).pop();
    };
    expect(checkGame(gameOf(hoard)).failure).toMatchObject({ property: 'determinism', system: 'hoard' });
  });
});
