import { type Command, InvalidArgumentError } from 'commander';
import { gameCommand, jsonFlag, positiveNumber, setFlag } from '../flags.js';
import type { MutateFlags } from '../mutate/run-mutate.js';
import { addRunnerFlags } from '../tasks/open-runner.js';
import { timeoutFlag } from '../threads/watchdog.js';

const EXAMPLES = `
Examples:
  tickproof mutate pepita
  tickproof mutate ./my-game.ts --only systems/combat.ts --only data.ts:10-40
  tickproof mutate ./my-game.ts --min-score 90% --out mutants.html`;

const add = (place: string, earlier: readonly string[] = []): string[] => [...earlier, place];

function share(text: string): number {
  const [, digits, sign] = /^(\d{0,3}\.?\d{1,9})(%?)$/.exec(text) ?? [];
  const value = Number(sign ? `${digits}e-2` : digits);
  if (value <= 1) return value;
  throw new InvalidArgumentError('Use a share such as 0.9, or a percentage such as 90%.');
}

export function addMutate(program: Command): void {
  const command = gameCommand(
    program,
    'mutate',
    'make each small change to the rules, and see if the properties notice',
  )
    .option('--only <place>', 'only this file or folder, FILE:LINE or FILE:FIRST-LAST; repeatable', add)
    .option('--seed <seed>', 'fixes all that the checks draw (default: 1)')
    .addOption(setFlag())
    .option('--effort <times>', 'scales the work spent on a mutant before it counts as missed', positiveNumber, 1)
    .option('--min-score <share>', 'exit with status 1 if the score is below this, such as 0.9 or 90%', share)
    .addOption(timeoutFlag());
  addRunnerFlags(command)
    .option('--out <file>', 'where to write the HTML report (default: .tickproof/GAME-mutants.html)')
    .addOption(jsonFlag())
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, flags: MutateFlags) => {
      // Its parser is large, and no other command should wait for that to load.
      process.exitCode = await (await import('../mutate/run-mutate.js')).runMutate(name, flags);
    });
}
