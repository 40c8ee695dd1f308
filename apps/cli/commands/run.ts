import type { Command } from 'commander';
import { DEFAULT_RUN_TICKS } from '../../../core/internal.js';
import { gameCommand } from '../flags.js';
import { loadGame, refuseExit } from '../load-game.js';
import { recordRun } from '../record/record-run.js';
import { addRunFlags, finishRun, type RunFlags, startRun } from '../run-flags.js';

const EXAMPLES = `
Examples:
  tickproof run pepita --seed 7 --bot seeker --record run.json
  tickproof run pepita --set phase=3 --set map=@map.txt --inputs moves.txt
  tickproof run ./my-game.ts --bot random --ticks 600 --save half.json`;

export function addRun(program: Command): void {
  const command = gameCommand(program, 'run', 'run a game headless and print its outcome and hash');
  addRunFlags(command, `the script's length, else until the outcome or ${DEFAULT_RUN_TICKS}`)
    .addHelpText('after', EXAMPLES)
    .action(runGame);
}

async function runGame(name: string, flags: RunFlags): Promise<void> {
  const { record } = flags;
  if (record !== undefined) {
    process.exitCode = await recordRun(name, { ...flags, record });
    return;
  }
  refuseExit();
  const { simulation, runner } = startRun(await loadGame(name), flags);
  runner.play();
  finishRun(simulation, runner, undefined, flags);
}
