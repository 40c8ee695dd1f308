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
  /** The number of the first branch of each module, by its table of `Branch`es as JSON. */
  private readonly modules = new Map<string, number>();
  private readonly onLoading: number[] = [];
  private readonly parsed: Branch[] = [];

  /** A module that is loaded again gets the numbers that it had. */
  register(table: string, count: number): number {
    const known = this.modules.get(table);
    if (known !== undefined) return known;
    const first = this.byRules.length;
    [this.byRules, this.byReaders] = [this.byRules, this.byReaders].map((counts) => {
      const longer = new Float64Array(first + count);
      longer.set(counts);
      return longer;
    });
    this.modules.set(table, first);
    return first;
  }

  /** Every registered branch, with numbers that count from the first of all. */
  list(): readonly Branch[] {
    for (const [table, first] of this.modules) {
      if (first < this.parsed.length) continue;
      for (const branch of JSON.parse(table) as Branch[]) {
        this.parsed.push({ ...branch, owner: first + branch.owner, uses: branch.uses?.map((entry) => first + entry) });
      }
    }
    return this.parsed;
  }

  /** What ran while a module loaded stays counted, or a function that builds a table would seem never to be called. */
  clear(): void {
    for (const count of this.byReaders.subarray(this.onLoading.length)) this.onLoading.push(count);
    this.byRules.fill(0);
    this.byReaders.set(this.onLoading);
  }
}
