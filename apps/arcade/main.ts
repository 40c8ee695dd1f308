import { attach, createBotController, createLoop, createSimulation, type Game, keysOf, run } from 'tickproof';
import { canvasClock, createCanvasKeyboard, createCanvasRenderer } from 'tickproof/canvas';
import { messageOf } from '../../core/errors.js';
import { parseOption } from '../../core/options.js';

/** Runs the arcade in its page. */
export async function startArcade(loadGames: () => Promise<readonly Game[]>): Promise<void> {
  const onError = (error: unknown): void => document.getElementById('notices')?.append(messageOf(error));
  try {
    const games = await loadGames();
    const query = new URLSearchParams(location.search);
    const game = games.find(({ name }) => name === query.get('game')) ?? games[0];
    const given = [...query].filter(([key]) => key.startsWith('set.'));
    const options = Object.fromEntries(
      given.map(([key, text]) => [key.slice(4), parseOption(game.schema.options, key.slice(4), text)]),
    );
    const simulation = createSimulation(game, { seed: query.get('seed') ?? 1, options });
    const bots = query.getAll('bot');
    if (query.has('tick')) run(simulation, { bots, ticks: Number(query.get('tick')) });
    const canvas = document.getElementById('screen') as HTMLCanvasElement;
    attach(simulation, createCanvasRenderer(canvas, { hud: document.getElementById('hud') as HTMLElement }));
    const controllers = [createBotController(simulation, bots), createCanvasKeyboard(keysOf(simulation))];
    createLoop(simulation, { clock: canvasClock, controllers, onError }).paused = query.has('tick');
  } catch (error) {
    onError(error);
  }
}
