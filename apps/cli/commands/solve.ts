import type { Command } from 'commander';
import { gameCommand, jsonFlag, positiveNumber, setFlag, wholeNumber } from '../flags.js';
import type { SolveFlags } from '../solve/solve-flags.js';

const EXAMPLES = `
Examples:
  tickproof solve ./sokoban.ts --set level=2 --out win.json
  tickproof solve ./sokoban.ts --all
  tickproof solve ./sokoban.ts --set levels=@set.xsb --sweep level --hints --seconds 10

Exit status: 0 reached, 1 a property broke or the game threw, 2 bad usage or input, 3 proved impossible, 4 gave up.`;

export function addSolve(program: Command): void {
  gameCommand(program, 'solve', 'find a shortest way to a goal, or prove that there is none')
    .option('--goal <outcome>', 'an outcome, or the name of a sometimes', 'won')
    .option('--all', 'visit every state, and find those from which the goal cannot be reached')
    .option('--hints', "assume the game's hints: which states are the same, and how far the goal is")
    .option('--seed <seed>', 'a number or a text (default: 1)')
    .addOption(setFlag())
    .option('--sweep <option>', 'solve for each value of an option: NAME, NAME=FIRST..LAST or NAME=A,B,C')
    .option('--max-states <count>', 'give up after this many states (default: 10000000)', wholeNumber(1, 1e9))
    .option('--max-megabytes <count>', 'give up at this much memory (default: 1500)', wholeNumber(1, 1e6))
    .option('--seconds <seconds>', 'give up after this long', positiveNumber)
    .option('--out <file>', 'where to write the way as a replay (default: a new file in .tickproof/)')
    .addOption(jsonFlag())
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, flags: SolveFlags) => {
      // The testing kit takes longer to load than a whole `run` does.
      const { runSolve } = await import('../solve/run-solve.js');
      process.exitCode = await runSolve(name, flags);
    });
}
