import type { Command } from 'commander';
import { gameCommand } from '../flags.js';
import { addRunFlags, type RunFlags } from '../run-flags.js';

const NOTES = `
Bots take the first players and the keyboard takes the rest. Tab shows the keys; escape quits.

Examples:
  tickproof play pepita --record run.json
  tickproof play pepita --bot seeker
  tickproof play ./my-game.ts --from half.json`;

export function addPlay(program: Command): void {
  addRunFlags(gameCommand(program, 'play', 'play a game in the terminal, or watch a bot play it'), 'until you quit')
    .addHelpText('after', NOTES)
    .action(async (name: string, flags: RunFlags) => (await import('../terminal/play.js')).playGame(name, flags));
}
