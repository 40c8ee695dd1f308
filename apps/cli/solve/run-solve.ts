import { checkWritable } from '../files.js';
import { readSettings } from '../flags.js';
import { loadGame } from '../load-game.js';
import { print, printJson } from '../output.js';
import { attempt, statusOf } from './attempt.js';
import { documentOf, solutionLines } from './show-solution.js';
import type { SolveFlags } from './solve-flags.js';
import { runSweep } from './sweep.js';

/** Returns the exit status. */
export async function runSolve(name: string, flags: SolveFlags): Promise<number> {
  const game = await loadGame(name);
  const settings = readSettings(game, flags.set);
  if (flags.out !== undefined) checkWritable(flags.out);
  if (flags.sweep !== undefined) return runSweep(game, name, settings, flags, flags.sweep);
  const result = attempt(game, settings, flags);
  if (flags.json) printJson(documentOf(result, flags));
  else print(...solutionLines(result, game, name, settings, flags));
  return statusOf(result);
}
