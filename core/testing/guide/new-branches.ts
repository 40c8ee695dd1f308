import type { BranchCounts } from '../traps/branch-counts.js';

/**
 * Notices when a branch of the rules is taken for the first time in a search. It looks after every tick, so it watches
 * only the untaken branches of the functions that the rules have entered, and the entries that those lead to.
 */
export class NewBranches {
  private watched: number[] = [];
  private readonly firstCounts: Float64Array;
  private looks = 0;

  constructor(private readonly counts: BranchCounts) {
    this.firstCounts = counts.byRules.slice();
  }

  /** One of the branches that are new since the last look, if any is. */
  look(): number | undefined {
    const { watched, firstCounts } = this;
    const { byRules } = this.counts;
    let found: number | undefined;
    for (const branch of watched) if (byRules[branch] > firstCounts[branch]) found = branch;
    // No branch leads to a system, or to a function of another module.
    this.looks++;
    if (found !== undefined || (this.looks & (this.looks - 1)) === 0) this.rewatch();
    return found;
  }

  private rewatch(): void {
    const list = this.counts.list();
    const isTaken = (branch: number): boolean => this.counts.byRules[branch] > this.firstCounts[branch];
    const used = new Set(list.flatMap(({ uses }, entry) => (uses && isTaken(entry) ? uses : [])));
    this.watched = [...list.keys()].filter(
      (branch) => !isTaken(branch) && (isTaken(list[branch].owner) || used.has(branch)),
    );
  }
}
