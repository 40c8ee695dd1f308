import type { OptionSet } from './fault.js';
import type { Plan, Progress } from './plan.js';
import type { Referee } from './referee.js';

/** Counts what a check has played. */
export class Tally {
  runs = 0;
  ticks = 0;
  longestRun = 0;
  situations = 0;
  readonly optionSets = new Set<string>();
  /** Why the game refused each set of options that it did. */
  readonly refusals = new Map<string, string>();
  readonly outcomes = new Map<string, number>();
  /** For each `sometimes`, how many runs reached it. */
  readonly reached: number[];

  constructor(private readonly plan: Plan) {
    this.reached = plan.claims.sometimes.map(() => 0);
  }

  /** Counts the run that a referee has just played from this tick. */
  add({ engine, reached }: Referee, firstTick: number): void {
    const { tick, outcome } = engine;
    this.runs++;
    this.ticks += tick - firstTick;
    this.longestRun = Math.max(this.longestRun, tick);
    if (outcome !== undefined) this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
    for (const index of reached) this.reached[index]++;
  }

  /** The first `sometimes` that has to be reached and is not. */
  missing(): string | undefined {
    const { claims, required } = this.plan;
    return claims.sometimes.find(({ name }, index) => this.reached[index] === 0 && required.includes(name))?.name;
  }

  announce(phase: Progress['phase']): void {
    this.plan.onProgress?.({ phase, runs: this.runs, ticks: this.ticks });
  }
}

export const keyOf = (options: OptionSet): string => JSON.stringify(options);
