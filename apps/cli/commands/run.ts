import type { Command } from 'commander';
import { formatReplay } from 'tickproof';
import { DEFAULT_RUN_TICKS } from '../../../core/internal.js';
import { engineOf, Recorder, Runner } from '../../../core/play/internal.js';
import { writeFiles } from '../files.js';
import { gameCommand } from '../flags.js';
import { loadGame } from '../load-game.js';
import { warn } from '../output.js';
import { printResult } from '../result.js';
import { addRunFlags, prepareRun, type RunFlags, writeRun } from '../run-flags.js';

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
  const { simulation, inputs } = prepareRun(await loadGame(name), flags);
  const runner = new Runner(simulation, { bots: flags.bot, inputs, ticks: flags.ticks });
  const recording =
    flags.record === undefined ? undefined : { path: flags.record, recorder: new Recorder(engineOf(simulation)) };
  try {
    runner.play(recording?.recorder);
  } catch (error) {
    if (recording) {
      writeFiles([[recording.path, formatReplay(recording.recorder.replay())]]);
      warn(`The run up to the error is recorded in ${recording.path}`);
    }
    throw error;
  }
  writeRun(simulation, recording?.recorder, flags);
  if (simulation.outcome === undefined && flags.ticks === undefined && inputs === undefined) {
    warn(`Stopped after ${runner.ticks} ticks with no outcome; --ticks sets another length.`);
  }
  printResult(simulation, flags.json);
}
