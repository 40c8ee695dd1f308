import {
  addComponent,
  addEntity,
  commitRemovals,
  createEntityIndex,
  createWorld,
  removeComponent,
  removeEntity,
  type World,
} from 'bitecs';
import { type ReadonlyWorld, type Schema, type Simulation, watchEntities } from 'tickproof';

/** A bitecs world that follows a simulation. */
export interface Mirror<S extends Schema = Schema> {
  /** Its entity ids are the simulation's, so add no entities of your own. Components of your own are fine. */
  readonly world: World;
  /** The simulation's own columns, for reading. */
  readonly components: Pick<ReadonlyWorld<S>, keyof S['components'] & keyof ReadonlyWorld<S>>;
  /** Stops following. The world stays as it is. */
  close(): void;
}

/** bitecs hands out the first id past the living ones in its index, so this puts the wanted one there. */
function offerId(index: ReturnType<typeof createEntityIndex>, id: number): void {
  const { dense, sparse, aliveCount } = index;
  while (index.maxId < id) sparse[++index.maxId] = dense.push(index.maxId) - 1;
  const displaced = dense[aliveCount];
  dense[sparse[id]] = displaced;
  sparse[displaced] = sparse[id];
  dense[aliveCount] = id;
  sparse[id] = aliveCount;
}

/** Makes a bitecs world that follows a simulation through steps and restores. Reading it never affects the run. */
export function mirrorWorld<S extends Schema>(simulation: Simulation<S>): Mirror<S> {
  const index = createEntityIndex();
  const world: World = createWorld(index);
  const components: Record<string, unknown> = {};
  for (const name of Object.keys(simulation.game.schema.components))
    components[name] = Reflect.get(simulation.world, name);

  const close = watchEntities(simulation, (entity, before, after) => {
    if (!after) {
      removeEntity(world, entity);
      return;
    }
    if (!before) {
      offerId(index, entity);
      addEntity(world);
    }
    for (const name of before ?? []) {
      if (after.includes(name)) continue;
      // Otherwise bitecs tells of a waiting removal again.
      commitRemovals(world);
      removeComponent(world, entity, components[name]);
    }
    // Wrapped, or a field named `component` or `data` would be taken for a setter's.
    for (const name of after) if (!before?.includes(name)) addComponent(world, entity, { component: components[name] });
  });
  return { world, components: components as Mirror<S>['components'], close };
}
