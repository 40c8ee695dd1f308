import { getAllEntities, Not, observe, onAdd, onRemove, query } from 'bitecs';
import fc from 'fast-check';
import { attach, createSimulation, defineGame, defineSchema, watchEntities } from 'tickproof';
import { mirrorWorld } from 'tickproof/bitecs';
import { expect, test } from 'vitest';

const schema = defineSchema({ components: { A: { data: 'i32', component: 'i32' }, B: { name: 'text' }, C: {} } });
const gameOf = (system, setup = () => {}, capacity = 256) =>
  defineGame({ name: 'churn', schema, ticksPerSecond: 60, capacity, setup, systems: [system] });
const churn = gameOf(({ A, B, C, query, spawn, despawn, add, remove, random, tick }) => {
  for (let left = 3; left > 0; left--) spawn({ A: { data: tick }, ...(random.chance(0.5) && { B: {}, C: {} }) });
  for (const entity of query(A)) {
    if (random.chance(0.25)) despawn(entity);
    else if (random.chance(0.3)) add(entity, { B: { name: 'b' } });
    else if (random.chance(0.4)) for (const component of [B, C]) remove(entity, component);
  }
});
const sorted = (entities) => [...entities].sort((a, b) => a - b);

test('queries and observers agree with the simulation through steps, restores and resets, and change no hash', () => {
  const moves = fc.array(fc.constantFrom('step', 'step', 'step', 'keep', 'restore', 'reset'), { minLength: 40 });
  fc.assert(
    fc.property(moves, (list) => {
      const [simulation, unwatched] = [createSimulation(churn), createSimulation(churn)];
      for (const each of [simulation, unwatched]) each.step();
      const { world, components } = mirrorWorld(simulation);
      const { A, B, C } = components;
      const own = simulation.world;
      const watched = [
        [[A]],
        [[B, C]],
        [
          [A, Not(B)],
          [A, own.not(B)],
        ],
      ].map(([terms, ownTerms = terms]) => {
        const seen = new Set(query(world, terms));
        observe(world, onAdd(...terms), (entity) => expect(seen.size + 1).toBe(seen.add(entity).size));
        observe(world, onRemove(...terms), (entity) => expect(seen.delete(entity)).toBe(true));
        return { terms, ownTerms, seen };
      });
      let snapshot = simulation.snapshot();
      for (const [index, move] of list.entries()) {
        if (move === 'keep') snapshot = simulation.snapshot();
        else for (const each of [simulation, unwatched]) each[move]({ restore: snapshot, reset: index }[move]);
        for (const { terms, ownTerms, seen } of watched) {
          const expected = own.query(...ownTerms);
          expect([sorted(query(world, terms)), sorted(seen)]).toEqual([expected, expected]);
        }
        expect(sorted(getAllEntities(world))).toEqual(own.query(A));
      }
      expect([simulation.hash(), A.data === own.A.data]).toEqual([unwatched.hash(), true]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('an id that passes to another entity is removed and added, also by a restore, and before a renderer draws', () => {
  const simulation = createSimulation(
    gameOf(
      ({ spawn, despawn, tick }) => (tick === 1 ? despawn(2) : spawn({ A: { data: 7 } })),
      ({ spawn }) => [1, 2].map((data) => spawn({ A: { data } })),
    ),
  );
  const log = [];
  attach(simulation, { drawWorld: ({ tick }) => log.push(`tick ${tick}`), close() {} });
  const { world, components, close } = mirrorWorld(simulation);
  observe(world, onAdd(components.A), (entity) => log.push(`+${entity}=${components.A.data[entity]}`));
  observe(world, onRemove(components.A), (entity) => log.push(`-${entity}`));
  const start = simulation.snapshot();
  simulation.step();
  simulation.step();
  simulation.restore(start);
  close();
  simulation.step();
  expect(log.join(', ')).toBe('tick 0, -2, tick 1, +2=7, tick 2, -2, +2=2, tick 0, tick 1');
});

test('a watcher hears what changed in a tick and nothing else, however large the world', () => {
  const simulation = createSimulation(
    gameOf(
      ({ spawn, despawn, add }) => {
        despawn(spawn({ C: {} }));
        despawn(5);
        add(6, { C: {} });
      },
      ({ spawn }) => Array.from({ length: 5000 }, () => spawn({ A: {} })),
      6000,
    ),
  );
  const heard = [];
  watchEntities(simulation, (...change) => heard.push(change));
  expect(heard.splice(0)).toHaveLength(5000);
  simulation.step();
  expect(heard).toEqual([
    [5, ['A'], undefined],
    [6, ['A'], ['A', 'C']],
  ]);
});
