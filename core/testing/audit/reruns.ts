import type { Engine } from '../../engine/engine.js';
import { InputError, messageOf } from '../../errors.js';
import { HoldReader } from '../../holds.js';
import type { Input } from '../../input.js';
import type { Snapshot } from '../../simulation.js';
import { DETERMINISM, Fault, faultOf, type RerunKind, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { Settings } from '../harness/settings.js';
import type { Variant } from '../traps/nudges.js';
import { Readers } from './readers.js';
import { type Focus, Trace } from './trace.js';

/** How many times a run is saved and loaded, unless that would take more work than this. */
const RELOADS = 12;
const RELOADS_WORK = 30_000;
/** In how many of a run's ticks the readers look, besides those in focus. */
const LOOKS = 48;
/** `data` up to this size is compared after every system in focus, even before a write is suspected. */
const SMALL_DATA = 2048;

/** One run, played once as it is and then in each of the ways that must not change it. Each throws a `Fault`. */
export class Reruns implements Record<RerunKind, () => void> {
  /** The simulation of the first playing. */
  readonly engine: Engine;
  readonly trace: Trace;
  private readonly firstTick: number;
  /** One for each tick that was played. */
  private readonly inputs: Input[] = [];
  private readonly origin: Snapshot | undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly settings: Settings,
    private readonly testCase: TestCase,
    focus: Focus | undefined,
    /** Whether a fault has been seen, so that no cost is spared to find its source. */
    private readonly isThorough: boolean,
  ) {
    const engine = instrumented.create(testCase.options);
    const trace = new Trace(instrumented, focus);
    this.engine = engine;
    this.trace = trace;
    this.firstTick = testCase.start?.tick ?? 0;
    const data = this.watchData(engine, 'twin');
    trace.record(engine, this.firstTick, () => instrumented.begin(engine, testCase), data.note);
    this.origin = trace.error ? undefined : engine.snapshot();
    for (
      const script = new HoldReader(testCase.inputs);
      script.hasMore() && engine.outcome === undefined && !trace.error;
    ) {
      const input = script.read();
      data.check(isThorough);
      this.inputs.push(input);
      trace.record(engine, engine.tick + 1, () => instrumented.step(engine, input), data.note);
    }
    data.check(true);
  }

  get ticks(): number {
    return this.inputs.length;
  }

  twin(): void {
    const engine = this.instrumented.create(this.testCase.options);
    this.begin(engine, 'twin');
    for (const input of this.inputs) this.step(engine, input, 'twin');
  }

  /** Goes back to the start, and then plays every tick twice. */
  rewind(): void {
    const { engine, origin } = this;
    if (origin === undefined) return;
    engine.restore(origin);
    let snapshot: Snapshot | undefined;
    for (const input of this.inputs) {
      snapshot = this.instrumented.snapshot(engine, snapshot);
      this.step(engine, input, 'rewind');
      this.instrumented.restore(engine, snapshot);
      this.step(engine, input, 'rewind');
    }
  }

  reload(): void {
    const { instrumented, testCase, inputs } = this;
    const reloads = Math.min(RELOADS, Math.ceil(RELOADS_WORK / instrumented.reloadWork(this.engine)));
    const stride = Math.ceil(inputs.length / reloads);
    let engine = instrumented.create(testCase.options);
    let advice: string | undefined;
    this.begin(engine, 'reload');
    for (const [index, input] of inputs.entries()) {
      // Counted from the end, so that a shrunk run is still cut just before its last tick.
      if ((inputs.length - 1 - index) % stride === 0) {
        const saved = engine;
        advice = strayValue(saved) ?? advice;
        engine = this.loadAnew(saved);
        // Another game starts in the same process, and its `setup` may reset what this one keeps in a module.
        instrumented.begin(saved, testCase);
      }
      this.step(engine, input, 'reload', advice);
    }
  }

  watched(): void {
    const { instrumented, inputs, trace } = this;
    const engine = instrumented.create(this.testCase.options);
    const readers = new Readers(instrumented, this.settings, engine);
    const data = this.watchData(engine, 'watched');
    const stride = Math.ceil(inputs.length / LOOKS);
    const look = (): void => {
      if (engine.failure === undefined) readers.look(data.note);
      data.check(false);
    };
    this.begin(engine, 'watched');
    look();
    for (const [index, input] of inputs.entries()) {
      const isSeen =
        (inputs.length - 1 - index) % stride === 0 || (this.isThorough && trace.isInFocus(engine.tick + 1));
      if (isSeen) readers.beforeTick();
      this.step(engine, input, 'watched');
      if (isSeen) look();
    }
    data.check(true);
  }

  /** Plays the game as it might have loaded elsewhere: with all results nudged, and if that differs, with each. */
  nudged(): void {
    const { variants = [] } = this.instrumented.host;
    const together = variants.filter(({ culprit }) => culprit === undefined);
    let fault: Fault | undefined;
    for (const variant of together) fault ??= this.playVariant(variant);
    if (together.length > 0 && fault === undefined) return;
    for (const variant of variants) {
      const located = variant.culprit && this.playVariant(variant);
      if (located) throw located;
    }
    if (fault) throw fault;
  }

  private playVariant({ game, culprit }: Variant): Fault | undefined {
    const { instrumented, testCase, trace } = this;
    let fault: Fault | undefined;
    try {
      fault = faultOf(() => {
        const engine = instrumented.create(testCase.options, game);
        trace.compare(engine, this.firstTick, () => instrumented.begin(engine, testCase), 'nudged', '');
        for (const input of this.inputs) this.step(engine, input, 'nudged', '');
      });
    } catch (thrown) {
      // These options are not among the variant's.
      if (!(thrown instanceof InputError)) throw thrown;
    }
    if (fault === undefined || fault.stall) return fault;
    instrumented.deadline.lift();
    const lead = culprit?.message ?? 'a module used chance, a clock, a locale or inexact math while it loaded';
    const details = { system: fault.system, source: culprit?.source, rerun: 'nudged' } as const;
    return new Fault(DETERMINISM, `${lead}: ${fault.message}`, fault.tick, details);
  }

  private begin(engine: Engine, rerun: RerunKind): void {
    this.trace.compare(engine, this.firstTick, () => this.instrumented.begin(engine, this.testCase), rerun);
  }

  private step(engine: Engine, input: Input, rerun: RerunKind, advice?: string): void {
    this.trace.compare(engine, engine.tick + 1, () => this.instrumented.step(engine, input), rerun, advice);
  }

  private loadAnew(engine: Engine): Engine {
    try {
      return this.instrumented.reload(engine);
    } catch (cause) {
      if (cause instanceof Fault) throw cause;
      const message = `the world does not survive a save: ${messageOf(cause)}`;
      throw new Fault(DETERMINISM, message, engine.tick, { cause, rerun: 'reload' });
    }
  }

  /** `note` looks for a write by the part that has just run, and `check` throws for it, or looks for one by any part. */
  private watchData(engine: Engine, rerun: RerunKind): { note(system: string): void; check(isLooking: boolean): void } {
    const guard = this.instrumented.guardData(engine);
    let fault: Fault | undefined;
    const compare = (system: string | undefined): void => {
      this.instrumented.budget.chargeItems('dataValue', guard.size);
      const change = fault ? undefined : guard.change();
      if (change) fault = dataFault(change, engine.tick, system, rerun);
    };
    return {
      note: (system) => {
        if (this.isThorough || guard.size <= SMALL_DATA) compare(system);
      },
      check: (isLooking) => {
        if (isLooking) compare(undefined);
        if (fault) throw fault;
      },
    };
  }
}

export function dataFault(change: string, tick: number, system: string | undefined, rerun: RerunKind): Fault {
  const message = `${system ?? 'something'} changed ${change}; data is never saved or rewound, so it must stay constant`;
  return new Fault(DETERMINISM, message, tick, { system, rerun });
}

/** Advice about a value in a column whose entity lacks the component. A snapshot keeps such a value, but no save does. */
function strayValue({ store }: Engine): string | undefined {
  for (const { name, mask, bit, columns, boxed } of store.arena.components) {
    for (const [field, column] of columns) {
      const blank = boxed.find((one) => one.name === field)?.column.blank ?? 0;
      for (let entity = 0; entity <= store.highestId; entity++) {
        if (column[entity] === blank || mask[entity] & bit) continue;
        return `${name}.${field} was written for entity ${entity}, which has no ${name}, so the save left it out.`;
      }
    }
  }
  return undefined;
}
