import * as v from 'valibot';
import { integer } from '../tasks/fields.js';

/** Values are counted exactly until there are more different ones than this. */
const MOST_VALUES = 4096;
const MOST_BINS = 10;
export const PERCENTILES = [1, 5, 25, 50, 75, 95, 99] as const;

export const SAVED_DISTRIBUTION = v.object({ width: v.number(), counts: v.array(v.tuple([v.number(), integer(1)])) });

/** The values from `from` up to `to`. It has `to` itself only if it is the last bin of values that are not all whole. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/**
 * Percentiles and a histogram of finite numbers, in constant memory. Past the limit, values are rounded down to multiples of
 * a power of two, which doubles as needed and so stays under 1/2000 of their range.
 */
export class Distribution {
  /** 0 while the values are exact. */
  private width = 0;
  private counts = new Map<number, number>();

  add(value: number): void {
    if (!Number.isFinite(value)) return;
    this.count(value, 1);
    while (this.counts.size > MOST_VALUES) this.coarsen();
  }

  /** `least` is the least value added, which rounding may have moved. */
  describe(least: number): { percentiles: Record<string, number>; histogram: Bin[] } {
    const floor = Number.isFinite(least) ? least : Number.NEGATIVE_INFINITY;
    const sorted = this.sorted().map(([value, count]): [number, number] => [Math.max(floor, value), count]);
    if (sorted.length === 0) return { percentiles: {}, histogram: [] };
    return { percentiles: percentilesOf(sorted), histogram: histogramOf(sorted) };
  }

  save(): v.InferOutput<typeof SAVED_DISTRIBUTION> {
    return { width: this.width, counts: [...this.counts] };
  }

  restore({ width, counts }: v.InferOutput<typeof SAVED_DISTRIBUTION>): void {
    this.width = width;
    this.counts = new Map(counts);
  }

  private sorted(): [number, number][] {
    return [...this.counts].sort(([a], [b]) => a - b);
  }

  private count(value: number, times: number): void {
    const rounded = Math.floor(value / this.width) * this.width;
    const key = Number.isFinite(rounded) ? rounded : value;
    this.counts.set(key, (this.counts.get(key) ?? 0) + times);
  }

  private coarsen(): void {
    const sorted = this.sorted();
    const gaps = sorted.slice(1).map(([value], index) => value - sorted[index][0]);
    this.width = 2 * this.width || 2 ** Math.floor(Math.log2(Math.min(...gaps)));
    this.counts = new Map();
    for (const [value, times] of sorted) this.count(value, times);
  }
}

type Counts = readonly (readonly [value: number, count: number])[];

/** By nearest rank: the least value that so many of the runs do not exceed. */
function percentilesOf(sorted: Counts): Record<string, number> {
  let total = 0;
  const running = sorted.map(([, count]) => (total += count));
  const at = (percent: number): number => sorted[running.findIndex((sum) => 100 * sum >= percent * total)][0];
  return Object.fromEntries(PERCENTILES.map((percent) => [`p${percent}`, at(percent)]));
}

function histogramOf(sorted: Counts): Bin[] {
  const [[least], [most]] = [sorted[0], sorted[sorted.length - 1]];
  // Whole numbers get whole bins, or some bins would span more of them than others.
  const isWhole = sorted.every(([value]) => Number.isSafeInteger(value));
  const width = isWhole ? Math.ceil((most - least + 1) / MOST_BINS) : most / MOST_BINS - least / MOST_BINS;
  const length = isWhole ? Math.ceil((most - least + 1) / width) : width > 0 ? MOST_BINS : 1;
  const edge = (index: number): number => (index === length && !isWhole ? most : least + index * width);
  const bins = Array.from({ length }, (_, index) => ({ from: edge(index), to: edge(index + 1), count: 0 }));
  for (const [value, count] of sorted) (bins.findLast(({ from }) => from <= value) ?? bins[0]).count += count;
  return bins;
}

/** A character for each bin. Only an empty one is blank. */
export function sparkline(bins: readonly Bin[]): string {
  const tallest = Math.max(...bins.map(({ count }) => count));
  return bins.map(({ count }) => ' ▁▂▃▄▅▆▇█'[Math.ceil((8 * count) / tallest)]).join('');
}
