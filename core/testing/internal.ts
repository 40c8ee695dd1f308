// For the command and the source transform alone.

export { parseSite, type Source } from '../files/stack.js';
export { normalizeSeed } from '../random.js';
export { checkInHost, checkPart } from './check.js';
export { type CheckPart, mergeParts } from './check-part.js';
export { compareVersions } from './compare/comparison.js';
export { record } from './explain/record.js';
export { traceTick } from './explain/trace-tick.js';
export { counted, failureLines, reportLines, scriptLines } from './format-report.js';
export { withoutPrefixes } from './guide/corpus.js';
export { formatLcov } from './harness/coverage.js';
export type { TestCase } from './harness/fault.js';
export type { Host } from './harness/host.js';
export { Judge, type Mutants } from './mutate/judge.js';
export type { Verdict } from './mutate/verdict.js';
export { solveWithin } from './solve-game.js';
export type { Branch } from './traps/branch-counts.js';
export { MEASURED_FUNCTIONS, MEASURED_METHODS } from './traps/distances.js';
export { FirstResults } from './traps/first-results.js';
export { loadWithVariants, type Variant } from './traps/nudges.js';
export { Probes } from './traps/probes.js';
export { LOADING, type LoadListener, Traps } from './traps/traps.js';
