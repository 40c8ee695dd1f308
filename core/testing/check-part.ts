import { withoutPrefixes } from './guide/corpus.js';
import { type Coverage, mergeCoverage, unreachedOf } from './harness/coverage.js';
import type { TestCase } from './harness/fault.js';
import type { Warning } from './harness/warnings.js';
import type { Failure, Report } from './report.js';

/** What one search has found. A check on several threads is made of several. */
export interface CheckPart {
  readonly report: Report;
  /** The runs that reached something which the corpus that it started from did not. */
  readonly corpus: readonly TestCase[];
  readonly coverage: Coverage;
  /** The names of the `sometimes` that fail the check if no part reaches them. */
  readonly required: readonly string[];
  /** What each of the report's warnings is about. */
  readonly warningSubjects: readonly string[];
}

export const unreachedSometimes = (property: string): Failure => ({
  property,
  message: 'no run reached it; if it can happen, lead the search there with explore or a bot, or search longer',
});

/** The first warning on each subject. One part that played little says nothing of the whole. */
function mergeWarnings(parts: readonly CheckPart[]): Map<string, Warning> {
  const isInAll = (subject: string): boolean => parts.every(({ warningSubjects }) => warningSubjects.includes(subject));
  const merged = new Map<string, Warning>();
  for (const { report, warningSubjects } of parts) {
    for (const [index, warning] of report.warnings.entries()) {
      const subject = warningSubjects[index];
      if (!merged.has(subject) && (warning.kind !== 'little played' || isInAll(subject))) merged.set(subject, warning);
    }
  }
  return merged;
}

/** The parts as one, with the seed of the first, and the failure of the first that has a failing run. */
export function mergeParts(parts: readonly CheckPart[]): CheckPart {
  const reports = parts.map(({ report }) => report);
  const [first] = reports;
  const { required } = parts[0];
  type Count = { [Key in keyof Report]-?: Report[Key] extends number ? Key : never }[keyof Report];
  const sum = (key: Count): number => reports.reduce((total, report) => total + report[key], 0);
  const most = (key: Count): number => Math.max(...reports.map((report) => report[key]));
  const sumEach = (key: 'sometimes' | 'outcomes'): Record<string, number> => {
    const totals = new Map<string, number>();
    for (const [name, count] of reports.flatMap((report) => Object.entries(report[key]))) {
      totals.set(name, (totals.get(name) ?? 0) + count);
    }
    return Object.fromEntries(totals);
  };

  const sometimes = sumEach('sometimes');
  const failures = reports.flatMap(({ failure }) => failure ?? []);
  const isMissing = ({ property }: Failure): boolean => required.includes(property);
  const missing = failures.some(isMissing) ? required.find((name) => sometimes[name] === 0) : undefined;
  const failure =
    failures.find(({ replay }) => replay !== undefined) ??
    (missing === undefined ? failures.find((one) => !isMissing(one)) : unreachedSometimes(missing));
  const warnings = mergeWarnings(parts);
  const coverage = mergeCoverage(parts.map((part) => part.coverage));
  const report: Report = {
    ...first,
    failure,
    warnings: [...warnings.values()],
    proof: failure?.replay ? undefined : reports.find(({ proof }) => proof)?.proof,
    unreached: unreachedOf(coverage),
    seeds: sum('seeds'),
    runs: sum('runs'),
    ticks: sum('ticks'),
    longestRun: most('longestRun'),
    auditedTicks: sum('auditedTicks'),
    // Parts do not know which of theirs are the same, so these are the least that there were.
    situations: most('situations'),
    optionSets: most('optionSets'),
    refusals: [...new Set(reports.flatMap(({ refusals }) => refusals))],
    sometimes,
    outcomes: sumEach('outcomes'),
  };
  const corpus = withoutPrefixes(parts.flatMap((part) => part.corpus));
  return { report, corpus, coverage, required, warningSubjects: [...warnings.keys()] };
}
