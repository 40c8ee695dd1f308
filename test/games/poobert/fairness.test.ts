import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lives, on, places, scores } from './support.js';

const ACTIONS = ['upLeft', 'upRight', 'downLeft', 'downRight', 'ball', 'mine', 'shield', 'speed'];

/** Nothing on it draws a random number, so two runs can be compared tick by tick. */
const BOARD = [' H M o', 'D 1 2 D', ' M W H', 'o T o M', ' o o o'];

test('swapping the seats swaps the results and changes nothing else', () => {
  const presses = fc.subarray(ACTIONS, { maxLength: 3 });
  const turn = fc.tuple(presses, presses, fc.constantFrom(1, 5, 17, 17, 17));
  const swapped = BOARD.map((row) => row.replace(/[12]/g, (digit) => (digit === '1' ? '2' : '1')));
  let hits = 0;
  const compare = (turns) => {
    const [one, other] = [on(BOARD), on(swapped)];
    for (const [first, second, rest] of turns) {
      for (let tick = 0; tick <= rest; tick++) {
        const returning = one.world.query(one.world.Away).length;
        one.step(...(tick === 0 ? [first, second] : []));
        other.step(...(tick === 0 ? [second, first] : []));
        hits += one.world.events.attacked.length;
        // A coin settles the return of two at once, after which the two runs may differ.
        if (
          returning === 2 &&
          one.world.query(one.world.Away).length === 0 &&
          places(one).join() !== places(other).reverse().join()
        )
          return;
      }
      for (const read of [places, lives, scores]) expect(read(one)).toEqual(read(other).reverse());
    }
  };
  fc.assert(fc.property(fc.array(turn, { minLength: 40, maxLength: 40 }), compare), { seed: 1, numRuns: 60 });
  expect(hits).toBeGreaterThan(10);
});
