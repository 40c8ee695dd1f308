import type { Engine } from '../../engine/engine.js';
import type { DataGuard } from './data-guard.js';
import type { Counterexample, TestCase } from './fault.js';

/** The run that a search is playing. */
export interface SearchRun {
  readonly engine: Engine;
  readonly data: DataGuard;
  /** The tick at which it began or branched. */
  readonly firstTick: number;
  /** The whole run so far, from setup. */
  testCase(): TestCase;
  /** The same for later, which costs nothing unless it is called. */
  keep(): () => TestCase;
}

/** Looks on while a search plays, and may find faults of its own. The audit is one. */
export interface RunObserver {
  /** Called when a run has begun or branched. */
  start(run: SearchRun): void;
  /** Must call `advance`, which plays one tick. May throw a `Fault`. */
  tick(run: SearchRun, advance: () => void): void;
  /** Called in place of `end` for a trial that a climb gives up for its next. */
  drop?(run: SearchRun): void;
  /** Called after a run that broke nothing. One that is novel went where none had been. */
  end(run: SearchRun, work: number, isNovel: boolean): Counterexample | undefined;
}
