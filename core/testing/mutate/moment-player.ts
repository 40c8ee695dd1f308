import { InputError } from '../../errors.js';
import { type Hold, HoldReader, takeTicks, ticksOf } from '../../holds.js';
import { NO_INPUT } from '../../input.js';
import { type Counterexample, faultOf, type OptionSet, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { PropertyRunner } from '../harness/property-runner.js';
import type { PropertyLists } from '../harness/settings.js';
import { keyOf } from '../harness/statistics.js';
import type { Moment } from './moment-sampler.js';

/** What came of playing on from a moment. */
export interface Played {
  /** Its test case is the whole run. From setup, a mutant may not come to the same moment. */
  readonly counterexample?: Counterexample;
  /** The indexes of the `sometimes` that it reached. */
  readonly reached: readonly number[];
}

/** A run's input up to a tick, with none after its end. */
function inputsUpTo({ inputs }: TestCase, tick: number): Hold[] {
  return takeTicks([...inputs, { ticks: Math.max(1, tick - ticksOf(inputs)), actions: NO_INPUT }], tick);
}

/** Plays a mutant against the properties, from the unmutated game's moments and with its input. */
export class MomentPlayer {
  private readonly runners = new Map<string, PropertyRunner | undefined>();

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly properties: PropertyLists,
  ) {}

  /** Whether it has a world for this moment already. Making one costs as much as hundreds of ticks. */
  isReadyFor({ run }: Moment): boolean {
    return this.runners.has(keyOf(run.testCase.options));
  }

  play({ run: { testCase }, tick, before }: Moment, ticks: number, isOver = (): boolean => false): Played {
    const reader = new HoldReader(testCase.inputs);
    reader.position = before?.tick ?? 0;
    let reached: readonly number[] = [];
    const fault = this.unlessUnfit(() =>
      faultOf(() => {
        const runner = this.runnerFor(testCase.options);
        if (runner === undefined) return;
        const { engine } = runner;
        if (before) runner.resume(before);
        else runner.begin(testCase);
        // A world that breaks the mutated game's properties as it stands is none of that game's.
        if (before && !this.isPossible(runner)) return;
        reached = runner.reached;
        while (engine.tick < tick + ticks - 1 && engine.outcome === undefined && !isOver()) runner.step(reader.read());
      }),
    );
    const counterexample = fault && { fault, testCase: { ...testCase, inputs: inputsUpTo(testCase, fault.tick) } };
    return { counterexample, reached };
  }

  /** Plays a whole run. */
  replay(testCase: TestCase): Played {
    return this.play({ run: { testCase }, tick: 0, before: undefined, rank: 0 }, ticksOf(testCase.inputs) + 1);
  }

  private isPossible({ engine: { world } }: PropertyRunner): boolean {
    try {
      return this.properties.always.every(({ test }) => test(world, world));
    } catch {
      return false;
    }
  }

  private runnerFor(options: OptionSet): PropertyRunner | undefined {
    const key = keyOf(options);
    if (!this.runners.has(key)) {
      this.runners.set(key, undefined);
      this.runners.set(key, new PropertyRunner(this.instrumented, this.properties, options));
    }
    return this.runners.get(key);
  }

  /** A mutant may refuse the options, or have another capacity or count of players. */
  private unlessUnfit<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (thrown) {
      if (thrown instanceof InputError) return undefined;
      throw thrown;
    }
  }
}
