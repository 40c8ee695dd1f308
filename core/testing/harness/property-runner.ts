import type { Engine } from '../../engine/engine.js';
import { RandomStream } from '../../engine/random-stream.js';
import { messageOf, quote } from '../../errors.js';
import type { Input } from '../../input.js';
import { playHolds } from '../../play/run-loop.js';
import type { Snapshot } from '../../simulation.js';
import { Fault, type OptionSet, type TestCase } from './fault.js';
import type { InstrumentedGame } from './instrumented-game.js';
import type { Property, PropertyLists } from './settings.js';

/**
 * The world that `steps` get as `before`. It is always a restored copy, with no events and nothing newly pressed, so a
 * property sees the same whether its run began at setup or branched from a snapshot.
 */
export class PreviousWorld {
  readonly engine: Engine;
  private snapshot: Snapshot | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    options: OptionSet,
  ) {
    this.engine = instrumented.create(options);
  }

  copy(present: Engine): void {
    this.snapshot = this.instrumented.snapshot(present, this.snapshot);
    this.instrumented.restore(this.engine, this.snapshot);
  }
}

export const hasDrawn = ({ stream, seed }: Engine): boolean => stream.words().a !== new RandomStream(seed).words().a;

/** Plays runs under one set of options, and throws a `Fault` at the first tick that breaks a property. */
export class PropertyRunner {
  readonly engine: Engine;
  /** The indexes of the `sometimes` that the present run has reached, in that order. */
  readonly reached: number[] = [];
  /** Whether `setup` has been seen to draw a random number. */
  hasRandomStart = false;
  private readonly isReached: boolean[];
  private readonly previous: PreviousWorld | undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly properties: PropertyLists,
    options: OptionSet,
  ) {
    this.engine = instrumented.create(options);
    this.previous = properties.steps.length > 0 ? new PreviousWorld(instrumented, options) : undefined;
    this.isReached = properties.sometimes.map(() => false);
  }

  begin(testCase: Pick<TestCase, 'seed' | 'start'>): void {
    this.forget();
    this.instrumented.begin(this.engine, testCase);
    this.hasRandomStart ||= hasDrawn(this.engine);
    this.checkWorld();
  }

  /** Goes on from a tick that has been checked. */
  resume(snapshot: Snapshot): void {
    this.forget();
    this.instrumented.restore(this.engine, snapshot);
  }

  step(input: Input): void {
    const { engine, previous } = this;
    previous?.copy(engine);
    this.instrumented.step(engine, input);
    this.checkWorld();
    if (previous === undefined) return;
    for (const property of this.properties.steps)
      if (!this.holds(property, previous.engine)) this.fail(property, 'it is false of');
  }

  play(testCase: TestCase): void {
    this.begin(testCase);
    playHolds(this.engine, testCase.inputs, (input) => this.step(input));
  }

  private forget(): void {
    this.reached.length = 0;
    this.isReached.fill(false);
  }

  private checkWorld(): void {
    const { engine, isReached } = this;
    const { always, steps, sometimes } = this.properties;
    this.instrumented.budget.charge('property', engine, always.length + steps.length + sometimes.length);
    for (const property of always) if (!this.holds(property, engine)) this.fail(property, 'it is false after');
    for (let index = 0; index < sometimes.length; index++) {
      // Asked even once it is reached, so that one that throws does so in every playing of the run.
      if (!this.holds(sometimes[index], engine) || isReached[index]) continue;
      isReached[index] = true;
      this.reached.push(index);
    }
  }

  private holds({ name, label, test }: Property, first: Engine): boolean {
    const { world, tick } = this.engine;
    let verdict: unknown;
    try {
      this.instrumented.guard.enter(label);
      verdict = first === this.engine ? (test as (only: unknown) => unknown)(world) : test(first.world, world);
      this.instrumented.guard.leave();
    } catch (cause) {
      this.instrumented.release(tick, true);
      throw new Fault(name, `the property itself threw: ${messageOf(cause)}`, tick, { cause });
    }
    if (typeof verdict === 'boolean') return verdict;
    throw new Fault(name, `the property must return true or false, not ${quote(verdict)}`, tick);
  }

  private fail({ name }: Property, lead: string): never {
    const { tick } = this.engine;
    throw new Fault(name, `${lead} ${tick === 0 ? 'setup' : `tick ${tick}`}`, tick);
  }
}
