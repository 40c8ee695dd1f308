import { createSimulation, formatReplay, parseReplay, run, verifyReplay } from 'tickproof';
import { checkGame } from 'tickproof/testing';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { termsFor } from '../../core/testing/search/exact-sum.js';
import { finds } from '../support/first-broken.js';
import { importProbed, installProbes } from '../support/probed.js';
import { exactCombinations } from './gallery/exact.js';

let [probed, removeProbes] = [[], () => {}];
beforeAll(() => {
  removeProbes = installProbes();
  probed = importProbed('test/testing/gallery/exact.ts').exactCombinations;
});
afterAll(() => removeProbes());

const indexOf = (name) => exactCombinations.findIndex((exhibit) => exhibit.name === name);

// One for each way of steering. `npm run gallery` has them all, shrinks each, tries ten seeds, and checks the twins.
it.each([
  'one place, tested by two flags',
  'two players on given cells',
  'a small hit box far away',
  'an exact sum that cannot be undone',
  'a sum that one combination of three coins makes',
  'one place, kept as a text',
  '24 keys in a row, kept as a text',
  'the last 12 keys, joined to a text',
  '12 keys, compared when all are in',
  'five dials, tested with every',
  'a gentle landing in a narrow zone',
  'a landing, tested by guards one after another',
  'two axes in two equations',
  'a case of a switch, after a long charge',
  'six waypoints, each drawn when the last is reached',
])('the default search finds %s', (name) => {
  expect(finds(probed[indexOf(name)].make(true))).toBe(true);
});

it('one seed gives one report, whose replay verifies without the probes', () => {
  const index = indexOf('three axes at exact values');
  const [report, again] = [1, 2].map(() => checkGame(probed[index].make(true), { seed: 3 }));
  expect(again).toEqual(report);
  const replay = parseReplay(formatReplay(report.failure.replay));
  expect(replay.inputs).toEqual([{ ticks: 1, actions: [['a=73021', 'b=-4417', 'c=808']] }]);
  const { divergence, simulation } = verifyReplay(exactCombinations[index].make(true), replay);
  expect([divergence, simulation.world.state.gold]).toEqual([undefined, -1]);
});

it('a long wander to one place shrinks to the straight walk', () => {
  const game = exactCombinations[indexOf('one place in an open field')].make(true);
  const wander = [...Array(731).keys()].map((step) => `1 left down\n1 up\n1 right\n1 right ${step < 412 ? 'up' : ''}`);
  const replay = run(createSimulation(game), { inputs: wander.join('\n') });
  const { failure } = checkGame(game, { replay });
  expect([failure.tick, failure.replay.inputs.length]).toEqual([731, 2]);
});

it('a climb counts as one run, and keeps to the last tick', () => {
  const { failure, runs, longestRun } = checkGame(probed[indexOf('one place in an open field')].make(true), {
    runs: 40,
    ticks: 730,
  });
  expect({ failure, runs, longestRun }).toEqual({ failure: undefined, runs: 40, longestRun: 730 });
});

it.each([
  [30, [7, 4, 10], [10, 10, 10]],
  [1, [5, -3], [-3, -3, -3, 5, 5]],
  [-9, [4, -2, -5], [-5, -2, -2]],
  [600_001, [100_000, 1], [1, ...Array(6).fill(100_000)]],
  [7, [4, 6], undefined],
  [7, [-7], undefined],
  [7, [], undefined],
])('the fewest terms that make %i of %j are %j', (sum, terms, fewest) => {
  const chosen = termsFor(sum, terms).chosen?.map((index) => terms[index]);
  expect(chosen?.sort((a, b) => a - b)).toEqual(fewest);
});

it('a game without probes has no coverage', () => {
  expect(checkGame(exactCombinations[0].make(true), { runs: 1 }).unreached).toBeUndefined();
});
