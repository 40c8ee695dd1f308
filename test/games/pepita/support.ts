import { createSimulation } from 'tickproof';
import { pepita } from 'tickproof/games';
import { play, scenario } from '../../support/scenario.js';

export function start(phase, map?, seed = 1) {
  return createSimulation(pepita, { seed, options: { phase, map } });
}

/** A game in which Pepita starts somewhere else, or with other energy. */
export function startWith(phase, { x = 0, y = 0, energy = 100 }, map = 'meadow') {
  const arrange = ({ add, single, Pepita }) => add(single(Pepita), { Position: { x, y }, Energy: { value: energy } });
  return scenario(pepita, arrange, { options: { phase, map } });
}

/** Presses each word's action and lets go, which takes two ticks. */
export function tap(simulation, words: string) {
  return play(
    simulation,
    ...words
      .trim()
      .split(/\s+/)
      .map((action) => `1 ${action}\n1`),
  );
}

export function waitUntil(simulation, tick) {
  while (simulation.tick < tick && !simulation.outcome) simulation.step();
  return simulation;
}

export function cellsOf({ world }, tag) {
  return world.query(world[tag]).map((entity) => [world.Position.x[entity], world.Position.y[entity]]);
}

export const herCell = (simulation) => cellsOf(simulation, 'Pepita')[0];
export const herEnergy = ({ world }) => world.Energy.value[world.single(world.Pepita)];
export const foodsIn = (simulation) =>
  simulation.inspect().entities.filter((entity) => entity.Apple || entity.Birdseed);

/** An empty board with Pepita in the top left corner and the nest in the top right one. */
export function openMap(width, height, filler = '.') {
  return [`P${filler.repeat(width - 2)}N`, ...Array(height - 1).fill(filler.repeat(width))].join('\n');
}
