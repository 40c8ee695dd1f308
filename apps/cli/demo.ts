// What `npm start` shows: each built-in game played by its own bot, and how to play one yourself.
import { createSimulation, type Game, run, runReplay } from 'tickproof';
import { games } from 'tickproof/games';
import { print, table, wholeNumberText } from './output.js';

const SEED = 7;
const MEASURE_MS = 400;

function showcase(game: Game): string[] {
  const [bot = 'random'] = Object.keys(game.bots ?? {});
  const replay = run(createSimulation(game, { seed: SEED }), { bots: [bot] });
  const simulation = runReplay(game, replay);
  const { tick, outcome = 'still running' } = simulation;
  const hash = simulation.hash();

  let ticks = 0;
  const start = performance.now();
  while (performance.now() - start < MEASURE_MS) {
    simulation.reset();
    for (const hold of replay.inputs) for (let left = hold.ticks; left > 0; left--) simulation.step(...hold.actions);
    ticks += simulation.tick;
  }
  return [
    game.name,
    bot,
    outcome,
    wholeNumberText(tick),
    hash,
    wholeNumberText((1000 * ticks) / (performance.now() - start)),
  ];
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
