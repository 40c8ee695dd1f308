import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity } from 'bitecs';
import type { Workload } from '../workload.js';
import { CAPACITY, type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

export function createCase({ entities, passes }: Case): Workload {
  const world = createWorld();
  const components = Object.fromEntries(NAMES.map((name) => [name, { value: new Float64Array(CAPACITY + 1) }]));
  for (const names of entities) {
    const entity = addEntity(world, ...names.map((name) => components[name]));
    for (const name of names) components[name].value[entity] = startOf(name);
  }

  const systems = passes.map(([kind, a, b = a]) => {
    const [A, B] = [components[a], components[b]];
    const byKind: Record<Pass[0], () => void> = {
      count: () => {
        const found = query(world, [A]);
        for (let i = 0; i < found.length; i++) A.value[found[i]] += 1;
      },
      swap: () => {
        const found = query(world, [A, B]);
        for (let i = 0; i < found.length; i++) {
          const entity = found[i];
          const value = A.value[entity];
          A.value[entity] = B.value[entity];
          B.value[entity] = value;
        }
      },
      spawn: () => {
        for (const entity of query(world, [A])) {
          const child = addEntity(world);
          addComponent(world, child, B);
          B.value[child] = A.value[entity];
        }
      },
      despawn: () => {
        for (const entity of query(world, [A])) removeEntity(world, entity);
      },
      add: () => {
        for (const entity of query(world, [A])) {
          addComponent(world, entity, B);
          B.value[entity] = A.value[entity];
        }
      },
      remove: () => {
        for (const entity of query(world, [A])) removeComponent(world, entity, A);
      },
    };
    return byKind[kind];
  });
  return {
    step: () => {
      for (const system of systems) system();
    },
    checksum: () =>
      checksumOf((name) => Array.from(query(world, [components[name]]), (entity) => components[name].value[entity])),
  };
}
