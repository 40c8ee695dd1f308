import { World } from 'miniplex';
import type { Workload } from '../workload.js';
import { type Case, checksumOf, startOf } from './rules.js';

type Thing = Record<string, number>;

export function createCase({ entities, passes }: Case): Workload {
  const world = new World<Thing>();
  for (const names of entities) world.add(Object.fromEntries(names.map((name) => [name, startOf(name)])));

  const systems = passes.map(([kind, a, b = a]) => {
    const body = {
      count: `entity.${a} += 1;`,
      swap: `const value = entity.${a}; entity.${a} = entity.${b}; entity.${b} = value;`,
      spawn: `world.add({ ${b}: entity.${a} });`,
      despawn: 'world.remove(entity);',
      add: `world.addComponent(entity, '${b}', entity.${a});`,
      remove: `world.removeComponent(entity, '${a}');`,
    }[kind];
    const query = kind === 'swap' ? world.with(a, b) : world.with(a);
    // Compiled from text, because a user writes `entity.A`; a shared `entity[name]` would be several times slower.
    return new Function('world', 'query', `return () => { for (const entity of query) { ${body} } }`)(
      world,
      query,
    ) as () => void;
  });
  return {
    step: () => {
      for (const system of systems) system();
    },
    checksum: () => checksumOf((name) => world.entities.flatMap((entity) => entity[name] ?? [])),
  };
}
