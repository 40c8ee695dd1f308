import { createSimulation, run } from 'tickproof';

/** A game's simulation whose world is rearranged after the game's own setup. */
export function scenario(game, arrange, settings = {}) {
  const setup = (world) => {
    game.setup(world);
    arrange(world);
  };
  return createSimulation({ ...game, setup }, settings);
}

/** Plays script lines, such as `play(sim, '1 right', '47')`. */
export function play(simulation, ...lines: string[]) {
  run(simulation, { inputs: lines.join('\n') });
  return simulation;
}
