export { arbitraryInputs, arbitraryOptions } from './arbitraries.js';
export { assertGame, checkGame } from './check.js';
export { formatReport } from './format-report.js';
export type { CheckSettings, Progress } from './plan.js';
export type { Failure, Report } from './report.js';
