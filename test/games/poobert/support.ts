import { createSimulation } from 'tickproof';
import { poobert } from 'tickproof/games';
import { play, scenario } from '../../support/scenario.js';

export { play };

export const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

/**
 * A practice game on a board given by its rows. It has two players if the board has a second start.
 * `arrange` runs after the setup, and `extra` after each tick.
 */
export function on(rows: string[], { seed = 1, arrange = (_world) => {}, extra = (_world) => {}, ...options } = {}) {
  const board = rows.join('\n');
  const mode = board.includes('2') ? 'versus' : 'solo';
  return scenario({ ...poobert, systems: [...poobert.systems, extra] }, arrange, {
    seed,
    options: { board, mode, spawns: false, ...options },
  });
}

export const course = (options = {}, seed = 1) => createSimulation(poobert, { seed, options });

/** Plays whole hops, each given as the actions pressed in its first tick. */
export function hop(sim, ...presses: string[]) {
  for (const press of presses) play(sim, `1 ${press}`, '17');
  return sim;
}

export function until(sim, tick: number) {
  while (sim.tick < tick && sim.outcome === undefined) sim.step();
  return sim;
}

const column = (sim, field) => sim.world.query(sim.world.Player).map((player) => sim.world.Player[field][player]);
export const lives = (sim) => column(sim, 'lives');
export const scores = (sim) => column(sim, 'score');

export function places(sim, tag = 'Player') {
  const { Position, query } = sim.world;
  return query(sim.world[tag]).map((entity) => [Position.x[entity], Position.y[entity]]);
}

export function colorAt(sim, x: number, y: number) {
  const { TileColor, Position, query } = sim.world;
  return TileColor.value[query(TileColor).find((tile) => Position.x[tile] === x && Position.y[tile] === y)];
}

/** Gives every cube a colour, or those that pass a test. */
export function paintAll({ TileColor, Position, query }, value: number, passes = (_x: number, _y: number) => true) {
  for (const tile of query(TileColor)) if (passes(Position.x[tile], Position.y[tile])) TileColor.value[tile] = value;
}

/** A corridor that runs down to the right: cube `n` is at (n, n). */
export const slope = (marks: string) => [...marks].map((mark, n) => ' '.repeat(n) + mark);
