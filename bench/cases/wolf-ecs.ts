import { all, ECS, not, types } from 'wolf-ecs';
import type { Workload } from '../workload.js';
import { CAPACITY, type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

export function createCase({ entities, passes }: Case): Workload {
  const ecs = new ECS(CAPACITY);
  const components = Object.fromEntries(NAMES.map((name) => [name, ecs.defineComponent(types.f64)]));

  const systems = passes.map(([kind, a, b = a]) => {
    const [A, B] = [components[a], components[b]];
    const byKind: Record<Pass[0], (found: readonly number[]) => void> = {
      count: (found) => {
        for (let i = 0; i < found.length; i++) A[found[i]] += 1;
      },
      swap: (found) => {
        for (let i = 0; i < found.length; i++) {
          const entity = found[i];
          const value = A[entity];
          A[entity] = B[entity];
          B[entity] = value;
        }
      },
      spawn: (found) => {
        for (let i = 0; i < found.length; i++) {
          const entity = ecs.createEntity();
          ecs.addComponent(entity, B);
          B[entity] = A[found[i]];
        }
      },
      despawn: (found) => {
        for (let i = found.length - 1; i >= 0; i--) ecs.destroyEntity(found[i]);
      },
      add: (found) => {
        for (let i = found.length - 1; i >= 0; i--) {
          B[found[i]] = A[found[i]];
          ecs.addComponent(found[i], B);
        }
      },
      remove: (found) => {
        for (let i = found.length - 1; i >= 0; i--) ecs.removeComponent(found[i], A);
      },
    };
    // Without `not`, adding would meet the entities that it has just moved.
    const query =
      kind === 'swap'
        ? ecs.createQuery(all(A, B))
        : kind === 'add'
          ? ecs.createQuery(all(A), not(B))
          : ecs.createQuery(all(A));
    const system = byKind[kind];
    return () => {
      for (let i = 0; i < query.a.length; i++) system(query.a[i].e);
    };
  });
  for (const names of entities) {
    const entity = ecs.createEntity();
    for (const name of names) {
      ecs.addComponent(entity, components[name]);
      components[name][entity] = startOf(name);
    }
  }

  return {
    step: () => {
      for (let i = 0; i < systems.length; i++) systems[i]();
    },
    checksum: () =>
      checksumOf((name) =>
        ecs.createQuery(all(components[name])).a.flatMap(({ e }) => e.map((entity) => components[name][entity])),
      ),
  };
}
