// For the command and the source transform alone.
export { checkInHost } from './check.js';
export { compareVersions } from './compare/comparison.js';
export { traceTick } from './explain/trace-tick.js';
export { counted, failureLines, reportLines, scriptLines } from './format-report.js';
export type { Host } from './harness/host.js';
export { Judge, type Mutants } from './mutate/judge.js';
export type { Verdict } from './mutate/verdict.js';
export { solveWithin } from './solve-game.js';
export { FirstResults } from './traps/first-results.js';
export { loadWithVariants, type Variant } from './traps/nudges.js';
export { Probes } from './traps/probes.js';
export { LOADING, type LoadListener, Traps } from './traps/traps.js';
