import { type Command, Option } from 'commander';
import { LIMITS } from '../../../core/internal.js';
import type { CheckFlags } from '../check/check-flags.js';
import { superviseCheck } from '../check/supervise.js';
import { gameCommand, jsonFlag, positiveNumber, setFlag, wholeNumber } from '../flags.js';
import { sameAsFlag } from '../same-as/flag.js';
import { addRunnerFlags } from '../tasks/open-runner.js';
import { timeoutFlag } from '../threads/watchdog.js';

const EXAMPLES = `
Examples:
  tickproof check pepita
  tickproof check ./my-game.ts --seconds 60 --seed 2 --out bug.json
  tickproof check ./my-game.ts --corpus corpus --lcov lcov.info
  tickproof check ./my-game.ts --seconds 3600 --jobs 8
  tickproof check ./my-game.ts --replay my-recording.json`;

const add = (name: string, earlier: CheckFlags['bot']): string[] => [...(earlier || []), name];

export function addCheck(program: Command): void {
  const command = gameCommand(
    program,
    'check',
    "search for a run that breaks a game's properties, and shrink it to a replay",
  )
    .option('--seed <seed>', 'fixes all that the check draws (default: 1)')
    .option('--runs <count>', 'play this many runs, in place of the default budget', wholeNumber(1, 1_000_000_000))
    .option('--seconds <seconds>', 'search for this long, in place of the default budget', positiveNumber)
    .option('--ticks <count>', 'the last tick that a run may reach (default: 36000)', wholeNumber(0, LIMITS.ticks))
    .addOption(setFlag())
    .addOption(sameAsFlag())
    .option('--bot <name>', "a bot to play stretches; repeatable (default: the game's own)", add)
    .option('--no-bot', 'let no bot play')
    .addOption(
      new Option('--replay <file>', 'check and shrink this recording, in place of a search').conflicts([
        'runs',
        'seconds',
        'ticks',
        'set',
        'bot',
        'corpus',
        'jobs',
        'queue',
      ]),
    )
    .option('--corpus <folder>', 'start from the replays in this folder, and add the runs that reach something new')
    .option('--require <name>', 'a sometimes that must be reached, however the check is narrowed; repeatable', add)
    .option('--strict', 'fail on a warning')
    .addOption(timeoutFlag());
  addRunnerFlags(command, '1')
    .option('--out <file>', "where to write a failure's replay (default: a new file in .tickproof/)")
    .option('--lcov <file>', "write the coverage of the rules' branches, as lcov")
    .addOption(jsonFlag())
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, flags: CheckFlags) => {
      process.exitCode = await superviseCheck(name, flags);
    });
}
