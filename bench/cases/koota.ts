import { createQuery, createWorld, trait } from 'koota';
import type { Workload } from '../workload.js';
import { type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

export function createCase({ entities, passes }: Case): Workload {
  const world = createWorld();
  const traits = Object.fromEntries(NAMES.map((name) => [name, trait({ value: startOf(name) })]));
  for (const names of entities) world.spawn(...names.map((name) => traits[name]));

  const systems = passes.map(([kind, a, b = a]) => {
    const [A, B] = [traits[a], traits[b]];
    const [withA, withBoth] = [createQuery(A), createQuery(A, B)];
    const byKind: Record<Pass[0], () => unknown> = {
      count: () =>
        world.query(withA).useStores(([{ value }], found) => {
          for (let i = 0; i < found.length; i++) value[found[i].id()] += 1;
        }),
      swap: () =>
        world.query(withBoth).useStores(([one, other], found) => {
          for (let i = 0; i < found.length; i++) {
            const id = found[i].id();
            const value = one.value[id];
            one.value[id] = other.value[id];
            other.value[id] = value;
          }
        }),
      spawn: () =>
        world.query(withA).useStores(([{ value }], found) => {
          for (let i = 0; i < found.length; i++) world.spawn(B({ value: value[found[i].id()] }));
        }),
      despawn: () => {
        for (const entity of world.query(withA)) entity.destroy();
      },
      add: () =>
        world.query(withA).useStores(([{ value }], found) => {
          for (let i = 0; i < found.length; i++) found[i].add(B({ value: value[found[i].id()] }));
        }),
      remove: () => {
        for (const entity of world.query(withA)) entity.remove(A);
      },
    };
    return byKind[kind];
  });
  return {
    step: () => {
      for (const system of systems) system();
    },
    checksum: () =>
      checksumOf((name) => world.query(traits[name]).map((entity) => entity.get(traits[name])?.value ?? 0)),
  };
}
