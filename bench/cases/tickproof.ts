import { createSimulation, definePrefab, defineSchema, type Term, type World } from 'tickproof';
import type { Workload } from '../workload.js';
import { CAPACITY, type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

type Holder = Term & { readonly value: Record<number, number> };
const holder = (world: object, name: string): Holder => (world as Record<string, Holder>)[name];

const schema = defineSchema({ components: Object.fromEntries(NAMES.map((name) => [name, { value: 'f64' } as const])) });
const onlyB = definePrefab(schema, { B: {} });

function systemOf([kind, a, b = a]: Pass, usesPrefab: boolean): (world: World) => void {
  const systems: Record<Pass[0], (world: World, A: Holder, B: Holder) => void> = {
    count: ({ query }, A) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) A.value[entities[i]] += 1;
    },
    swap: ({ query }, A, B) => {
      const entities = query(A, B);
      for (let i = 0; i < entities.length; i++) {
        const entity = entities[i];
        const value = A.value[entity];
        A.value[entity] = B.value[entity];
        B.value[entity] = value;
      }
    },
    spawn: ({ query, spawn }, A) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) spawn({ B: { value: A.value[entities[i]] } } as object);
    },
    despawn: ({ query, despawn }, A) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) despawn(entities[i]);
    },
    add: ({ query, add }, A) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) add(entities[i], { B: { value: A.value[entities[i]] } } as object);
    },
    remove: ({ query, remove }, A) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) remove(entities[i], A);
    },
  };
  const withPrefab: Partial<typeof systems> = {
    spawn: ({ query, spawn }, A, B) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) B.value[spawn(onlyB)] = A.value[entities[i]];
    },
    add: ({ query, add }, A, B) => {
      const entities = query(A);
      for (let i = 0; i < entities.length; i++) {
        add(entities[i], onlyB);
        B.value[entities[i]] = A.value[entities[i]];
      }
    },
  };
  const system = (usesPrefab && withPrefab[kind]) || systems[kind];
  return (world) => system(world, holder(world, a), holder(world, b));
}

export function createCase({ entities, passes, usesPrefab = false }: Case): Workload {
  const simulation = createSimulation({
    name: 'case',
    schema,
    ticksPerSecond: 60,
    capacity: CAPACITY,
    setup: ({ spawn }) => {
      for (const names of entities) spawn(Object.fromEntries(names.map((name) => [name, { value: startOf(name) }])));
    },
    systems: passes.map((pass) => systemOf(pass, usesPrefab)) as ((world: unknown) => void)[],
  });
  const { world } = simulation;
  return {
    step: () => simulation.step(),
    checksum: () =>
      checksumOf((name) => world.query(holder(world, name)).map((entity) => holder(world, name).value[entity])),
  };
}
