// Every state of one Sokoban level, with the boxes told apart: by `solveGame` on the example game, and by hand.
import { solveGame } from 'tickproof/testing';
import sokoban from '../docs/examples/sokoban.js';
import { median } from './race.js';

const LEVEL = `
########
#  .   #
# $ #$ #
#.  $ .#
#  @#  #
########`.trim();

const solve = (game: typeof sokoban): number => solveGame(game, { goal: 'nothing', options: { levels: LEVEL } }).states;

/** A state is the keeper's cell and then each box's. Each is kept with its parent, so a way could be read back. */
function searchByHand(): number {
  const cells = [...LEVEL.replaceAll('\n', '')];
  const width = LEVEL.indexOf('\n');
  const cellsOf = (mark: string): number[] => cells.flatMap((found, cell) => (found === mark ? cell : []));
  const [isWall, isGoal] = ['#', '.'].map((mark) => cells.map((found) => found === mark));
  const ways = [-1, 1, -width, width];
  const queue = [[...cellsOf('@'), ...cellsOf('$')]];
  const parents = [-1];
  const seen = new Set([queue[0].join()]);
  for (let index = 0; index < queue.length; index++) {
    const state = queue[index];
    if (state.every((cell, mover) => mover === 0 || isGoal[cell])) continue;
    for (const way of ways) {
      const to = state[0] + way;
      const box = state.indexOf(to, 1);
      if (isWall[to] || (box > 0 && (isWall[to + way] || state.includes(to + way, 1)))) continue;
      const next = state.slice();
      next[0] = to;
      if (box > 0) next[box] += way;
      const key = next.join();
      if (seen.has(key)) continue;
      seen.add(key);
      queue.push(next);
      parents.push(index);
    }
  }
  return seen.size;
}

const rulesAlone = { ...sokoban, properties: {} };
const SEARCHES = {
  'by hand': searchByHand,
  solveGame: () => solve(rulesAlone),
  'solveGame, checking two properties': () => solve(sokoban),
};

/** Each search's median states per second of CPU. They take turns, since one takes too long for a round of a race. */
export function measureSolver(rounds: number): Record<string, number> {
  const expected = searchByHand();
  const searches = Object.entries(SEARCHES).map(([name, search]) => ({ name, search, rates: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, search, rates } of searches) {
      const start = process.cpuUsage();
      const states = search();
      const { user, system } = process.cpuUsage(start);
      if (states !== expected) throw new Error(`${name} counted ${states} states, and the search by hand ${expected}`);
      rates.push((1e6 * states) / (user + system));
    }
  }
  return Object.fromEntries(searches.map(({ name, rates }) => [name, median(rates)]));
}
