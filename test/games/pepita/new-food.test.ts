import { describe, expect, test } from 'vitest';
import { foodsIn, start, tap, waitUntil } from './support.js';

test('one food appears at ticks 180, 360 and 540, and no fourth', () => {
  const simulation = start(4);
  const ticks = [179, 180, 359, 360, 539, 540, 2000];
  expect(ticks.map((tick) => foodsIn(waitUntil(simulation, tick)).length)).toEqual([0, 1, 1, 2, 2, 3, 3]);
});

test.each([1, 2, 3])('none appears in phase %i', (phase) => {
  expect(foodsIn(waitUntil(start(phase, 'garden'), 600))).toEqual([]);
});

test("the map's own food counts toward the three, and eating makes room", () => {
  const simulation = waitUntil(start(4, '.AAN\nPA..'), 200);
  expect(foodsIn(simulation)).toHaveLength(3);
  expect(foodsIn(waitUntil(tap(simulation, 'right'), 359))).toHaveLength(2);
  expect(foodsIn(waitUntil(simulation, 360))).toHaveLength(3);
});

test('with no empty cell, nothing appears', () => {
  expect(foodsIn(waitUntil(start(4, '###N\nP##.'), 600))).toEqual([]);
});

test('food can appear in the tick in which she eats two', () => {
  const simulation = waitUntil(start(4, '#A##N\nPA...\n#A...'), 719);
  simulation.step(['right']);
  expect([simulation.world.state.meals, foodsIn(simulation).length]).toEqual([2, 2]);
});

describe('over many seeds', () => {
  const RUNS = 2400;
  const simulation = start(4, '.A#N.\nP.#..');
  const foods = Array.from({ length: RUNS }, (_, seed) => {
    simulation.reset(seed);
    return foodsIn(waitUntil(simulation, 180))[1];
  });
  // Four standard deviations of a count.
  const expectShare = (count, share) =>
    expect(Math.abs(count - RUNS * share)).toBeLessThan(4 * Math.sqrt(RUNS * share * (1 - share)));

  test('it falls evenly on the cells without Pepita, Silvestre, the nest, a wall or food', () => {
    const cells = foods.map(({ Position }) => `${Position.x},${Position.y}`);
    expect([...new Set(cells)].sort()).toEqual(['0,1', '1,0', '4,0', '4,1']);
    for (const cell of new Set(cells)) expectShare(cells.filter((other) => other === cell).length, 1 / 4);
  });

  test('half of it is apples, which give 40', () => {
    const energies = foods.filter((food) => food.Apple).map((food) => food.Energy.value);
    expectShare(energies.length, 1 / 2);
    expect(new Set(energies)).toEqual(new Set([40]));
  });

  test('birdseed has every whole weight from 40 to 100 g', () => {
    const grams = foods.filter((food) => food.Birdseed).map((food) => food.Energy.value);
    expect(new Set(grams)).toEqual(new Set(Array.from({ length: 61 }, (_, index) => 40 + index)));
  });
});
