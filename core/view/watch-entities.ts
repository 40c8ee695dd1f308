import { engineOf } from '../engine/create-simulation.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import { type Archetype, VACANT } from '../storage/archetypes.js';
import { presenterOf } from './presenter.js';

/** The names of an entity's components, or undefined where there is no entity. */
type Names = readonly string[] | undefined;

/** All that has happened to one id since the listener last heard. */
interface Change {
  readonly from: Archetype;
  to: Archetype;
  /** Whether the entity that had the id at first is gone, even if another has it now. */
  hasLeft: boolean;
}

const names = new WeakMap<Archetype, Names>();

function namesOf(archetype: Archetype): Names {
  if (archetype.id !== VACANT && !names.has(archetype))
    names.set(archetype, Object.freeze(archetype.components.map(({ name }) => name)));
  return names.get(archetype);
}

/**
 * Tells of the entities that there are, and then, after each step and restore and before any renderer draws, of each that
 * entered, left or has other components. An id that passes to another entity leaves and enters. Returns the way to stop.
 */
export function watchEntities<S extends Schema>(
  simulation: Simulation<S>,
  listener: (entity: number, before: Names, after: Names) => void,
): () => void {
  const engine = engineOf(simulation);
  const { store } = engine;
  const changes = new Map<number, Change>();
  /** By id, the tick since which its entity is known to be the same one. */
  const knownSince: number[] = [];
  let { tick, seed } = engine;

  const note = (entity: number, from: Archetype, to: Archetype): Change => {
    const change = changes.get(entity) ?? { from, to, hasLeft: false };
    change.to = to;
    change.hasLeft ||= to.id === VACANT;
    changes.set(entity, change);
    return change;
  };

  /** A snapshot does not say who had an id. Only going back, and only to within its life, is an entity surely itself. */
  const noteRestore = (): void => {
    const isBack = engine.seed === seed && engine.tick <= tick;
    for (let entity = 1; entity <= store.highestId; entity++) {
      if (!store.exists(entity) || (isBack && knownSince[entity] <= engine.tick)) continue;
      note(entity, store.archetype(entity), store.archetype(entity)).hasLeft = true;
    }
  };

  const tell = (): void => {
    ({ tick, seed } = engine);
    for (const [entity, { from, to, hasLeft }] of changes) {
      changes.delete(entity);
      const [before, after] = [namesOf(from), namesOf(to)];
      if (before && hasLeft) listener(entity, before, undefined);
      if (!after) continue;
      const isNew = !before || hasLeft;
      if (isNew) knownSince[entity] = tick;
      if (isNew || from !== to) listener(entity, isNew ? undefined : before, after);
    }
  };

  for (let entity = 1; entity <= store.highestId; entity++)
    if (store.exists(entity)) note(entity, store.archetypes.byId[VACANT], store.archetype(entity));
  tell();

  // Changes come in the middle of a tick, where the listener could see half of one, so they wait for its end.
  const unwatch = store.sets.watch(note);
  const unfollow = presenterOf(simulation).follow((isStep) => {
    store.sets.flush();
    if (!isStep) noteRestore();
    tell();
  });
  return () => {
    unwatch();
    unfollow();
    changes.clear();
  };
}
