import type { Random } from '../random.js';
import type { Store } from '../storage/store.js';
import type { LooseBundle, Structure } from '../storage/structure.js';
import { fixedObject, Terms } from '../storage/terms.js';
import type { ReadonlyWorld, Term, World } from '../world.js';
import type { Events } from './events.js';
import type { InputState } from './input-state.js';

interface WorldParts {
  readonly store: Store;
  readonly structure: Structure;
  readonly inputState: InputState;
  readonly events: Events;
  readonly random: Random;
  readonly state: Record<string, unknown>;
  readonly options: unknown;
  readonly data: unknown;
}

type Ticking<W> = W & { tick: number; outcome: string | undefined };

/** The three faces of one world. */
export interface Worlds {
  readonly forSystems: Ticking<World>;
  readonly forReaders: Ticking<ReadonlyWorld>;
  /** Shows only what a save holds: no events, and nothing newly pressed. So a bot acts alike in a resumed run. */
  readonly forBots: Ticking<ReadonlyWorld>;
}

export function createWorlds({
  store,
  structure,
  inputState,
  events,
  random,
  state,
  options,
  data,
}: WorldParts): Worlds {
  const terms = new Terms(store);
  const held = (action: string, player = 0): boolean => inputState.held(action, player);
  const axis = (name: string, player = 0): number => inputState.axis(name, player);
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
    input: { held, axis, pressed: (action: string, player = 0): boolean => inputState.pressed(action, player) },
  };
  const writes = {
    query: (...given: Term[]): readonly number[] => terms.setOf(given).lend(store.turn),
    spawn: (bundle: LooseBundle): number => structure.spawn(bundle),
    despawn: (entity: number): void => structure.despawn(entity),
    add: (entity: number, bundle: LooseBundle): void => structure.add(entity, bundle),
    remove: (entity: number, component: Term): void => structure.remove(entity, terms.componentOf(component)),
    emit: (name: string, values?: Record<string, unknown>): void => events.emit(name, values),
    random,
  };

  const assemble = <W>(members: object, components: Terms['forReaders']): Ticking<W> => {
    const world = fixedObject([...Object.entries(members), ...components]);
    world.tick = 0;
    world.outcome = undefined;
    return Object.preventExtensions(world) as Ticking<W>;
  };
  return {
    forSystems: assemble({ ...reads, ...writes }, terms.forSystems),
    forReaders: assemble(reads, terms.forReaders),
    forBots: assemble({ ...reads, events: events.none, input: { held, axis, pressed: () => false } }, terms.forReaders),
  };
}
