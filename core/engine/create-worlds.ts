import type { Random } from '../random.js';
import type { Store } from '../storage/store.js';
import type { LooseBundle, Structure } from '../storage/structure.js';
import { fixedObject, Terms } from '../storage/terms.js';
import type { ReadonlyWorld, Term, World } from '../world.js';
import type { Buttons } from './buttons.js';
import type { Events } from './events.js';

interface WorldParts {
  readonly store: Store;
  readonly structure: Structure;
  readonly buttons: Buttons;
  readonly events: Events;
  readonly random: Random;
  readonly state: Record<string, number>;
  readonly options: unknown;
  readonly data: unknown;
}

type Ticking<W> = W & { tick: number };

/** The three faces of one world. */
export interface Worlds {
  readonly forSystems: Ticking<World>;
  readonly forReaders: Ticking<ReadonlyWorld>;
  /** Shows only what a save holds: no events, and nothing newly pressed. So a bot acts alike in a resumed run. */
  readonly forBots: Ticking<ReadonlyWorld>;
}

export function createWorlds({ store, structure, buttons, events, random, state, options, data }: WorldParts): Worlds {
  const terms = new Terms(store);
  const held = (action: string, player = 0): boolean => buttons.held(action, player);
  const reads = {
    // A reader gets a copy, which it may keep or sort without touching the run.
    query: (...given: Term[]): readonly number[] => terms.setOf(given).peek(store.turn).slice(),
    not: (component: Term): Term => terms.not(component),
    single: (...given: Term[]): number => {
      const found = terms.setOf(given).peek(store.turn);
      if (found.length !== 1)
        throw new RangeError(`single(${terms.describe(given)}) matched ${found.length} entities, not 1`);
      return found[0];
    },
    has: (entity: number, component: Term): boolean => {
      const { mask, bit } = terms.componentOf(component);
      return (mask[entity] & bit) !== 0;
    },
    exists: (entity: number): boolean => store.exists(entity),
    state,
    options,
    data,
    events: events.lists,
    input: { held, pressed: (action: string, player = 0): boolean => buttons.pressed(action, player) },
  };
  const writes = {
    query: (...given: Term[]): readonly number[] => terms.setOf(given).lend(store.turn),
    spawn: (bundle: LooseBundle): number => structure.spawn(bundle),
    despawn: (entity: number): void => structure.despawn(entity),
    add: (entity: number, bundle: LooseBundle): void => structure.add(entity, bundle),
    remove: (entity: number, component: Term): void => structure.remove(entity, terms.componentOf(component)),
    emit: (name: string, values?: Record<string, number>): void => events.emit(name, values),
    random,
  };

  const assemble = <W>(members: object): Ticking<W> => {
    const world = fixedObject([...Object.entries(members), ...terms.components]);
    world.tick = 0;
    return Object.preventExtensions(world) as Ticking<W>;
  };
  return {
    forSystems: assemble({ ...reads, ...writes }),
    forReaders: assemble(reads),
    forBots: assemble({ ...reads, events: events.none, input: { held, pressed: () => false } }),
  };
}
