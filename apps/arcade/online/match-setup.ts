import { createSimulation, type Game, InputError, type Simulation } from 'tickproof';
import { changedOptions, configure, type OptionValue, unknownName } from '../../../core/internal.js';

type Options = Readonly<Record<string, OptionValue>>;

function playersWith(game: Game, options: Options): number {
  try {
    return configure(game, options).players;
  } catch {
    return 0;
  }
}

/** A run's game, seed and options for a match. For a run of one player, one option is changed if that seats more. */
export function describeSetup({ game, seed, options }: Simulation): { players: number; setup: string } | undefined {
  const changes = Object.entries(game.schema.options).flatMap(([name, spec]) => {
    const others: readonly OptionValue[] = 'values' in spec ? spec.values : 'min' in spec ? [2, 1] : [true, false];
    return others.map((value) => ({ ...options, [name]: value }));
  });
  const chosen = [options, ...changes].find((each) => playersWith(game, each) > 1);
  if (chosen === undefined) return undefined;
  const setup = JSON.stringify({ game: game.name, seed, options: changedOptions(game.schema.options, chosen) });
  return { players: playersWith(game, chosen), setup };
}

/** The simulation that a room's maker described. It is checked as any other seed and options are. */
export function openSetup(games: readonly Game[], setup: string, players: number): Simulation {
  const { game: name, seed, options } = JSON.parse(setup);
  const game = games.find((each) => each.name === name);
  const names = games.map((each) => each.name);
  if (!game) throw new InputError(unknownName('game', name, names));
  const simulation = createSimulation(game, { seed, options });
  if (simulation.players !== players) {
    throw new InputError(`the room has ${players} seats, and its game has ${simulation.players}`);
  }
  return simulation;
}
