// Every state of one Sokoban level, with the boxes told apart: by `solveGame` on the example game, and by hand.
import { solveGame } from 'tickproof/testing';
import sokoban from '../docs/examples/sokoban.js';
import type { Workload } from './workload.js';

const LEVEL = `
########
#  .   #
# $ #$ #
#.  $ .#
#  @#  #
########`.trim();

/** A step is one whole search, and the checksum is its count of states. */
function searching(countStates: () => number): Workload {
  let states = 0;
  return {
    step: () => {
      states = countStates();
    },
    checksum: () => states,
  };
}

const solving = (game: typeof sokoban): Workload =>
  searching(() => solveGame(game, { goal: 'nothing', options: { levels: LEVEL } }).states);

/** The same job as the search by hand does. */
export const solver = (): Workload => solving({ ...sokoban, properties: {} });

/** That, and the game's `always` and `steps` as well. */
export const solverWithProperties = (): Workload => solving(sokoban);

/** A state is the keeper's cell and then each box's. Each is kept with its parent, so a way could be read back. */
export function searchByHand(): Workload {
  const cells = [...LEVEL.replaceAll('\n', '')];
  const width = LEVEL.indexOf('\n');
  const cellsOf = (mark: string): number[] => cells.flatMap((found, cell) => (found === mark ? cell : []));
  const [isWall, isGoal] = ['#', '.'].map((mark) => cells.map((found) => found === mark));
  const ways = [-1, 1, -width, width];
  return searching(() => {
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
  });
}
