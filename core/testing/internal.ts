// For the command alone.
export { checkWithTraps } from './check.js';
export { reportLines } from './format-report.js';
export { Traps } from './harness/traps.js';
