import { describe, expect, test } from 'vitest';
import { play } from '../../support/scenario.js';
import { cellsOf, foodsIn, herCell, herEnergy, start, startWith, tap, waitUntil } from './support.js';

const HOME_BY_BIRDSEED = `up up right right eat ${'right '.repeat(5)} ${'up '.repeat(6)}`;
const zigzag = (flights) => Array.from({ length: flights }, (_, index) => (index % 2 ? 'left' : 'right')).join(' ');

describe('the default boards', () => {
  test.each([1, 2, 3])('phase %i has 10x10 cells, Pepita at (0,0) and the nest at (7,8)', (phase) => {
    const simulation = start(phase);
    expect(simulation.world.data.board).toMatchObject({ width: 10, height: 10 });
    expect(herCell(simulation)).toEqual([0, 0]);
    expect(herEnergy(simulation)).toBe(100);
    expect(cellsOf(simulation, 'Nest')).toEqual([[7, 8]]);
    expect(cellsOf(simulation, 'Wall')).toEqual([]);
  });

  test.each([2, 3])('phase %i has an apple at (1,8) and 70 g of birdseed at (2,2)', (phase) => {
    expect(foodsIn(start(phase))).toMatchObject([
      { Apple: {}, Position: { x: 1, y: 8 }, Energy: { value: 40 } },
      { Birdseed: {}, Position: { x: 2, y: 2 }, Energy: { value: 70 } },
    ]);
  });

  test('phase 1 has no food, whatever the map', () => {
    expect(foodsIn(start(1))).toEqual([]);
    expect(foodsIn(start(1, 'PAB9N\n.....'))).toEqual([]);
  });

  test('phase 4 is the default, and has walls and no food', () => {
    const simulation = start(undefined);
    expect(simulation.options.phase).toBe(4);
    expect(cellsOf(simulation, 'Wall').length).toBeGreaterThan(0);
    expect(foodsIn(simulation)).toEqual([]);
  });
});

describe('flight', () => {
  test.each([
    ['left', [4, 5]],
    ['right', [6, 5]],
    ['up', [5, 6]],
    ['down', [5, 4]],
  ])('%s flies one cell, however long it is held', (action, cell) => {
    expect(herCell(play(startWith(1, { x: 5, y: 5 }), `100 ${action}`))).toEqual(cell);
  });

  test.each([
    ['down up right left', [4, 5]],
    ['down up right', [6, 5]],
    ['down up', [5, 6]],
  ])('of "%s" pressed together, one counts', (actions, cell) => {
    const simulation = play(startWith(2, { x: 5, y: 5 }), `5 ${actions}`);
    expect([herCell(simulation), herEnergy(simulation)]).toEqual([cell, 91]);
  });

  test('the first direction counts even when it is blocked', () => {
    expect(herCell(play(start(1), '1 left up'))).toEqual([0, 0]);
  });

  test('a key that is still held does not hide a new press', () => {
    expect(herCell(play(start(1), '1 right', '1 right up'))).toEqual([1, 1]);
  });

  test.each([
    [1, 91],
    [11, 1],
    [12, -8],
  ])('%i flights leave %i energy', (flights, energy) => {
    expect(herEnergy(tap(start(2), zigzag(flights)))).toBe(energy);
  });

  test.each([
    ['left', 0, 5],
    ['right', 9, 5],
    ['up', 5, 9],
    ['down', 0, 0],
  ])('%s off the board does nothing and costs nothing', (action, x, y) => {
    const simulation = tap(startWith(2, { x, y }), action);
    expect([herCell(simulation), herEnergy(simulation)]).toEqual([[x, y], 100]);
  });

  test.each([1, 2, 3, 4])('in phase %i a flight into a wall does nothing and costs nothing', (phase) => {
    const simulation = start(phase, '.#.N\n#P#.\n.#..');
    const { entities } = simulation.inspect();
    expect(tap(simulation, 'left right up down').inspect().entities).toEqual(entities);
  });

  test('phase 1 has no cost and no gravity', () => {
    const simulation = waitUntil(tap(start(1), `up ${zigzag(40)}`), 500);
    expect([herCell(simulation), herEnergy(simulation), simulation.outcome]).toEqual([[0, 1], 100, undefined]);
  });
});

describe('Silvestre', () => {
  test('is at (3,0) when she is at (0,0), and at (5,0) when she is at (5,5)', () => {
    expect(cellsOf(start(1), 'Silvestre')).toEqual([[3, 0]]);
    expect(cellsOf(tap(start(1), 'up right '.repeat(5)), 'Silvestre')).toEqual([[5, 0]]);
  });

  test('starts below her, follows in the tick of her flight, and ignores walls', () => {
    const simulation = start(3, 'N...P.\n....##');
    expect(cellsOf(simulation, 'Silvestre')).toEqual([[4, 0]]);
    expect(cellsOf(play(simulation, '1 right'), 'Silvestre')).toEqual([[5, 0]]);
  });
});

describe('gravity', () => {
  test.each([2, 3, 4])('in phase %i she drops one cell for free at ticks 48 and 96', (phase) => {
    const simulation = startWith(phase, { y: 5 });
    expect([47, 48, 95, 96].map((tick) => herCell(waitUntil(simulation, tick))[1])).toEqual([5, 4, 4, 3]);
    expect(herEnergy(simulation)).toBe(100);
  });

  test('the ground and walls hold her up', () => {
    expect(herCell(waitUntil(start(2), 200))).toEqual([0, 0]);
    expect(herCell(waitUntil(start(2, 'P..N\n....\n#...'), 200))).toEqual([0, 1]);
  });

  test('a flight and a drop on one tick both happen, the flight first', () => {
    expect(herCell(play(start(2, 'P..N\n#...'), '47', '1 right'))).toEqual([1, 0]);
  });
});

describe('eating', () => {
  test.each([2, 3])('in phase %i an apple eaten at full energy gives 140, and disappears', (phase) => {
    const simulation = tap(startWith(phase, { x: 1, y: 8 }), 'eat eat');
    expect([herEnergy(simulation), cellsOf(simulation, 'Apple')]).toEqual([140, []]);
  });

  test.each([2, 3])('in phase %i touching food does nothing', (phase) => {
    const simulation = tap(start(phase), 'up up right right');
    expect([herEnergy(simulation), foodsIn(simulation).length]).toEqual([64, 2]);
  });

  test.each([1, 2, 3, 4])('in phase %i eat is harmless with no food there', (phase) => {
    const simulation = start(phase);
    const before = simulation.inspect();
    expect(tap(simulation, 'eat').inspect()).toEqual({ ...before, tick: 2 });
  });

  test('holding eat takes one bite, at the press', () => {
    expect(herEnergy(play(start(2, '...N\nPA..'), '1 eat', '5 eat right'))).toBe(91);
  });

  test('eat comes after the flight and before the energy check and the drop', () => {
    const simulation = play(startWith(3, { x: 1, y: 2, energy: 1 }), '47', '1 right eat');
    expect([herCell(simulation), herEnergy(simulation), simulation.world.state.lostAtTick]).toEqual([[2, 1], 62, 0]);
  });

  test('in phase 4 a last flight onto food saves her', () => {
    const simulation = waitUntil(tap(startWith(4, { x: 1, y: 2, energy: 1 }), 'right'), 170);
    expect([herEnergy(simulation), simulation.outcome]).toEqual([62, undefined]);
  });

  test('in phase 4 a flight and a drop on one tick skip no food', () => {
    expect(herEnergy(play(start(4, 'PA.N\n#5..'), '47', '1 right'))).toBe(100 - 9 + 40 + 50);
  });
});

describe('the end', () => {
  function expectEnd(simulation, outcome, tick) {
    expect(waitUntil(simulation, 1000)).toMatchObject({ outcome, tick });
  }

  test('the nest is 15 flights away, and by way of the birdseed she arrives with 35', () => {
    const simulation = tap(start(3), HOME_BY_BIRDSEED);
    expect([herCell(simulation), herEnergy(simulation), simulation.world.state.flights]).toEqual([[7, 8], 35, 15]);
    expectEnd(simulation, 'won', 31 + 120);
  });

  test.each([1, 2])('in phase %i neither the nest nor Silvestre ends the game', (phase) => {
    expectEnd(tap(startWith(phase, { x: 6, y: 8 }), 'right'), undefined, 1000);
    expectEnd(tap(start(phase), 'right right right'), undefined, 1000);
  });

  test('in phase 2 she has lost at once when her energy is 0 or less', () => {
    expectEnd(tap(start(2), zigzag(12)), 'lost', 23);
    expectEnd(tap(startWith(2, { energy: 9 }), 'up'), 'lost', 1);
  });

  describe.each([3, 4])('in phase %i, 120 ticks later,', (phase) => {
    test('running out of energy loses', () => expectEnd(tap(start(phase, 'meadow'), zigzag(12)), 'lost', 143));

    test('flying to Silvestre loses', () => expectEnd(tap(startWith(phase, { x: 2 }), 'right'), 'lost', 121));

    test('dropping on Silvestre loses', () => expectEnd(startWith(phase, { x: 6, y: 1 }), 'lost', 168));

    test('dropping on the nest wins', () => expectEnd(startWith(phase, { x: 7, y: 9 }), 'won', 168));

    test('a last flight onto the nest wins', () => {
      expectEnd(tap(startWith(phase, { x: 6, y: 8, energy: 1 }), 'right'), 'won', 121);
    });

    test('a flight onto the nest on the tick of a drop wins', () => {
      expectEnd(play(startWith(phase, { x: 6, y: 8 }), '47', '1 right'), 'won', 168);
    });

    test('a last flight loses before she can drop on the nest', () => {
      expectEnd(play(startWith(phase, { x: 6, y: 9, energy: 1 }), '47', '1 right'), 'lost', 168);
    });
  });

  test.each([
    ['won', 'P...\n....\n....\n.N..\n....', 100],
    ['lost', 'P..N\n....\n....\n..A.\n....', 1],
  ])('everything stands still once she has %s, past the time for a drop and for new food', (outcome, map, energy) => {
    const simulation = play(startWith(4, { y: 4, energy }, map), '144', '1 right');
    const { state, entities } = simulation.inspect();
    waitUntil(tap(simulation, 'eat left up right down'), 1000);
    expect(simulation.outcome).toBe(outcome);
    expect(simulation.inspect()).toEqual({ state, entities, tick: 145 + 120 });
  });
});
