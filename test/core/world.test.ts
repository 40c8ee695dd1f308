import { createSimulation, defineGame, defineSchema, every, InputError, Position, run, when } from 'tickproof';
import { describe, expect, test } from 'vitest';

const schema = defineSchema({
  actions: ['a', 'b'],
  components: { Position, Tag: {}, Link: { to: 'entity' }, Odd: { component: 'u8', data: 'f32' } },
  state: { n: 0 },
  events: { hit: { who: 'entity', force: 'f64' } },
  options: {
    size: { default: 2, min: 1, max: 9 },
    mode: { default: 'calm', values: ['calm', 'wild'] },
    loud: { default: false },
    title: { default: '' },
  },
});
const gameOf = (parts) => defineGame({ name: 'test', schema, ticksPerSecond: 10, setup() {}, systems: [], ...parts });
const simulate = (parts, settings = {}) => createSimulation(gameOf(parts), settings);
const inSetup = (setup) => () => simulate({ setup });

describe('entities', () => {
  test('values follow their field types, whatever the fields are called', () => {
    const simulation = simulate({ setup: ({ spawn }) => spawn({ Odd: { component: 257, data: 0.1 } }) });
    expect(simulation.inspect().entities).toEqual([{ id: 1, Odd: { component: 1, data: Math.fround(0.1) } }]);
  });

  test('a despawned entity can be read until its tick ends, and then leaves nothing behind', () => {
    const seen = [];
    const simulation = simulate({
      setup: ({ spawn }) => spawn({ Position: { x: 5 } }),
      systems: [({ despawn }) => despawn(1), ({ Position }) => seen.push(Position.x[1]++)],
    });
    simulation.step();
    expect([seen, simulation.world.Position.x[1]]).toEqual([[5], 0]);
  });

  test('an id written into an entity field after its entity is gone does not outlive the tick', () => {
    const simulation = simulate({
      setup: ({ spawn }) => spawn({ Link: {} }),
      systems: [({ Link }) => (Link.to[1] = 9)],
    });
    simulation.step();
    expect(simulation.world.Link.to[1]).toBe(0);
  });

  test.each([1, 31, 32, 63, 64])(
    'a capacity of %i holds exactly that many, and the error says what to raise',
    (capacity) => {
      const simulation = simulate({ capacity, systems: [({ spawn }) => spawn({})] });
      run(simulation, { ticks: capacity });
      expect(simulation.inspect().entities).toHaveLength(capacity);
      expect(() => simulation.step()).toThrow(
        /tick \d+, system systems\[0\]: the world is full.*raise the game's capacity/,
      );
    },
  );

  test('a million entities fit', () => {
    const setup = ({ spawn }) => {
      for (let x = 1; x <= 1_000_000; x++) spawn({ Position: { x } });
    };
    const { world } = simulate({ capacity: 1_000_000, setup });
    expect(world.Position.x[world.query(world.Position).at(-1)]).toBe(1_000_000);
  });

  test.each([
    ['single(Tag) matched 0 entities', ({ single, Tag }) => single(Tag)],
    ['single(not(Tag)) matched 2 entities', ({ single, spawn, not, Tag }) => [spawn({}), spawn({}), single(not(Tag))]],
    ['unknown component "Tog"; use one of Position, Tag, Link, Odd', ({ spawn }) => spawn({ Tog: {} })],
    ['unknown field of Position "z"; use one of x, y', ({ spawn }) => spawn({ Position: { z: 1 } })],
    ['Position.x must be a number, not "1"', ({ spawn }) => spawn({ Position: { x: '1' } })],
    ['Tag must be an object', ({ spawn }) => spawn({ Tag: true })],
    ['a bundle must be an object', ({ spawn }) => spawn()],
    ['cannot add to entity 4', ({ add }) => add(4, { Tag: {} })],
    ['take it from the world', ({ query }) => query(Position)],
    ["list it in the schema's components", ({ query, Missing }) => query(Missing)],
    ['this Tag belongs to another world', ({ query }) => query(simulate({}).world.Tag)],
    ['not(Tag) can only be a term', ({ has, not, Tag }) => has(1, not(Tag))],
    ['a query list is read-only', ({ query, Tag }) => query(Tag).sort()],
    ['unknown action "c"; use one of a, b', ({ input }) => input.held('c')],
    ['the game has 1 player', ({ input }) => input.pressed('a', 1)],
    ['unknown event "hat"', ({ emit }) => emit('hat')],
    ['unknown field of hit "whom"', ({ emit }) => emit('hit', { whom: 1 })],
    ['not extensible', ({ state }) => (state.m = 1)],
    ['random.int(3, 2)', ({ random }) => random.int(3, 2)],
    ['whole numbers', ({ random }) => random.int(0, 1.5)],
    ['not empty', ({ random }) => random.pick([])],
    ['a probability', ({ random }) => random.chance()],
  ])('a mistake in a system is named: %s', (message, mistake) => {
    expect(inSetup(mistake)).toThrow('test, tick 0, system setup: ');
    expect(inSetup(mistake)).toThrow(message);
  });
});

describe('a simulation', () => {
  test('shows systems tick 1 in the first step, and stands still after its outcome', () => {
    const ticks = [];
    const simulation = simulate({
      systems: [({ tick }) => ticks.push(tick)],
      outcome: ({ tick }) => (tick === 2 ? 'won' : undefined),
    });
    const start = simulation.snapshot();
    for (let i = 0; i < 5; i++) simulation.step();
    expect([ticks, simulation.tick, simulation.outcome]).toEqual([[1, 2], 2, 'won']);
    simulation.restore(start);
    expect(simulation.outcome).toBeUndefined();
  });

  test('tells pressed from held, for 32 actions and 8 players', () => {
    const actions = Array.from({ length: 32 }, (_, index) => `a${index}`);
    const seen = [];
    const look = ({ input }) =>
      seen.push([input.held('a31', 7), input.pressed('a31', 7), input.held('a31')].map(Number).join(''));
    run(simulate({ schema: defineSchema({ actions }), players: 8, systems: [look] }), {
      inputs: '2 8:a31\n1\n1 8:a31',
    });
    expect(seen).toEqual(['110', '100', '000', '110']);
  });

  test('is left as it was by input that it refuses', () => {
    const simulation = simulate({});
    simulation.step(['a']);
    const hash = simulation.hash();
    for (const input of [[['b', 'c']], ['a'], [[], ['a']]]) expect(() => simulation.step(...input)).toThrow(InputError);
    expect(simulation.hash()).toBe(hash);
  });

  test('shows events to later systems and subscribers, and starts each tick and restore with none', () => {
    const seen = [];
    const count = ({ events }) => seen.push(events.hit.length);
    const simulation = simulate({
      systems: [count, ({ emit, tick }) => tick < 3 && emit('hit', { force: tick }), count],
    });
    const kept = [];
    simulation.subscribe(({ events }) => kept.push(events.hit));
    simulation.step();
    simulation.restore(simulation.snapshot());
    run(simulation, { ticks: 2 });
    expect(seen).toEqual([0, 1, 0, 1, 0, 0]);
    expect(kept).toEqual([[{ who: 0, force: 1 }], [], [{ who: 0, force: 2 }], []]);
  });

  test('stores event fields by their types', () => {
    const typed = defineSchema({ events: { odd: { a: 'u8', b: 'i32', c: 'f32', d: 'f64' } } });
    const { world } = simulate({
      schema: typed,
      setup: ({ emit }) => emit('odd', { a: 300.5, b: -2.5, c: 0.1, d: 0.1 }),
    });
    expect(world.events.odd).toEqual([{ a: 44, b: -2, c: Math.fround(0.1), d: 0.1 }]);
  });

  test.each(['pop', 'shift', 'push', 'unshift'])(
    'is not misled by a system that calls %s on a query list',
    (method) => {
      const setup = ({ spawn }) => [1, 2, 3].map(() => spawn({ Tag: {} }));
      const seen = [];
      simulate({
        setup,
        systems: [({ query, Tag }) => query(Tag)[method](9), ({ query, Tag }) => seen.push(...query(Tag))],
      }).step();
      expect(seen).toEqual([1, 2, 3]);
    },
  );

  test('refuses settings that it would otherwise pass over', () => {
    expect(() => simulate({}, 7)).toThrow('expected an object with any of seed, options, not 7');
    expect(() => simulate({}, { sead: 3 })).toThrow('unknown setting "sead"; use one of seed, options');
    expect(() => run(simulate({}), { bot: 'random' })).toThrow('unknown setting "bot"');
    expect(() => run(simulate({}), { bots: 'random' })).toThrow('bots must be a list');
    expect(() => when(every(2), async () => {})).toThrow('cannot be async');
  });

  test('gives readers no random numbers and no way to change entities', () => {
    for (const member of ['random', 'spawn', 'despawn', 'add', 'remove', 'emit'])
      expect(simulate({}).world).not.toHaveProperty(member);
  });

  test('stops calling a subscriber at once, even in the middle of a round', () => {
    const simulation = simulate({});
    const calls = [];
    simulation.subscribe(() => stop());
    const stop = simulation.subscribe(() => calls.push('second'));
    simulation.subscribe(() => calls.push('third'));
    simulation.step();
    expect(calls).toEqual(['third']);
  });

  test('refuses a snapshot of other options and stays as it was', () => {
    const simulation = simulate({});
    simulation.step();
    expect(() => simulation.restore(simulate({}, { options: { size: 3 } }).snapshot())).toThrow(
      'not a snapshot of "test"',
    );
    expect(simulation.tick).toBe(1);
  });

  test('refuses to be stepped from inside its own system', () => {
    const simulation = simulate({ systems: [() => simulation.step()] });
    expect(() => simulation.step()).toThrow('cannot step from inside a system');
  });

  test('runs a conditional system only when due, and blames it by its own name', () => {
    const grumble = () => {
      throw 'no';
    };
    expect(() => run(simulate({ systems: [when(every(3), grumble)] }))).toThrow('test, tick 3, system grumble: no');
  });

  test('sizes itself from options and data', () => {
    const sized = defineSchema({ ...schema, data: ({ size }) => ({ cells: size * size }) });
    const parts = {
      schema: sized,
      players: ({ size }) => size,
      capacity: (_, { cells }) => cells,
      systems: [({ spawn }) => spawn({})],
    };
    const simulation = simulate(parts, { options: { size: 3 } });
    expect(simulation.players).toBe(3);
    expect(() => run(simulation)).toThrow('tick 10');
  });

  test('names a bot that fails, and refuses unknown or surplus bots', () => {
    const simulation = simulate({ bots: { wrong: () => ['c'] } });
    expect(() => run(simulation, { bots: ['wrong'] })).toThrow('test, before tick 1, bot wrong: unknown action "c"');
    expect(() => run(simulation, { bots: ['toString'] })).toThrow(
      'unknown bot "toString"; use one of idle, random, wrong',
    );
    expect(() => run(simulation, { bots: ['idle', 'idle'] })).toThrow('got 2 bots, but the game has 1 player');
  });
});

describe('declarations', () => {
  test.each([
    ['option size must be a whole number from 1 to 9, not 10', { size: 10 }],
    ['option size must be a whole number', { size: 1.5 }],
    ['option mode must be one of calm, wild, not "mild"', { mode: 'mild' }],
    ['option loud must be true or false', { loud: 1 }],
    ['the limit is 1000000', { title: 'x'.repeat(1_000_001) }],
    ['unknown option "colour"; use one of size, mode, loud, title', { colour: 1 }],
  ])('a bad option is refused: %s', (message, options) => {
    expect(() => simulate({}, { options })).toThrow(message);
  });

  test('what data throws is bad input', () => {
    expect(() => simulate({ schema: defineSchema({ data: () => JSON.parse('{') }) })).toThrow(InputError);
  });

  test.each([
    ['must start with a capital', { components: { position: {} } }],
    ['A.x has the unknown type "f16"', { components: { A: { x: 'f16' } } }],
    ['cannot name a field of A', { components: { A: { $: 'f64' } } }],
    ['cannot name a state entry', { state: { constructor: 0 } }],
    ['state.won must be a number', { state: { won: null } }],
    ['declared twice', { actions: ['Up', 'up'] }],
    ['cannot name an action', { actions: ['move left'] }],
    ['needs its allowed values', { options: { n: { default: 1 } } }],
    ['needs a default', { options: { n: 1 } }],
    ['the default of option n', { options: { n: { default: 0, min: 1, max: 2 } } }],
    ['unknown part "component"', { component: {} }],
  ])('a bad schema is refused: %s', (message, parts) => {
    expect(() => defineSchema(parts)).toThrow(message);
  });

  test.each([
    ['systems[0] must be a function', { systems: [undefined] }],
    ['cannot be async', { systems: [async () => {}] }],
    ['ticksPerSecond', { ticksPerSecond: 0 }],
    ['capacity must be a whole number from 0 to 1048576', { capacity: 2_000_000 }],
    ['unknown part "outcomes"', { outcomes: () => {} }],
    ['system outcome: an outcome is a text', { outcome: () => false }],
    ['keys[0]: unknown key "ArrowUp"', { keys: [{ action: 'a', keys: ['ArrowUp'], mode: 'tap' }] }],
  ])('a bad game is refused: %s', (message, parts) => {
    expect(() => simulate(parts)).toThrow(message);
  });
});

describe('random numbers', () => {
  const draws = (seed, count, draw) => {
    const values = [];
    simulate({ setup: ({ random }) => values.push(...Array.from({ length: count }, () => draw(random))) }, { seed });
    return values;
  };

  test('int reaches both ends, evenly', () => {
    const values = draws(1, 30_000, (random) => random.int(-1, 1));
    // Five standard deviations of 82.
    for (const value of [-1, 0, 1])
      expect(Math.abs(values.filter((one) => one === value).length - 10_000)).toBeLessThan(410);
  });

  test('int is even over a span that does not divide the generator', () => {
    const low = draws(1, 9000, (random) => random.int(0, 3 * 2 ** 30 - 1)).filter((value) => value < 2 ** 30);
    expect(Math.abs(low.length - 3000)).toBeLessThan(225);
  });

  test('the first draws of adjacent seeds are unrelated', () => {
    const firsts = Array.from({ length: 1001 }, (_, seed) => draws(seed, 1, (random) => random.float())[0] - 0.5);
    const correlation = (12 * firsts.slice(1).reduce((sum, value, index) => sum + value * firsts[index], 0)) / 1000;
    expect(Math.abs(correlation)).toBeLessThan(0.12);
  });
});
