import fc from 'fast-check';
import { createSimulation, defineGame, definePrefab, defineSchema, gridOf, listOf, oneOf } from 'tickproof';
import { expect, test } from 'vitest';
import { holds } from '../support/swarm.js';

// Spread over several mask words, with the sign bit in use.
const names = Array.from({ length: 130 }, (_, index) => `C${index}`);
const used = ['C0', 'C30', 'C31', 'C62', 'C129'];
const components = Object.fromEntries(
  names.map((name) => [
    name,
    used.includes(name)
      ? {
          n: 'i32',
          link: 'entity',
          on: 'bool',
          word: 'text',
          kind: oneOf('a', 'b'),
          links: listOf('entity'),
          map: gridOf('entity'),
        }
      : {},
  ]),
);
const schema = defineSchema({ components: { ...components, C2: { m: 'u8', k: 'f64' } } });

const name = fc.constantFrom(...used);
const STARTS = { C1: {}, C2: { m: 0, k: 0 } };
const id = fc.oneof(fc.nat(8), fc.nat(45));
const values = fc.record(
  {
    n: fc.integer(),
    link: id,
    on: fc.boolean(),
    word: fc.string(),
    kind: fc.constantFrom('a', 'b'),
    links: fc.array(id),
  },
  { requiredKeys: [] },
);
const PREFABS = [{}, { C1: {}, C2: { m: 7 } }, { C2: {} }, { C0: { n: 5, links: [0] } }].map((given) =>
  definePrefab(schema, given),
);
const bundle = fc.oneof(fc.dictionary(name, values), fc.constantFrom(...PREFABS));
const operation = fc.oneof(
  { weight: 2, arbitrary: fc.record({ spawn: bundle }) },
  fc.record({ despawn: id }),
  fc.record({ add: bundle, id }),
  fc.record({ remove: fc.constantFrom(...used, 'C2'), id }),
  {
    weight: 2,
    arbitrary: fc.record({ edit: name, id, item: id, how: fc.constantFrom('push', 'place', 'copy', 'flip') }),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      query: fc.shuffledSubarray(used, { maxLength: 2 }),
      without: fc.subarray(used, { maxLength: 1 }),
    }),
  },
);
const system = fc.array(operation, { maxLength: 12, size: 'max' });
const tick = fc.record({
  systems: fc.tuple(system, system),
  after: fc.constantFrom('go on', 'go on', 'go on', 'mark', 'rewind'),
});

/** The contract, as plainly as it can be written. */
class Model {
  entities = new Map();
  freed = new Set();

  spawn(given) {
    let entity = 1;
    while (this.entities.has(entity) || this.freed.has(entity)) entity++;
    this.entities.set(entity, {});
    this.add(entity, given);
    return entity;
  }
  add(entity, given) {
    const own = this.entities.get(entity);
    for (const [component, fields] of Object.entries(given))
      own[component] = {
        ...(STARTS[component] ?? {
          n: 0,
          link: 0,
          on: false,
          word: '',
          kind: 'a',
          links: [],
          map: { width: 0, height: 0, cells: [] },
        }),
        ...own[component],
        ...structuredClone(fields),
      };
  }
  despawn(entity) {
    if (this.entities.delete(entity)) this.freed.add(entity);
  }
  query(required, excluded) {
    return [...this.entities]
      .filter(([, own]) => required.every((one) => one in own) && !excluded.some((one) => one in own))
      .map(([entity]) => entity)
      .sort((a, b) => a - b);
  }
  endSystem() {
    for (const own of this.entities.values()) {
      for (const fields of Object.values(own).filter((one) => 'link' in one)) {
        if (!this.entities.has(fields.link)) fields.link = 0;
        fields.links = fields.links.filter((link) => link === 0 || this.entities.has(link));
        fields.map.cells = fields.map.cells.map((link) => (this.entities.has(link) ? link : 0));
      }
    }
  }
  list() {
    return this.query([], []).map((entity) => ({ id: entity, ...this.entities.get(entity) }));
  }
}

/** Changes one of the entities that have a component, in the world and in the model. */
function edit({ links, map, on }, model, { edit: component, id, item, how }) {
  const owners = model.query([component], []);
  if (owners.length === 0) return;
  const [entity, other] = [owners[id % owners.length], owners[item % owners.length]];
  const fields = model.entities.get(entity)[component];
  if (how === 'push') for (const list of [links[entity], fields.links]) list.push(item);
  // Until the system ends the two are one array, in the model as in the world.
  if (how === 'copy') [links[entity], fields.links] = [links[other], model.entities.get(other)[component].links];
  if (how === 'flip') [on[entity], fields.on] = [!on[entity], !fields.on];
  if (how !== 'place') return;
  map[entity].resize(2, 1);
  map[entity].set(1, 0, item);
  fields.map = { width: 2, height: 1, cells: [0, item] };
}

function apply(world, model, operations) {
  const lent = [];
  const linked = (given) =>
    PREFABS.includes(given)
      ? given
      : Object.fromEntries(
          Object.entries(given).map(([key, fields]) => [
            key,
            'link' in fields && !model.entities.has(fields.link) ? { ...fields, link: 0 } : fields,
          ]),
        );
  for (const step of operations) {
    if (step.spawn) {
      const given = linked(step.spawn);
      expect(world.spawn(given)).toBe(model.spawn(given));
    } else if (step.add && model.entities.has(step.id)) {
      world.add(step.id, linked(step.add));
      model.add(step.id, linked(step.add));
    } else if (step.remove) {
      world.remove(step.id, world[step.remove]);
      delete model.entities.get(step.id)?.[step.remove];
      expect(world.has(step.id, world[step.remove])).toBe(false);
    } else if (step.edit) {
      edit(world[step.edit], model, step);
    } else if (step.query) {
      const terms = [...step.query.map((one) => world[one]), ...step.without.map((one) => world.not(world[one]))];
      lent.push([world.query(...terms), model.query(step.query, step.without)]);
    } else if ('despawn' in step) {
      world.despawn(step.despawn);
      model.despawn(step.despawn);
      expect(world.exists(step.despawn)).toBe(false);
    }
  }
  // Only now, so that a list that changed after it was handed out is caught.
  for (const [list, expected] of lent) expect([...list]).toEqual(expected);
  model.endSystem();
}

test('random structural changes, queries and rewinds match a plain model', () => {
  holds(
    fc.property(fc.array(tick, { minLength: 5, maxLength: 25, size: 'max' }), (ticks) => {
      const model = new Model();
      let planned = [];
      const systems = [0, 1].map((index) => (world) => {
        expect(simulation.inspect().entities).toEqual(model.list());
        apply(world, model, planned[index]);
      });
      const simulation = createSimulation(
        defineGame({ name: 'model', schema, ticksPerSecond: 1, capacity: 600, setup() {}, systems }),
      );
      let mark = [simulation.snapshot(), new Map()];
      for (const { systems: plan, after } of ticks) {
        planned = plan;
        simulation.step();
        model.freed.clear();
        if (after === 'mark') mark = [simulation.snapshot(mark[0]), structuredClone(model.entities)];
        if (after === 'rewind') {
          simulation.restore(mark[0]);
          model.entities = structuredClone(mark[1]);
        }
        expect(simulation.inspect().entities).toEqual(model.list());
      }
    }),
    100,
  );
});

test('queries stay right, and memory bounded, while entities pass through 20,000 sets of components', () => {
  const flags = names.slice(0, 24);
  const expected = [new Set(), new Set(), new Set()];
  const shuffle = (world) => {
    for (let i = 0; i < 100; i++) {
      const [index, flag] = [world.random.int(0, 2), world.random.pick(flags)];
      if (expected[index].delete(flag)) world.remove(index + 1, world[flag]);
      else if (expected[index].add(flag)) world.add(index + 1, { [flag]: {} });
    }
    const matching = [1, 2, 3].filter((entity) => expected[entity - 1].has('C1') && !expected[entity - 1].has('C2'));
    expect([...world.query(world.C1, world.not(world.C2))]).toEqual(matching);
  };
  const setup = ({ spawn }) => expected.map(() => spawn({}));
  const simulation = createSimulation(
    defineGame({ name: 'flags', schema, ticksPerSecond: 1, setup, systems: [shuffle] }),
  );
  for (let i = 0; i < 200; i++) simulation.step();
  expect(simulation.inspect().entities.map(({ id: _, ...own }) => new Set(Object.keys(own)))).toEqual(expected);
  expect(simulation.store.archetypes.count).toBeLessThan(5000);
});

test('long runs of ids stay right as gaps open and close among them', () => {
  holds(
    fc.property(
      fc.array(fc.array(fc.integer({ min: 1, max: 300 }), { maxLength: 3 }), { minLength: 20, maxLength: 20 }),
      (flips) => {
        const members = new Set(Array.from({ length: 300 }, (_, index) => index + 1));
        const flip = ({ tick, add, remove, query, C1 }) => {
          for (const entity of flips[tick - 1]) {
            if (members.delete(entity)) remove(entity, C1);
            else if (members.add(entity)) add(entity, { C1: {} });
            expect([...query(C1)]).toEqual([...members].sort((a, b) => a - b));
          }
        };
        const setup = ({ spawn }) => [...members].map(() => spawn({ C1: {} }));
        const simulation = createSimulation({
          name: 'runs',
          schema,
          ticksPerSecond: 1,
          capacity: 300,
          setup,
          systems: [flip],
        });
        for (const _ of flips) simulation.step();
      },
    ),
    20,
  );
});

test.each([300, 5000])(
  'a list is patched rightly after any batch of changes, and rewound, at a capacity of %i',
  (capacity) => {
    const batches = fc.array(fc.array(fc.integer({ min: 1, max: 300 }), { maxLength: 50, size: 'max' }), {
      minLength: 12,
      maxLength: 12,
    });
    holds(
      fc.property(batches, fc.integer({ min: 1, max: 300 }), (flips, count) => {
        const expected = (world) => [...world.query()].filter((entity) => world.has(entity, world.A));
        const flip = (world) => {
          for (const entity of flips[world.tick - 1]) {
            if (!world.exists(entity)) world.spawn({ A: { n: entity } });
            else if (entity % 3 === 0) world.despawn(entity);
            else if (world.has(entity, world.A)) world.remove(entity, world.A);
            else world.add(entity, { A: { n: 1 } });
          }
          expect([...world.query(world.A)]).toEqual(expected(world));
        };
        // A schema of its own, so that this is a first world and the other is not.
        const game = {
          name: 'patches',
          schema: defineSchema({ components: { A: { n: 'f64' } } }),
          ticksPerSecond: 1,
          capacity: capacity + 600,
          setup: ({ spawn }) => Array.from({ length: count }, (_, index) => spawn(index % 2 ? { A: {} } : {})),
          systems: [flip],
        };
        const [first, other] = [createSimulation(game), createSimulation(game)];
        const states = flips.map(() => {
          first.step();
          return [first.snapshot(), first.inspect(), first.hash()];
        });
        for (const [snapshot, inspection, hash] of [...states.toReversed(), states.at(-1), states[0]]) {
          other.restore(snapshot);
          expect([other.inspect(), other.hash(), other.world.query(other.world.A)]).toEqual([
            inspection,
            hash,
            expected(other.world),
          ]);
          expect([...other.world.A.n].filter(Boolean)).toEqual(
            inspection.entities.map(({ A }) => A?.n).filter(Boolean),
          );
        }
      }),
      8,
    );
  },
);

test('a snapshot takes the room of the ids in use, whatever the capacity or the past', () => {
  const burst = ({ tick, spawn, despawn, query }) =>
    tick === 1 ? Array.from({ length: 5000 }, () => spawn({})) : query().slice(3).map(despawn);
  const setup = ({ spawn }) => [1, 2, 3].map(() => spawn({ C2: {} }));
  const simulation = createSimulation({
    name: 'burst',
    schema,
    ticksPerSecond: 1,
    capacity: 100_000,
    setup,
    systems: [burst],
  });
  const { byteLength } = simulation.snapshot();
  expect(byteLength).toBeLessThan(10_000);
  simulation.step();
  expect(simulation.snapshot().byteLength).toBeGreaterThan(50 * byteLength);
  simulation.step();
  expect(simulation.snapshot().byteLength).toBe(byteLength);
});

test('the first world of a schema shows the same members as any other, and none can be replaced', () => {
  const seen = [];
  const setup = (world) => {
    seen.push([Object.keys({ ...world }), Object.keys({ ...world.A })]);
    expect(() => (world.state = {})).toThrow(TypeError);
    expect(() => (world.A.n = 1)).toThrow(TypeError);
  };
  const game = {
    name: 'twins',
    schema: defineSchema({ components: { A: { n: 'f64' } } }),
    ticksPerSecond: 1,
    capacity: 5000,
    setup,
    systems: [],
  };
  for (const _ of [1, 2]) createSimulation(game);
  expect(seen[0]).toEqual(seen[1]);
  expect(seen[0]).toEqual([expect.arrayContaining(['A', 'spawn', 'tick']), ['n']]);
});

test('whole numbers hash alike in every type of field', () => {
  const hashOf = (type, n) =>
    createSimulation({
      name: 'n',
      schema: defineSchema({ components: { A: { n: type } } }),
      ticksPerSecond: 1,
      setup: ({ spawn }) => spawn({ A: { n } }),
      systems: [],
    }).hash();
  holds(
    fc.property(
      fc.oneof(fc.integer(), fc.constantFrom(-(2 ** 31), 2 ** 31 - 1, -1, 1)),
      (n) => hashOf('i32', n) === hashOf('f64', n),
    ),
  );
  expect(new Set(['u8', 'i32', 'f32', 'f64'].map((type) => hashOf(type, 255))).size).toBe(1);
});

test('queries that are equal for a while stay right when an entity tells them apart, in any world of the schema', () => {
  const tag = fc.constantFrom('A', 'B', 'C');
  const change = fc.record({
    world: fc.nat(1),
    entity: fc.integer({ min: 1, max: 4 }),
    tag,
    asks: fc.array(fc.tuple(tag, tag, fc.boolean()), { maxLength: 3 }),
  });
  holds(
    fc.property(fc.array(fc.array(change, { maxLength: 3 }), { minLength: 6 }), (ticks) => {
      // A new schema each time, since its worlds share what they know of archetypes.
      const fresh = defineSchema({ components: { A: {}, B: {}, C: {} } });
      const simulations = [0, 1].map((index) => {
        const owned = [1, 2, 3, 4].map(() => new Set(['A', 'B']));
        const system = (world) => {
          const lent = [];
          for (const { entity, tag, asks } of ticks[world.tick - 1].filter((one) => one.world === index)) {
            if (owned[entity - 1].delete(tag)) world.remove(entity, world[tag]);
            else if (owned[entity - 1].add(tag)) world.add(entity, { [tag]: {} });
            for (const [first, second, isWanted] of asks) {
              const list = world.query(world[first], isWanted ? world[second] : world.not(world[second]));
              const matches = (own) => own.has(first) && own.has(second) === isWanted;
              lent.push([list, [1, 2, 3, 4].filter((one) => matches(owned[one - 1]))]);
            }
          }
          for (const [list, expected] of lent) expect([...list]).toEqual(expected);
        };
        const setup = ({ spawn }) => owned.map(() => spawn({ A: {}, B: {} }));
        return createSimulation({ name: 'equal', schema: fresh, ticksPerSecond: 1, setup, systems: [system] });
      });
      for (const _ of ticks) for (const simulation of simulations) simulation.step();
    }),
    200,
  );
});

test('bundles in tens of thousands of shapes give their values, and 0 for the rest, whatever the slot held', () => {
  const fields = [...'abcdefghij'];
  const wide = defineSchema({ components: { Wide: Object.fromEntries(fields.map((field) => [field, 'i32'])) } });
  const respawn = ({ Wide, spawn, despawn, random }) => {
    const given = random.shuffle(fields).slice(0, random.int(0, 10));
    for (const field of fields) Wide[field][1] = -1;
    const entity = spawn({ Wide: Object.fromEntries(given.map((field, index) => [field, index + 1])) });
    expect(fields.map((field) => Wide[field][entity]).join()).toBe(fields.map((one) => given.indexOf(one) + 1).join());
    despawn(entity);
  };
  const game = { name: 'shapes', schema: wide, ticksPerSecond: 1, setup() {}, systems: [respawn] };
  const simulation = createSimulation(game);
  for (let i = 0; i < 10_000; i++) simulation.step();
  expect(simulation.tick).toBe(10_000);
});
