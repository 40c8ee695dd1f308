import { engineOf } from '../../engine/create-simulation.js';
import { Engine } from '../../engine/engine.js';
import { InputError, messageOf, SystemError } from '../../errors.js';
import type { Difference } from '../../files/differences.js';
import { openSave } from '../../files/load-save.js';
import type { Game } from '../../game.js';
import type { Input } from '../../input.js';
import type { Snapshot } from '../../simulation.js';
import { Fault, faultOf, NO_ERRORS, type TestCase } from '../harness/fault.js';
import type { Host } from '../harness/host.js';
import { InstrumentedGame } from '../harness/instrumented-game.js';
import { asRunOf, optionsFor } from './require-comparable.js';
import { type SharedParts, sharedParts } from './shared-parts.js';
import { describeDifferences, WorldComparer } from './world-comparer.js';

export const SAME_AS_BEFORE = 'same as before';

const OLD = 'the old version';

/** The old version's world beside one of the new. */
interface Shadow {
  readonly engine: Engine;
  readonly comparer: WorldComparer;
}

/**
 * A game whose old version plays along with each of its worlds, and which throws a `Fault` at the first difference.
 * So the search and the shrinker look for differences as they do for any failure.
 */
export class ComparedGame extends InstrumentedGame {
  /** Once this is false, the old version rests. It may be set again before a run begins. */
  isComparing = true;
  /** Those of the latest fault. */
  differences: readonly Difference[] = [];
  readonly parts: SharedParts;
  private readonly shadows = new WeakMap<Engine, Shadow>();
  private readonly oldSnapshots = new WeakMap<Snapshot, Snapshot>();
  /** A shadow is restored only when it is next played, which the world before a tick never is. */
  private readonly restored = new WeakMap<Engine, Snapshot>();

  constructor(
    game: Game,
    readonly old: Game,
    host: Host,
  ) {
    super(game, host);
    this.parts = sharedParts(old.schema, game.schema);
  }

  override begin(engine: Engine, testCase: Pick<TestCase, 'seed' | 'start'>): void {
    const { seed, start } = testCase;
    this.restored.delete(engine);
    this.compare(
      engine,
      () => super.begin(engine, testCase),
      (old) => {
        if (!start) old.reset(seed);
        else old.restore(engineOf(openSave(this.old, asRunOf(this.old, start))).snapshot());
      },
    );
  }

  override step(engine: Engine, input: Input): void {
    this.compare(
      engine,
      () => super.step(engine, input),
      (old) => old.step(...input),
    );
  }

  override snapshot(engine: Engine, reuse?: Snapshot): Snapshot {
    const old = this.isComparing ? this.shadowOf(engine).engine : undefined;
    const snapshot = super.snapshot(engine, reuse);
    if (old) this.oldSnapshots.set(snapshot, super.snapshot(old, this.oldSnapshots.get(snapshot)));
    return snapshot;
  }

  /** A snapshot that was not taken here must be one of the old version's that fits both. */
  override restore(engine: Engine, snapshot: Snapshot): void {
    super.restore(engine, snapshot);
    if (this.isComparing) this.restored.set(engine, this.oldSnapshots.get(snapshot) ?? snapshot);
  }

  private shadowOf(engine: Engine): Shadow {
    const shadow = this.shadows.get(engine) ?? this.createShadow(engine);
    const snapshot = this.restored.get(engine);
    if (snapshot === undefined) return shadow;
    this.restored.delete(engine);
    super.restore(shadow.engine, snapshot);
    return shadow;
  }

  private createShadow(engine: Engine): Shadow {
    let old: Engine;
    try {
      this.guard.enter(OLD);
      old = new Engine(this.old, optionsFor(this.old, engine.options));
    } catch (thrown) {
      this.release(0);
      if (!(thrown instanceof InputError)) throw thrown;
      throw this.fault(`only the old version refuses these options: ${thrown.message}`, 0);
    }
    this.budget.charge('create', old);
    if (old.players !== engine.players) throw this.fault(`players is ${engine.players}, but was ${old.players}`, 0);
    const shadow = { engine: old, comparer: new WorldComparer(old, engine, this.parts.names) };
    this.shadows.set(engine, shadow);
    return shadow;
  }

  private compare(engine: Engine, play: () => void, playOld: (old: Engine) => void): void {
    if (!this.isComparing) {
      play();
      return;
    }
    const { engine: old, comparer } = this.shadowOf(engine);
    const fault = faultOf(play);
    if (fault && (fault.property !== NO_ERRORS || fault.stall)) throw fault;
    const error = this.errorOf(() => playOld(old), engine.tick);
    this.budget.charge('tick', old);
    this.budget.charge('hash', old);
    // That both throw is no difference, but the run is over.
    if (fault && error) throw fault;
    if (fault) throw this.fault(`only in the new version, ${fault.message}`, fault.tick, fault);
    if (error) {
      const message = `only in the old version, ${error.system} threw: ${messageOf(error.cause)}`;
      throw this.fault(message, engine.tick, error);
    }
    const differences = comparer.differences();
    if (differences.length === 0) return;
    const found = this.fault(describeDifferences(differences), engine.tick);
    this.differences = differences;
    throw found;
  }

  private errorOf(playOld: () => void, tick: number): SystemError | undefined {
    try {
      this.traps.caller = OLD;
      this.probes?.countFor(true);
      this.guard.enter(OLD);
      playOld();
      return undefined;
    } catch (thrown) {
      if (thrown instanceof SystemError) return thrown;
      throw thrown;
    } finally {
      this.release(tick);
    }
  }

  private fault(
    message: string,
    tick: number,
    { system, cause }: Partial<Pick<Fault, 'system' | 'cause'>> = {},
  ): Fault {
    this.differences = [];
    return new Fault(SAME_AS_BEFORE, message, tick, { system, cause });
  }
}
