import type { Random } from '../random.js';
import type { EntitySet } from '../storage/entity-set.js';
import { createUnique, fix, fixAsConstant } from '../storage/members.js';
import type { LooseBundle } from '../storage/prefab.js';
import type { Store } from '../storage/store.js';
import type { Structure } from '../storage/structure.js';
import { Terms } from '../storage/terms.js';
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

/** By then each system that runs in every tick has shown V8 its types. */
const WARM_UP_TICKS = 12;
/** A loop over fewer entities is not compiled during its first run. */
const LONG_LOOP = 1500;

/** The three faces of one world. Those for readers are made when they are first asked for. */
export class Worlds {
  readonly forSystems: Ticking<World>;
  private readers: Ticking<ReadonlyWorld> | undefined = undefined;
  private bots: Ticking<ReadonlyWorld> | undefined = undefined;
  private outcome: string | undefined = undefined;
  private warmUpTicks: number;
  private readonly terms: Terms;
  private readonly reads: Record<string, unknown>;

  constructor(private readonly parts: WorldParts) {
    const { store, structure, inputState, events, random, state, options, data } = parts;
    const terms = new Terms(store);
    const setOf = (...given: Term[]): EntitySet =>
      given.length > 0 && given.length <= 3 ? terms.setOfFew(given.length, ...given) : terms.setOfAny(...given);
    this.terms = terms;
    this.warmUpTicks = store.isFirst ? WARM_UP_TICKS : 0;
    this.reads = {
      // A reader gets a copy, which it may keep or sort without touching the run.
      query: (...given: Term[]): readonly number[] =>
        setOf(...given)
          .peek(store.turn)
          .slice(),
      not: (component: Term): Term => terms.not(component),
      single: (...given: Term[]): number => {
        const found = setOf(...given).peek(store.turn);
        return found.length === 1 ? found[0] : terms.refuseSingle(found.length, ...given);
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
      input: {
        held: (action: string, player = 0): boolean => inputState.held(action, player),
        pressed: (action: string, player = 0): boolean => inputState.pressed(action, player),
        axis: (name: string, player = 0): number => inputState.axis(name, player),
      },
    };
    const writes = {
      query: (...given: Term[]): readonly number[] => setOf(...given).lend(store.turn),
      spawn: (bundle: LooseBundle): number => structure.spawn(bundle),
      despawn: (entity: number): void => store.despawn(entity),
      add: (entity: number, bundle: LooseBundle): void => structure.add(entity, bundle),
      remove: (entity: number, component: Term): void => store.remove(entity, terms.componentOf(component)),
      emit: (name: string, values?: Record<string, unknown>): void => events.emit(name, values),
      random,
    };
    this.forSystems = this.assemble(writes, terms.forSystems, store.isFirst);
  }

  get forReaders(): ReadonlyWorld {
    this.readers ??= this.assemble({}, this.terms.forReaders());
    return this.readers;
  }

  /** Shows only what a save holds: no events, and nothing newly pressed. So a bot acts alike in a resumed run. */
  get forBots(): ReadonlyWorld {
    this.bots ??= this.assemble(
      { events: this.parts.events.none, input: { ...(this.reads.input as object), pressed: () => false } },
      this.terms.forReaders(),
    );
    return this.bots;
  }

  setTick(tick: number): void {
    if (this.warmUpTicks > 0) this.warmUp();
    this.forSystems.tick = tick;
    if (this.readers !== undefined) this.readers.tick = tick;
    if (this.bots !== undefined) this.bots.tick = tick;
  }

  setOutcome(outcome: string | undefined): void {
    this.outcome = outcome;
    if (this.readers !== undefined) this.readers.outcome = outcome;
    if (this.bots !== undefined) this.bots.outcome = outcome;
  }

  private warmUp(): void {
    if (--this.warmUpTicks === 0 && this.parts.store.highestId >= LONG_LOOP) this.terms.discardCompiledLoops();
  }

  private assemble<W>(own: Record<string, unknown>, terms: readonly Term[], asConstants = false): Ticking<W> {
    const { reads } = this;
    const { components } = this.parts.store.arena;
    const world = (asConstants ? createUnique() : {}) as Record<string, unknown>;
    const give = asConstants ? fixAsConstant : fix;
    world.tick = this.forSystems?.tick ?? 0;
    world.outcome = this.outcome;
    for (const name in reads) if (!(name in own)) give(world, name, reads[name]);
    for (const name in own) give(world, name, own[name]);
    for (let index = 0; index < terms.length; index++) give(world, components[index].name, terms[index]);
    return Object.preventExtensions(world) as Ticking<W>;
  }
}
