import type { Source } from '../../files/stack.js';

/** The entry of a function, an arm of a choice, or the body of a loop. Its numbers count from its module's first branch. */
export interface Branch extends Source {
  /** The entry of the function that it lies in, which for an entry is itself. */
  readonly owner: number;
  /** The lines of the statements in it, but not of those within them. */
  readonly lines?: readonly number[];
  /** For an entry, those of the functions that it holds or names. */
  readonly uses?: readonly number[];
}

/** Counts how often instrumented code takes each of its branches. */
export class BranchCounts {
  /** By branch, for `setup`, the systems and `outcome`, and for all other code. */
  byRules = new Float64Array(0);
  byReaders = new Float64Array(0);
  /** The one of those two that counts now. */
  current = this.byReaders;
  /** The branches whose count by the rules has left 0 or a power of two, until whoever steers by them has read it. */
  readonly doubled: number[] = [];
  /** The number of the first branch of each module, by its table of `Branch`es as JSON. */
  readonly modules = new Map<string, number>();
  private earlier: number[] = [];

  /** A module that is loaded again gets the numbers that it had. */
  register(table: string, count: number): number {
    const known = this.modules.get(table);
    if (known !== undefined) return known;
    const first = this.byRules.length;
    const isOfRules = this.current === this.byRules;
    [this.byRules, this.byReaders] = [this.byRules, this.byReaders].map((counts) => {
      const longer = new Float64Array(first + count);
      longer.set(counts);
      return longer;
    });
    this.current = isOfRules ? this.byRules : this.byReaders;
    this.modules.set(table, first);
    return first;
  }

  noteDoubling(branch: number): void {
    // In a cycle of imports, a function can run before its module has its numbers.
    if (this.current === this.byRules && branch >= 0) this.doubled.push(branch);
  }

  /** How often the rules have taken a branch since `clear`. */
  totalOf(branch: number): number {
    return this.byRules[branch] + (this.earlier[branch] ?? 0);
  }

  /** Lets every count double from 0 again, and keeps the totals. */
  restart(): void {
    this.earlier = Array.from(this.byRules, (_, branch) => this.totalOf(branch));
    this.byRules.fill(0);
    this.doubled.length = 0;
  }

  clear(): void {
    this.restart();
    this.earlier = [];
    this.byReaders.fill(0);
  }
}
