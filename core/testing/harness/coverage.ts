import { parseSite, type Source } from '../../files/stack.js';
import type { Branch, BranchCounts } from '../traps/branch-counts.js';

/** A branch, and how often the rules and all other code took it. Its numbers are indexes into its coverage. */
export interface CountedBranch extends Branch {
  readonly byRules: number;
  readonly byReaders: number;
}

/** Every branch that has a probe, or none if the rules have none. */
export type Coverage = readonly CountedBranch[];

export function coverageOf(counts: BranchCounts): Coverage {
  const { byRules, byReaders } = counts;
  if (byRules.every((count) => count === 0)) return [];
  return counts.list().map((branch, index) => ({
    ...branch,
    ...parseSite(`${branch.file}:${branch.line}`),
    byRules: byRules[index],
    byReaders: byReaders[index],
  }));
}

/** The sum of some checks of one game. */
export function mergeCoverage(all: readonly Coverage[]): Coverage {
  const [first = [], ...others] = all.filter(({ length }) => length > 0);
  const sum = (index: number, by: 'byRules' | 'byReaders'): number =>
    others.reduce((total, other) => total + (other[index]?.[by] ?? 0), first[index][by]);
  return first.map((branch, index) => ({
    ...branch,
    byRules: sum(index, 'byRules'),
    byReaders: sum(index, 'byReaders'),
  }));
}

/** A function is part of the rules if they called it, or if nothing did and one that is part of them holds or names it. */
function ruleBranches(coverage: Coverage): CountedBranch[] {
  const rules = new Set(coverage.flatMap(({ owner, byRules }) => (byRules > 0 ? owner : [])));
  for (const entry of rules) {
    for (const used of coverage[entry].uses ?? []) if (coverage[used].byReaders === 0) rules.add(used);
  }
  return coverage.filter(({ owner }) => rules.has(owner));
}

/** By file and then by line, each file's in one list. */
function byFile(branches: readonly CountedBranch[]): [file: string, branches: CountedBranch[]][] {
  const files = [...new Set(branches.map(({ file }) => file))].sort();
  return files.map((name) => [name, branches.filter(({ file }) => file === name).sort((a, b) => a.line - b.line)]);
}

/** The lines with a branch of the rules that no run took, or undefined if the rules had no probes. */
export function unreachedOf(coverage: Coverage): Source[] | undefined {
  if (coverage.length === 0) return undefined;
  return byFile(ruleBranches(coverage).filter(({ byRules }) => byRules === 0)).flatMap(([file, branches]) =>
    [...new Set(branches.map(({ line }) => line))].map((line) => ({ file, line })),
  );
}

/** The rules' coverage as an lcov tracefile. It has the lines whose count is known: where a branch starts, and all of one not taken. */
export function formatLcov(coverage: Coverage): string {
  const records = byFile(ruleBranches(coverage)).flatMap(([file, branches]) => {
    const counts = new Map<number, number>();
    for (const { line, lines = [], byRules } of branches) {
      for (const one of [line, ...lines.slice(0, byRules > 0 ? 1 : undefined)]) {
        counts.set(one, Math.max(byRules, counts.get(one) ?? 0));
      }
    }
    const lines = [...counts].sort(([a], [b]) => a - b);
    return [
      `SF:${file}`,
      ...branches.map(({ line, byRules }, index) => `BRDA:${line},0,${index},${byRules}`),
      `BRF:${branches.length}`,
      `BRH:${branches.filter(({ byRules }) => byRules > 0).length}`,
      ...lines.map(([line, count]) => `DA:${line},${count}`),
      `LF:${lines.length}`,
      `LH:${lines.filter(([, count]) => count > 0).length}`,
      'end_of_record',
    ];
  });
  return ['TN:', ...records, ''].join('\n');
}
