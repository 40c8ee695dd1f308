import { expect, test } from 'vitest';
import { CASES } from '../../bench/cases/rules.js';

const RIVALS = ['bitecs', 'miniplex', 'koota', 'wolf-ecs', 'piecs', 'arrays'];

function checksumsOf({ step, checksum }, steps) {
  return Array.from({ length: steps }, () => {
    step();
    return checksum();
  });
}

async function results(library) {
  const { createGame } = await import(`../../bench/game/${library}.ts`);
  const { createCase } = await import(`../../bench/cases/${library}.ts`);
  return [checksumsOf(createGame(30), 250), ...Object.values(CASES).map((one) => checksumsOf(createCase(one), 2))];
}
const expected = await results('tickproof');

test.each(RIVALS)('the benchmarks give %s the same work as tickproof', async (rival) => {
  expect(new Set(expected[0]).size).toBeGreaterThan(200);
  expect(await results(rival)).toEqual(expected);
});
