import { configure } from '../../engine/configure.js';
import { type Counterexample, Fault, type OptionSet } from '../harness/fault.js';
import type { Statistics } from '../harness/statistics.js';
import { type ComparedGame, SAME_AS_BEFORE } from './compared-game.js';
import { optionsFor } from './require-comparable.js';

/** The first options that a search saw the new version refuse, and that the old one takes. */
export function refusalDifference(game: ComparedGame, { refusals }: Statistics): Counterexample | undefined {
  for (const [key, reason] of refusals) {
    const options: OptionSet = JSON.parse(key);
    try {
      configure(game.old, optionsFor(game.old, options));
    } catch {
      continue;
    }
    const fault = new Fault(SAME_AS_BEFORE, `only the new version refuses these options: ${reason}`, 0);
    return { fault, testCase: { seed: 1, options, inputs: [] } };
  }
  return undefined;
}
