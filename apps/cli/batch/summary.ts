import * as v from 'valibot';
import { table, wholeNumberText } from '../output.js';
import { ANY_NUMBER, integer } from '../tasks/fields.js';
import { Distribution, PERCENTILES, SAVED_DISTRIBUTION, sparkline } from './distribution.js';
import type { Row } from './rows.js';

/** The normal quantile for 95% confidence. */
const Z = 1.959964;

/** A game may put anything in its outcome, so only this many are counted apart. */
const MOST_OUTCOMES = 100;

interface Rate {
  /** Null for runs that had not ended. */
  readonly outcome: string | null;
  readonly count: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

/** Wilson's score interval, which stays honest for few runs and for rates near 0 or 1. */
function rateOf(outcome: string | null, count: number, runs: number): Rate {
  const centre = (count + (Z * Z) / 2) / (runs + Z * Z);
  const margin = (Z * Math.sqrt((count * (runs - count)) / runs + (Z * Z) / 4)) / (runs + Z * Z);
  return { outcome, count, rate: count / runs, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

const SAVED_SPREAD = v.object({
  sums: v.pipe(v.array(ANY_NUMBER), v.length(5)),
  distribution: SAVED_DISTRIBUTION,
});

export const SAVED_SUMMARY = v.object({
  runs: integer(0),
  errors: integer(0),
  firstError: v.optional(v.object({ error: v.string(), command: v.optional(v.string()) })),
  outcomes: v.array(v.tuple([v.nullable(v.string()), integer(1)])),
  spreads: v.array(v.tuple([v.string(), SAVED_SPREAD])),
});

type SavedSummary = v.InferOutput<typeof SAVED_SUMMARY>;
type Described = ReturnType<Distribution['describe']>;

/** One number over many runs, with Welford's running mean and variance. */
class Spread {
  private readonly distribution = new Distribution();
  private count = 0;
  private mean = 0;
  private squares = 0;
  private min = Number.POSITIVE_INFINITY;
  private max = Number.NEGATIVE_INFINITY;

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.count;
    this.squares += step * (value - this.mean);
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
    this.distribution.add(value);
  }

  describe(): Described {
    return this.distribution.describe(this.min);
  }

  save(): v.InferOutput<typeof SAVED_SPREAD> {
    return { sums: [this.count, this.mean, this.squares, this.min, this.max], distribution: this.distribution.save() };
  }

  restore({ sums, distribution }: v.InferOutput<typeof SAVED_SPREAD>): void {
    [this.count, this.mean, this.squares, this.min, this.max] = sums;
    this.distribution.restore(distribution);
  }

  toJSON(): { min: number; mean: number; max: number; deviation: number } {
    return {
      min: this.min,
      mean: this.mean,
      max: this.max,
      deviation: Math.sqrt(this.squares / Math.max(1, this.count - 1)),
    };
  }
}

/** Sums up rows as they pass, in constant memory. Rates and spreads are over the runs that did not throw. */
export class Summary {
  runs = 0;
  errors = 0;
  firstError: SavedSummary['firstError'];
  private readonly outcomes = new Map<string | null, number>();
  private readonly spreads = new Map<string, Spread>();

  add(row: Row): void {
    this.runs++;
    if (row.state === null) {
      this.errors++;
      this.firstError ??= { error: row.error, command: row.command };
      return;
    }
    const outcome = this.outcomes.has(row.outcome) || this.outcomes.size < MOST_OUTCOMES ? row.outcome : '(others)';
    this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
    this.spread('tick').add(row.tick);
    for (const name in row.state) {
      const value = row.state[name];
      // The mean of a boolean is how often it is true.
      if (typeof value === 'number' || typeof value === 'boolean') this.spread(`state.${name}`).add(Number(value));
    }
  }

  save(): SavedSummary {
    const { runs, errors, firstError, outcomes, spreads } = this;
    return {
      runs,
      errors,
      firstError,
      outcomes: [...outcomes],
      spreads: [...spreads].map(([name, spread]) => [name, spread.save()]),
    };
  }

  /** Goes on from a saved summary, in place of the rows that made it. */
  restore({ runs, errors, firstError, outcomes, spreads }: SavedSummary): void {
    Object.assign(this, { runs, errors, firstError });
    for (const [outcome, count] of outcomes) this.outcomes.set(outcome, count);
    for (const [name, saved] of spreads) this.spread(name).restore(saved);
  }

  toJSON(): {
    runs: number;
    errors: number;
    outcomes: Rate[];
    spread: Record<string, Spread>;
    distribution: Record<string, Described>;
  } {
    const { runs, errors } = this;
    const outcomes = [...this.outcomes].map(([outcome, count]) => rateOf(outcome, count, runs - errors));
    return {
      runs,
      errors,
      outcomes: outcomes.sort((a, b) => b.count - a.count),
      spread: Object.fromEntries(this.spreads),
      distribution: Object.fromEntries([...this.spreads].map(([name, spread]) => [name, spread.describe()])),
    };
  }

  lines(): string[] {
    if (this.outcomes.size === 0) return [];
    const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
    const number = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 2 });
    const { outcomes, distribution } = this.toJSON();
    const rates = outcomes.map(({ outcome, count, rate, low, high }) => [
      outcome ?? 'still running',
      wholeNumberText(count),
      percent(rate),
      `${percent(low)} to ${percent(high)}`,
    ]);
    const spreads = [...this.spreads].map(([name, spread]) => [name, ...Object.values(spread.toJSON()).map(number)]);
    const described = Object.entries(distribution).filter(([, { histogram }]) => histogram.length > 0);
    const titles = ['', ...PERCENTILES.map((percent) => (percent === 50 ? 'median' : `${percent}%`))];
    const ranks = described.map(([name, { percentiles }]) => [name, ...Object.values(percentiles).map(number)]);
    const pictures = ['min to max', ...described.map(([, { histogram }]) => sparkline(histogram))];
    return [
      '',
      ...table([['outcome', 'runs', 'rate', '95% interval'], ...rates], [1, 2, 3]),
      '',
      ...table([['', 'min', 'mean', 'max', 'deviation'], ...spreads], [1, 2, 3, 4]),
      '',
      ...table([titles, ...ranks], [1, 2, 3, 4, 5, 6, 7]).map((line, index) => `${line}  ${pictures[index]}`),
    ];
  }

  private spread(name: string): Spread {
    const spread = this.spreads.get(name) ?? new Spread();
    this.spreads.set(name, spread);
    return spread;
  }
}
