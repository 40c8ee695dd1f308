import type { Command } from 'commander';
import type { Game } from 'tickproof';
import { games } from 'tickproof/games';
import { describeAllowed, quote } from '../../../core/internal.js';
import { botsOf } from '../../../core/play/internal.js';
import { jsonFlag } from '../flags.js';
import { loadGame } from '../load-game.js';
import { print, printJson, table } from '../output.js';

export function addList(program: Command): void {
  program
    .command('list')
    .description('show games with their options, actions, axes and bots')
    .argument('[game]', 'one built-in game, or a .ts or .js file (default: all built-in games)')
    .addOption(jsonFlag())
    .action(async (name: string | undefined, flags: { json?: boolean }) => {
      const listed = name === undefined ? Object.values(games) : [await loadGame(name)];
      if (flags.json) printJson(listed.map(summaryOf));
      else print(...listed.flatMap((game, index) => [...(index > 0 ? [''] : []), ...describe(game)]));
    });
}

function summaryOf(game: Game): object {
  const { name, title = name, description = null, version = 1, ticksPerSecond, schema } = game;
  return {
    name,
    title,
    description,
    version,
    ticksPerSecond,
    actions: schema.actions,
    axes: schema.axes,
    bots: Object.keys(botsOf(game)),
    options: schema.options,
  };
}

function describe(game: Game): string[] {
  const options = Object.entries(game.schema.options).map(([name, spec]) => [
    `  --set ${name}`,
    `${spec.description ? `${spec.description}: ` : ''}${describeAllowed(spec)} (default ${quote(spec.default)})`,
  ]);
  const actions = ['  actions', game.schema.actions.join(', ') || 'none'];
  const axes = Object.entries(game.schema.axes).map(([name, { min, max }]) => [`  axis ${name}`, `${min} to ${max}`]);
  const about = [game.title, game.description].filter(Boolean).join(': ');
  return [
    game.name,
    ...(about ? [`  ${about}`] : []),
    ...table([actions, ...axes, ['  bots', Object.keys(botsOf(game)).join(', ')], ...options]),
  ];
}
