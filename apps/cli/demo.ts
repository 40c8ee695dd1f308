// What `npm start` shows: each built-in game played by its own bot, and how to play one yourself.

import { createSimulation, type Game, run } from 'tickproof';
import { games } from 'tickproof/games';
import { bestBotOf } from '../../core/play/internal.js';
import { measureTick } from './measure-game.js';
import { print, table, wholeNumberText } from './output.js';

const SEED = 7;
const MEASURE_MS = 600;

function showcase(game: Game): string[] {
  const bot = bestBotOf(game);
  const simulation = createSimulation(game, { seed: SEED });
  const replay = run(simulation, { bots: [bot] });
  const { tick, outcome = 'still running' } = simulation;
  const speed = 1e9 / measureTick(game, replay, MEASURE_MS);
  return [game.name, bot, outcome, wholeNumberText(tick), simulation.hash(), wholeNumberText(speed)];
}

print(
  `Each built-in game, headless, with seed ${SEED}. The speed is that of playing its recording again.`,
  '',
  ...table([['game', 'bot', 'outcome', 'ticks', 'hash', 'ticks/s'], ...Object.values(games).map(showcase)], [3, 5]),
  '',
  ...table([
    ['Play in this terminal', 'npx tickproof play underwater'],
    ['Play in a browser', 'npx tickproof serve'],
    ["Test a game's rules", 'npx tickproof check pepita'],
    ['See every command', 'npx tickproof --help'],
  ]),
);
