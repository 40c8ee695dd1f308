import { createEntitySystem, World } from 'piecs/dist/index.mjs';
import type { Workload } from '../workload.js';
import { CAPACITY, type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

export function createCase({ entities, passes }: Case): Workload {
  const world = new World();
  const components = Object.fromEntries(
    NAMES.map((name) => [name, { id: world.createComponentId(), value: new Float64Array(CAPACITY) }]),
  );

  for (const [kind, a, b = a] of passes) {
    const [A, B] = [components[a], components[b]];
    const onlyB = world.prefabricate([B]);
    const byKind: Record<Pass[0], (found: ArrayLike<number>) => void> = {
      count: (found) => {
        for (let i = 0; i < found.length; i++) A.value[found[i]] += 1;
      },
      swap: (found) => {
        for (let i = 0; i < found.length; i++) {
          const entity = found[i];
          const value = A.value[entity];
          A.value[entity] = B.value[entity];
          B.value[entity] = value;
        }
      },
      spawn: (found) => {
        for (let i = 0; i < found.length; i++) B.value[world.createEntity(onlyB)] = A.value[found[i]];
      },
      despawn: (found) => {
        for (let i = found.length - 1; i >= 0; i--) world.deleteEntity(found[i]);
      },
      add: (found) => {
        for (let i = found.length - 1; i >= 0; i--) {
          B.value[found[i]] = A.value[found[i]];
          world.addComponent(found[i], B.id);
        }
      },
      remove: (found) => {
        for (let i = found.length - 1; i >= 0; i--) world.removeComponent(found[i], A.id);
      },
    };
    // A system runs once for each archetype, so without `not` it would meet the entities that it has just moved.
    world.registerSystem(
      createEntitySystem(byKind[kind], (query) =>
        kind === 'swap' ? query.every(A, B) : kind === 'add' ? query.every(A).not(B) : query.every(A),
      ),
    );
  }
  const kinds = entities.map((names) => world.prefabricate(names.map((name) => components[name])));
  world.initialize();
  for (const [index, names] of entities.entries()) {
    const entity = world.createEntity(kinds[index]);
    for (const name of names) components[name].value[entity] = startOf(name);
  }

  return {
    step: () => world.update(),
    checksum: () =>
      checksumOf((name) =>
        components[name].value.filter(
          (_, entity) => world.hasEntity(entity) && world.hasComponent(entity, components[name]),
        ),
      ),
  };
}
