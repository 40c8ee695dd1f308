import fc from 'fast-check';
import {
  createSimulation,
  defineSchema,
  formatReplay,
  formatSave,
  formatScript,
  gridOf,
  InputError,
  listOf,
  loadSave,
  oneOf,
  parseReplay,
  parseScript,
  run,
  verifyReplay,
} from 'tickproof';
import { describe, expect, test } from 'vitest';
import bazaar from '../fixtures/format-2/bazaar.js';
import { brokenLaws } from '../support/data-laws.js';
import { holds, seedArbitrary } from '../support/swarm.js';

const schema = defineSchema({
  actions: ['play'],
  axes: { aim: { min: -180, max: 180 }, gear: { min: 2, max: 5 } },
  components: {
    Card: { kind: oneOf('strike', 'guard'), isUp: 'bool', title: 'text' },
    Bag: { items: listOf('u8'), map: gridOf('text') },
  },
  state: {
    n: 0,
    isDark: true,
    motto: 'hi',
    phase: oneOf('draw', 'play'),
    deck: listOf('entity'),
    hand: listOf('entity'),
    tiles: gridOf('u8'),
  },
  events: { played: { kind: oneOf('strike', 'guard'), isUp: 'bool', note: 'text' } },
});
const gameOf = (...systems) => ({
  name: 'cards',
  schema,
  ticksPerSecond: 1,
  players: 2,
  setup: ({ spawn, state }) => {
    spawn({ Card: {}, Bag: {} });
    state.tiles.resize(3, 2);
  },
  systems,
});
const after = (...systems) => {
  const simulation = createSimulation(gameOf(...systems));
  simulation.step();
  return simulation;
};

test('the determinism contract holds for every type of field and for axes', () => {
  holds(
    fc.property(seedArbitrary, (seed) => void expect(brokenLaws(seed)).toEqual([])),
    10,
  );
});

describe('values', () => {
  test('start as the schema says, and read as what they are', () => {
    const empty = { width: 0, height: 0, cells: [] };
    expect(after().inspect()).toEqual({
      tick: 1,
      state: {
        n: 0,
        isDark: true,
        motto: 'hi',
        phase: 'draw',
        deck: [],
        hand: [],
        tiles: { width: 3, height: 2, cells: [0, 0, 0, 0, 0, 0] },
      },
      entities: [{ id: 1, Card: { kind: 'strike', isUp: false, title: '' }, Bag: { items: [], map: empty } }],
    });
    expect(after(({ emit }) => emit('played', { isUp: true })).world.events.played).toEqual([
      { kind: 'strike', isUp: true, note: '' },
    ]);
  });

  test.each([
    [({ Card }) => (Card.kind[1] = 'strke'), 'Card.kind of entity 1 must be one of strike, guard, not "strke"'],
    [({ Card }) => (Card.isUp[1] = 1), 'Card.isUp of entity 1 must be true or false, not 1'],
    [({ Card }) => (Card.title[1] = undefined), 'Card.title of entity 1 must be a text'],
    [({ Card }) => (Card.title[1] = 'x'.repeat(1_000_001)), 'at most 1000000 characters, not a text of 1000001'],
    [({ Bag }) => Bag.items[1].push(1, '2'), 'Bag.items[1] of entity 1 must be a number, not "2"'],
    [({ Bag }) => (Bag.items[1][2] = 1), 'Bag.items[0] of entity 1 must be a number, not undefined'],
    [({ Bag }) => (Bag.items[1] = new Uint8Array(1)), 'Bag.items of entity 1 must be a list'],
    [({ Bag }) => (Bag.items[1].length = 2 ** 31), 'has 2147483648 items; the limit is 1048576'],
    [({ Bag, state }) => (Bag.map[1] = state.tiles), 'a cell of Bag.map must be a text'],
    [({ state }) => (state.phase = 'end'), 'state.phase must be one of draw, play, not "end"'],
    [({ state }) => (state.deck = null), 'state.deck must be a list, not null'],
    [({ state }) => (state.tiles = []), 'state.tiles must be a grid'],
    [({ state }) => state.tiles.set(0, 0, true), 'a cell of state.tiles must be a number, not true'],
    [({ state }) => state.tiles.get(3, 0), '(3, 0) is no cell of state.tiles, which is 3×2'],
    [({ state }) => state.tiles.set(0.5, 0, 1), '(0.5, 0) is no cell'],
    [({ state }) => state.tiles.resize(5000, 5000), 'state.tiles cannot be 5000×5000'],
    [({ spawn }) => spawn({ Card: { kind: 0 } }), 'Card.kind of entity 2 must be one of'],
    [({ spawn }) => spawn({ Card: { knid: 'guard' } }), 'use one of kind, isUp, title'],
    [({ emit }) => emit('played', { kind: 'x' }), 'played.kind must be one of strike, guard'],
  ])('a wrong one is an error of the system that stored it: %s', (system, message) => {
    expect(() =>
      after(
        () => {},
        system,
        () => {},
      ),
    ).toThrow(expect.objectContaining({ system: 'systems[1]', message: expect.stringContaining(message) }));
  });

  test('numbers in lists and grids wrap as in a column', () => {
    const { Bag, state } = after((world) => [world.Bag.items[1].push(257, -1, 1.5), world.state.tiles.fill(258)]).world;
    expect([Bag.items[1], state.tiles.get(2, 1)]).toEqual([[1, 255, 1], 2]);
  });

  test('a list that is stored in two places, or comes from outside, is a copy by the next system', () => {
    const outside = [1];
    const { state } = after(
      ({ state }) => (state.hand = state.deck = outside),
      ({ state }) => state.deck.push(1),
    ).world;
    expect([outside, state.hand, state.deck]).toEqual([[1], [1], [1, 1]]);
  });

  test('those of a despawned entity last until the tick ends, and its heir starts afresh', () => {
    const seen = [];
    const simulation = after(
      ({ tick, Card, Bag, despawn, spawn }) => {
        if (tick === 2) return spawn({ Card: {}, Bag: {} });
        Card.kind[1] = 'guard';
        Bag.items[1].push(7);
        return despawn(1);
      },
      ({ Card, Bag }) => seen.push([Card.kind[1], [...Bag.items[1]]]),
    );
    simulation.step();
    expect(seen).toEqual([
      ['guard', [7]],
      ['strike', []],
    ]);
  });

  test('every change of one changes the hash', () => {
    const changes = [
      () => {},
      ({ Card }) => (Card.kind[1] = 'guard'),
      ({ Card }) => (Card.isUp[1] = true),
      ...['guard', 'ab', 'ba', '\0', '\0\0'].map(
        (text) =>
          ({ Card }) =>
            (Card.title[1] = text),
      ),
      ...[[0], [0, 0], [1, 2], [2, 1], [0, 3]].map(
        (items) =>
          ({ Bag }) =>
            (Bag.items[1] = items),
      ),
      ...[
        [2, 3],
        [6, 1],
        [0, 2],
        [2, 0],
        [0, 0],
      ].map(
        (size) =>
          ({ state }) =>
            state.tiles.resize(...size),
      ),
      ({ state }) => state.tiles.set(1, 0, 1),
      ({ state }) => state.tiles.set(0, 1, 1),
      ({ state }) => state.deck.push(1),
      ({ state }) => state.hand.push(1),
      ({ state }) => (state.isDark = false),
      ({ state }) => (state.motto = ''),
    ];
    expect(new Set(changes.map((change) => after(change).hash())).size).toBe(changes.length);
  });

  test('a oneOf is hashed and saved by name', () => {
    const game = gameOf(({ state }) => (state.phase = 'play'));
    const grown = {
      ...game,
      schema: defineSchema({ ...schema, state: { ...schema.state, phase: oneOf('draw', 'think', 'play') } }),
    };
    const simulation = after(...game.systems);
    const loaded = loadSave(grown, formatSave(simulation));
    expect([loaded.world.state.phase, loaded.hash()]).toEqual(['play', simulation.hash()]);
  });

  test.each([
    [{ state: { a: [] } }, 'state.a must be a number, a boolean, a text, oneOf'],
    [{ state: { a: oneOf() } }, 'state.a needs one or more names'],
    [{ state: { a: oneOf(['x']) } }, 'state.a needs one or more names'],
    [{ components: { A: { b: oneOf('x', 'x') } } }, 'A.b has the same name twice'],
    [{ components: { A: { b: listOf('int') } } }, 'A.b has the unknown type "int"'],
    [{ components: { A: { b: gridOf(listOf('u8')) } } }, 'A.b has listOf where only a single value can be'],
    [{ events: { a: { b: listOf('u8') } } }, 'a.b has listOf where only a single value can be'],
    [{ axes: { a: { min: 0, max: 0.5 } } }, 'axis a needs whole numbers'],
    [{ axes: { a: { min: 1, max: 0 } } }, 'axis a needs whole numbers'],
    [{ axes: { a: { min: 0, max: 1 }, A: { min: 0, max: 1 } } }, 'axis A is declared twice'],
  ])('the schema %j is refused', (parts, message) => {
    expect(() => defineSchema(parts)).toThrow(message);
  });
});

test('shuffle copies, and gives each order equally often', () => {
  const counts = {};
  after(({ random }) => {
    const list = Object.freeze(['a', 'b', 'c']);
    for (let i = 0; i < 6000; i++) {
      const order = random.shuffle(list).join('');
      counts[order] = (counts[order] ?? 0) + 1;
    }
  });
  expect(Object.values(counts).map((count) => Math.abs(count - 1000) < 120)).toEqual(Array(6).fill(true));
});

test('read-only worlds have the outcome, through a restore and a save too', () => {
  const game = { ...gameOf(), outcome: ({ tick }) => (tick === 1 ? 'won' : undefined) };
  const simulation = createSimulation(game);
  const start = simulation.snapshot();
  simulation.step();
  expect([simulation.world.outcome, loadSave(game, formatSave(simulation)).world.outcome]).toEqual(['won', 'won']);
  simulation.restore(start);
  expect(simulation.world.outcome).toBeUndefined();
});

describe('saves', () => {
  const edited = (edit) => {
    const save = JSON.parse(formatSave(after()));
    edit(save, save.entities[0]);
    return () => loadSave(gameOf(), JSON.stringify(save));
  };

  test('keep any text, even one that looks like a special number', () => {
    holds(
      fc.property(fc.oneof(fc.constantFrom('NaN', '-0', 'Infinity'), fc.string({ unit: 'binary' })), (text) => {
        const simulation = after(({ state }) => (state.motto = text));
        const replay = run(simulation, { ticks: 0 });
        expect(loadSave(gameOf(), formatSave(simulation)).world.state.motto).toBe(text);
        expect(parseReplay(formatReplay(replay))).toEqual(replay);
      }),
    );
  });

  test.each([
    [(_, { Card }) => (Card.kind = 'heal'), 'entity 1: Card.kind must be one of strike, guard, not "heal"'],
    [(_, { Card }) => (Card.isUp = 1), 'entity 1: Card.isUp must be true or false, not 1'],
    [(_, { Bag }) => (Bag.items = [1, 256]), 'entity 1: Bag.items[1] must be a u8'],
    [(_, { Bag }) => (Bag.items = [[1]]), 'item 0 of "items" of entity 1'],
    [(_, { Bag }) => (Bag.items = Array(1_048_577).fill(0)), 'has 1048577 items; the limit is 1048576'],
    [({ state }) => (state.deck = [1, 9]), 'state.deck[1] must be 0 or the id of an entity in the save, not 9'],
    [({ state }) => (state.n = 'three'), 'state.n must be a number, not "three"'],
    [({ state }) => (state.motto = null), '"motto" of state must be a number, a boolean'],
    [({ state }) => (state.tiles = [0]), 'state.tiles must be a grid'],
    [({ state }) => (state.tiles.cells[4] = -1), 'state.tiles(1,1) must be a u8'],
    [({ state }) => state.tiles.cells.pop(), '"tiles" of state is 3×2, and has 5 cells'],
    [({ state }) => (state.tiles.width = 1e9), '"tiles" of state must have a width and a height'],
    [(save) => (save.held = [['gear=9']]), 'held: axis gear takes a whole number from 2 to 5'],
    [(save) => (save.format = 1), 'must be a number, not "strike"'],
  ])('with a wrong value are refused at its place: %s', (edit, message) => {
    expect(edited(edit)).toThrow(
      expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
    );
  });

  test('and replays have format 2 only where they need it', () => {
    const formatOf = (text) => JSON.parse(text).format;
    const plain = createSimulation({
      ...gameOf(),
      setup() {},
      schema: defineSchema({ axes: schema.axes, state: { n: 0 } }),
    });
    expect([formatSave(plain), formatReplay(run(plain, { inputs: '2 aim=0' }))].map(formatOf)).toEqual([1, 1]);
    expect(
      [formatReplay(run(plain, { inputs: '2 aim=1' })), formatSave(plain), formatSave(after())].map(formatOf),
    ).toEqual([2, 2, 2]);
  });
});

describe('axes', () => {
  const axesOf = ({ world: { input } }) =>
    [0, 1].flatMap((player) => [input.axis('aim', player), input.axis('gear', player)]);

  test('rest at the value nearest 0 unless they are given, in each tick anew', () => {
    const simulation = after();
    expect(axesOf(simulation)).toEqual([0, 2, 0, 2]);
    simulation.step(['play', 'gear=5'], ['aim=-45']);
    expect(axesOf(simulation)).toEqual([0, 5, -45, 2]);
    expect(axesOf(loadSave(gameOf(), formatSave(simulation)))).toEqual([0, 5, -45, 2]);
    simulation.step();
    expect(axesOf(simulation)).toEqual([0, 2, 0, 2]);
  });

  test.each([
    [['aim=181'], 'axis aim takes a whole number from -180 to 180, not "181"'],
    [['aim=1.5'], 'not "1.5"'],
    [['aim='], 'not ""'],
    [['aim=0x10'], 'not "0x10"'],
    [['aim'], 'axis aim needs a value'],
    [['play=1'], 'action play takes no value'],
    [['am=1'], 'unknown axis "am"; use one of aim, gear'],
    [['aim=1', 'aim=2'], 'aim=1 and aim=2 give one axis two values'],
  ])('%j is bad input, and no tick is played', (move, message) => {
    const simulation = after();
    expect(() => simulation.step(move)).toThrow(
      expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
    );
    expect(() => parseScript(`\n1 ${move.join(' ')}`, simulation)).toThrow(/^script line 2: /);
    expect(simulation.tick).toBe(1);
  });

  test('travel in scripts and replays, and count in the hash', () => {
    const simulation = createSimulation(gameOf());
    const replay = run(simulation, { inputs: '30 PLAY Aim = +090 2:aim=-45\n1 gear=2 aim=7' });
    expect(formatScript(replay.inputs)).toBe('30 play aim=90 2:aim=-45\n1 aim=7\n');
    expect(verifyReplay(gameOf(), parseReplay(formatReplay(replay))).divergence).toBeUndefined();
    expect(
      verifyReplay(gameOf(), parseReplay(formatReplay(replay).replace('aim=7', 'aim=8'))).divergence,
    ).toBeDefined();
    expect(() => run(simulation, { inputs: '1 3:aim=1' })).toThrow(InputError);
  });

  test('that a bot and a script both give are set by the script', () => {
    const { inputs } = run(after(), { bots: [() => ['aim=1', 'gear=3']], inputs: '1 aim=2' });
    expect(formatScript(inputs)).toBe('1 aim=2 gear=3\n');
  });

  test('are moved by the random bot over their whole range', () => {
    const { inputs } = run(createSimulation(bazaar), { bots: ['random'], ticks: 1000 });
    expect(new Set(formatScript(inputs).match(/bid=\S+/g)).size).toBe(7);
  });
});

test('the random bot plays every legal move and no other', () => {
  const moves = ({ tick }) => (tick % 2 ? [] : [['play', 'gear=3'], ['aim=5']]);
  const { inputs } = run(createSimulation({ ...gameOf(), moves }), { bots: ['random'], ticks: 40 });
  expect(new Set(formatScript(inputs).trim().split('\n'))).toEqual(new Set(['1', '1 play gear=3', '1 aim=5']));
  expect(() => run(createSimulation({ ...gameOf(), moves: () => ['play'] }), { bots: ['random'] })).toThrow(
    'moves must return a list of inputs',
  );
});
