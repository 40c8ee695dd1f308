import type { Engine } from '../../engine/engine.js';
import type { OptionSet } from './fault.js';
import type { PropertyRunner } from './property-runner.js';
import type { Progress, Settings } from './settings.js';

/** A game may put its score in its outcome. */
const MOST_NEW_OUTCOMES = 16;

/** Counts what a check has played. */
export class Statistics {
  runs = 0;
  ticks = 0;
  /** How many times `setup` was played under a new seed. */
  seeds = 0;
  longestRun = 0;
  mostEntities = 0;
  /** The work of the runs themselves, without the audit's. */
  searchWork = 0;
  situations = 0;
  readonly optionSets = new Set<string>();
  /** Why the game refused each set of options that it did. */
  readonly refusals = new Map<string, string>();
  readonly outcomes = new Map<string, number>();
  /** For each `sometimes`, how many runs reached it. */
  readonly reached: number[];

  constructor(private readonly settings: Settings) {
    this.reached = settings.properties.sometimes.map(() => 0);
  }

  /** Counts the run that a runner has just played from this tick. */
  add({ engine, reached }: PropertyRunner, firstTick: number, hasOwnSeed = true): void {
    const { outcome } = engine;
    this.runs++;
    if (hasOwnSeed) this.seeds++;
    this.addTicks(engine, firstTick);
    if (outcome !== undefined) this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
    for (const index of reached) this.reached[index]++;
  }

  /** Counts ticks that are no run of their own. */
  addTicks({ tick, store }: Engine, firstTick: number): void {
    this.mostEntities = Math.max(this.mostEntities, store.highestId);
    this.ticks += tick - firstTick;
    this.longestRun = Math.max(this.longestRun, tick);
  }

  /** Whether the runner's run has reached a `sometimes` or an outcome that no run that was counted has. */
  isNews({ engine: { outcome }, reached }: PropertyRunner): boolean {
    const isNewOutcome = outcome !== undefined && !this.outcomes.has(outcome) && this.outcomes.size < MOST_NEW_OUTCOMES;
    return isNewOutcome || reached.some((index) => this.reached[index] === 0);
  }

  /** Counts a start that is no run of its own. */
  addStart({ reached }: PropertyRunner): void {
    this.seeds++;
    for (const index of reached) this.reached[index] ||= 1;
  }

  /** The first `sometimes` that has to be reached and is not. */
  missing(): string | undefined {
    const { properties, required } = this.settings;
    return properties.sometimes.find(({ name }, index) => this.reached[index] === 0 && required.includes(name))?.name;
  }

  announce(phase: Progress['phase']): void {
    this.settings.onProgress?.({ phase, runs: this.runs, ticks: this.ticks });
  }
}

export const keyOf = (options: OptionSet): string => JSON.stringify(options);
