import type { Command } from 'commander';
import { verifyReplay } from 'tickproof';
import { namingFiles, readReplayFile } from '../files.js';
import { gameFlag, jsonFlag } from '../flags.js';
import { loadGameOf } from '../load-game.js';
import { describeError, warn } from '../output.js';
import { printResult } from '../result.js';

interface ReplayFlags {
  readonly game?: string;
  readonly json?: boolean;
  readonly watch?: boolean;
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('play a replay again and verify its hashes')
    .argument('<file>', 'a replay')
    .option('--watch', 'show it in the terminal first, with pause, step and seek')
    .addOption(gameFlag())
    .addOption(jsonFlag())
    .action(replayFile);
}

async function replayFile(path: string, flags: ReplayFlags): Promise<void> {
  const replay = readReplayFile(path);
  const game = await loadGameOf(replay, path, flags.game);
  const verification = namingFiles({ replay: path }, () => verifyReplay(game, replay));
  if (flags.watch) await (await import('../terminal/watch.js')).watchReplay(game, replay, verification);
  const { simulation, divergence, error, warning } = verification;
  if (warning) warn(`${path}: ${warning}`);
  printResult(simulation, flags.json);
  if (divergence) warn(`${path}: ${divergence.message}`);
  if (error) warn(`${divergence ? 'The error' : 'As recorded, it ends in an error'}: ${describeError(error)}`);
  if (divergence || error) process.exitCode = 1;
  else if (!flags.json) warn(`Verified: all ${replay.hashes.length} hashes match.`);
}
