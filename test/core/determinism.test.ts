import fc from 'fast-check';
import {
  attach,
  createBotController,
  createSimulation,
  defineGame,
  defineSchema,
  formatSave,
  loadSave,
  run,
} from 'tickproof';
import { describe, expect, test } from 'vitest';
import { hashesOf, holds, seedArbitrary, swarm, swarmSchema, ticksArbitrary } from '../support/swarm.js';

const start = (seed, game = swarm) => createSimulation(game, { seed });

describe('game, options, seed and inputs fix every tick', () => {
  test('two runs agree at every tick', () => {
    holds(
      fc.property(seedArbitrary, ticksArbitrary, (seed, ticks) => {
        expect(hashesOf(start(seed), ticks)).toEqual(hashesOf(start(seed), ticks));
      }),
    );
  });

  test('a number and its text are one seed', () => {
    holds(
      fc.property(fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true })), (seed) => {
        expect(formatSave(start(String(seed)))).toBe(formatSave(start(seed)));
      }),
    );
  });

  test('different seeds give different runs, even ones that look alike', () => {
    const seeds = [1, 11, 111, '01', '1.0', -1, 0, 'a', 'aa', ...Array.from({ length: 500 }, (_, i) => i + 200)];
    expect(new Set(seeds.map((seed) => start(seed).hash())).size).toBe(seeds.length);
  });

  test('a reset simulation equals a new one', () => {
    holds(
      fc.property(seedArbitrary, ticksArbitrary, ticksArbitrary, (seed, earlier, ticks) => {
        const used = start('used');
        hashesOf(used, earlier);
        used.reset(seed);
        expect(formatSave(used)).toBe(formatSave(start(seed)));
        expect(hashesOf(used, ticks)).toEqual(hashesOf(start(seed), ticks));
      }),
    );
  });
});

test('looking changes nothing', () => {
  holds(
    fc.property(seedArbitrary, ticksArbitrary, (seed, ticks) => {
      const watched = start(seed);
      const bots = createBotController(watched, ['keen', 'random']);
      attach(watched, { draw() {}, close() {} });
      watched.subscribe(({ query, not, Position, Heat, Marked }) => {
        query(Position).reverse();
        query(Marked, not(Heat)).length = 0;
        bots.read();
        watched.snapshot();
        watched.hash();
        formatSave(watched);
      });
      const unwatched = start(seed);
      for (const input of ticks) {
        watched.step(...input);
        unwatched.step(...input);
      }
      expect(formatSave(watched)).toBe(formatSave(unwatched));
    }),
    20,
  );
});

describe('simulations share nothing', () => {
  test('interleaved runs equal lone ones', () => {
    holds(
      fc.property(seedArbitrary, seedArbitrary, ticksArbitrary, (seed, otherSeed, ticks) => {
        const [one, other] = [start(seed), start(otherSeed)];
        one.subscribe(() => other.step(['grow'], ['cull']));
        expect(hashesOf(one, ticks)).toEqual(hashesOf(start(seed), ticks));
      }),
    );
  });

  test('two thousand live in one process', () => {
    const all = Array.from({ length: 2000 }, (_, index) => start(index % 2));
    for (let tick = 0; tick < 3; tick++) for (const simulation of all) simulation.step(['grow']);
    expect(new Set(all.map((simulation) => simulation.hash())).size).toBe(2);
  });
});

describe('a snapshot or save holds everything', () => {
  const used = (ticks) => {
    const simulation = start('used');
    hashesOf(simulation, ticks);
    return simulation;
  };
  const restored = (target, snapshot) => {
    target.restore(snapshot);
    return target;
  };
  test.each([
    ['a fresh simulation', (source) => restored(start('fresh'), source.snapshot())],
    ['a used simulation', (source, ticks) => restored(used(ticks), source.snapshot())],
    ['a reused snapshot', (source, ticks) => restored(start(0), source.snapshot(used(ticks).snapshot()))],
    ['a snapshot cloned for another thread', (source) => restored(start(0), structuredClone(source.snapshot()))],
    ['a loaded save', (source) => loadSave(swarm, formatSave(source))],
  ])('the future is the same in %s', (_, copyOf) => {
    holds(
      fc.property(seedArbitrary, ticksArbitrary, ticksArbitrary, ticksArbitrary, (seed, past, other, future) => {
        const source = start(seed);
        hashesOf(source, past);
        const copy = copyOf(source, other);
        expect(formatSave(copy)).toBe(formatSave(source));
        expect(hashesOf(copy, future)).toEqual(hashesOf(source, future));
      }),
    );
  });

  test('a simulation can be rewound to one snapshot again and again', () => {
    holds(
      fc.property(seedArbitrary, ticksArbitrary, ticksArbitrary, (seed, past, future) => {
        const simulation = start(seed);
        hashesOf(simulation, past);
        const snapshot = simulation.snapshot();
        const expected = hashesOf(simulation, future);
        for (let i = 0; i < 2; i++) expect(hashesOf(restored(simulation, snapshot), future)).toEqual(expected);
      }),
    );
  });

  test('bots resumed from a save play as in an unbroken run, even if they ask for events and presses', () => {
    const nosy = ({ events, input }, _player, random) =>
      events.culled.length > 0 || input.pressed('grow') || random.chance(0.5) ? ['cull'] : ['grow'];
    const bots = [nosy, 'random'];
    holds(
      fc.property(seedArbitrary, fc.integer({ min: 0, max: 60 }), (seed, cut) => {
        const [whole, first] = [start(seed), start(seed)];
        run(whole, { bots, ticks: 60 });
        run(first, { bots, ticks: cut });
        const second = loadSave(swarm, formatSave(first));
        run(second, { bots, ticks: 60 - cut });
        expect(second.hash()).toBe(whole.hash());
      }),
    );
  });
});

describe('the hash is defined on logical state', () => {
  const reversed = (record) => Object.fromEntries(Object.entries(record).reverse());

  test('capacity, the order of declarations and unused additions do not change it', () => {
    const { components, state, actions } = swarmSchema;
    const padding = Object.fromEntries(Array.from({ length: 140 }, (_, i) => [`Unused${i}`, { n: 'u8' }]));
    const schema = defineSchema({
      ...swarmSchema,
      components: { ...padding, ...reversed(components), Heat: { extra: 'f64', ...reversed(components.Heat) } },
      state: { spare: 0, ...reversed(state) },
      actions: ['wave', ...actions.toReversed()],
    });
    const rearranged = defineGame({ ...swarm, schema, capacity: 200, players: 5 });
    holds(
      fc.property(seedArbitrary, ticksArbitrary, (seed, ticks) => {
        expect(hashesOf(start(seed, rearranged), ticks)).toEqual(hashesOf(start(seed), ticks));
      }),
      20,
    );
  });

  test('every part of the state counts', () => {
    const simulation = start(3);
    run(simulation, { inputs: '40 grow' });
    const changes = [
      (save) => save.tick++,
      ...[0, 1, 2, 3].map((word) => (save) => (save.random[word] ^= 1)),
      (save) => save.held.reverse(),
      (save) => save.held[0].push('turn'),
      (save) => save.state.score++,
      (save) => (save.state = { score: save.state.mix, mix: save.state.score }),
      (save) => save.entities.push({ id: 69 }),
      (save) => save.entities.push({ id: 70 }),
      (save) => save.entities.push({ id: 70, Marked: {} }),
      (save) => save.entities.push({ id: 70, Heat: {} }),
      (save) => save.entities.push({ id: 70, Position: { x: '-0' } }),
      (save) => save.entities.push({ id: 70, Position: { x: 0 } }),
      (save) => save.entities.push({ id: 70, Position: { x: 5e-324 } }),
      ({ entities: [one, other] }) => ([one.Position, other.Position] = [other.Position, one.Position]),
      ({ entities: [{ Position }] }) => ([Position.x, Position.y] = [Position.y, Position.x]),
    ];
    const hashes = changes.map((change) => {
      const save = JSON.parse(formatSave(simulation));
      change(save);
      return loadSave(swarm, JSON.stringify(save)).hash();
    });
    expect(new Set([simulation.hash(), ...hashes]).size).toBe(changes.length + 1);
  });

  const holding = (fill) =>
    createSimulation({ ...swarm, systems: [], setup: (world) => fill(world, world.spawn({ Position: {}, Heat: {} })) });

  test('small grids of whole numbers, where a weak sum would collide, all hash apart', () => {
    let digits = 0;
    const digit = (place) => ((digits >> (3 * place)) & 7) - 3;
    const simulation = holding(({ spawn }) =>
      [0, 2, 4].map((i) => spawn({ Position: { x: digit(i), y: digit(i + 1) } })),
    );
    const halves = [new Set(), new Set()];
    for (; digits < 1 << 16; digits++) {
      simulation.reset();
      const hash = simulation.hash();
      halves[0].add(hash.slice(0, 8));
      halves[1].add(hash.slice(8));
    }
    // 65,536 random 32-bit values hold half a collision on average.
    for (const half of halves) expect(half.size).toBeGreaterThanOrEqual((1 << 16) - 4);
  });

  test('all NaNs hash alike', () => {
    const withBits = (low, high) =>
      holding(({ Position }, entity) => {
        new Uint32Array(Position.x.buffer, Position.x.byteOffset + 8 * entity, 2).set([low, high]);
      }).hash();
    holds(
      fc.property(
        fc.nat(),
        fc.integer({ min: 1, max: 0xfffff }),
        fc.constantFrom(0x7ff00000, 0xfff00000),
        (low, high, top) => {
          expect(withBits(low, top + high)).toBe(withBits(0, 0x7ff80000));
        },
      ),
    );
  });

  test('saves keep every number, NaN, infinities and -0 included', () => {
    const special = fc.constantFrom(Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -0);
    holds(
      fc.property(fc.oneof(special, fc.double()), (value) => {
        const source = holding(({ Position, Heat, state }, entity) => {
          Position.x[entity] = value;
          Heat.value[entity] = value;
          state.score = value;
        });
        const loaded = loadSave(source.game, formatSave(source));
        const { state, entities } = loaded.inspect();
        expect([state.score, entities[0].Position.x, entities[0].Heat.value]).toEqual([
          value,
          value,
          Math.fround(value),
        ]);
        expect(loaded.hash()).toBe(source.hash());
      }),
    );
  });
});

test('an error in a system is raised once, and a restore undoes the broken tick', () => {
  holds(
    fc.property(seedArbitrary, ticksArbitrary, fc.integer({ min: 1, max: 10 }), fc.nat(5), (seed, ticks, at, place) => {
      const cause = new Error('boom');
      let isArmed = true;
      const explode = ({ tick }) => {
        if (isArmed && tick === at) throw cause;
      };
      const simulation = start(seed, { ...swarm, systems: swarm.systems.toSpliced(place, 0, explode) });
      const snapshot = simulation.snapshot();
      const message = `swarm, tick ${at}, system explode: boom`;
      expect(() => hashesOf(simulation, ticks)).toThrow(
        expect.objectContaining({ name: 'SystemError', message, cause, game: 'swarm', tick: at, system: 'explode' }),
      );
      for (const use of [() => simulation.step(), () => simulation.snapshot(), () => formatSave(simulation)]) {
        expect(use).toThrow(`swarm stopped at tick ${at} in system explode; restore or reset it first`);
      }
      isArmed = false;
      simulation.restore(snapshot);
      expect(hashesOf(simulation, ticks)).toEqual(hashesOf(start(seed), ticks));
    }),
  );
});
