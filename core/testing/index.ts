export { assertGame, checkGame } from './check.js';
export { formatReport } from './format-report.js';
export type { CheckSettings, Progress } from './harness/settings.js';
export { arbitraryInputs, arbitraryOptions } from './inputs/arbitraries.js';
export type { Failure, Report } from './report.js';
export type { SolveSettings } from './solve/settings.js';
export { type Solution, solveGame } from './solve-game.js';
