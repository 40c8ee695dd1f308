import { describe, expect, test } from 'vitest';
import { colorAt, hop, lives, on, places, play, SEEDS, scores, slope, until } from './support.js';

const CROSS = ['o o', ' 1', 'o o'];

describe('hopping', () => {
  test.each([
    ['upLeft', [0, 0]],
    ['upRight', [2, 0]],
    ['downLeft', [0, 2]],
    ['downRight', [2, 2]],
  ])('%s takes 18 ticks, and moves and paints only on landing', (action, [x, y]) => {
    const sim = play(on(CROSS), `1 ${action}`, '16');
    expect([places(sim), colorAt(sim, x, y)]).toEqual([[[1, 1]], 0]);
    play(sim, '1');
    expect([places(sim), colorAt(sim, x, y), scores(sim)]).toEqual([[[x, y]], 1, [25]]);
    expect(colorAt(sim, 1, 1)).toBe(0);
  });

  test('holding a key makes one hop', () => {
    expect(places(play(on(slope('1ooo')), '100 downRight'))).toEqual([[1, 1]]);
  });

  test('the first press made in the air is kept for the landing, and no other', () => {
    const sim = play(on(slope('1oooo')), '1 downRight', '3', '1 downRight', '3', '1 upLeft');
    expect(places(until(sim, 35))).toEqual([[1, 1]]);
    expect(places(until(sim, 36))).toEqual([[2, 2]]);
    expect(places(until(sim, 100))).toEqual([[2, 2]]);
  });

  test('a press in the tick that starts a kept hop is kept in its turn', () => {
    const sim = play(on(slope('1oooo')), '1 downRight', '1', '1 downRight', '15', '1 downRight');
    expect(places(until(sim, 54))).toEqual([[3, 3]]);
  });

  test('a fall costs a life, and he restarts on his unpainted start cube after 1 s', () => {
    const sim = hop(on(slope('1ooo')), 'downRight');
    play(sim, '1 upRight', '16');
    expect(lives(sim)).toEqual([4]);
    expect(lives(play(sim, '1'))).toEqual([3]);
    expect(places(play(sim, '58', '1 downRight'))).toEqual([[1, 1]]);
    expect(places(play(sim, '1'))).toEqual([[0, 0]]);
    expect([places(play(sim, '40')), colorAt(sim, 0, 0)]).toEqual([[[0, 0]], 0]);
  });

  test('after a restart he cannot be attacked for 2 s, but can fall', () => {
    const shotAt = (tick) => play(until(play(on(['  2', ' 1', 'o']), '1 upLeft'), tick - 6), '1 2:ball', '10');
    // He lands in the void at tick 18, restarts at 78, and the ball is over him for six ticks.
    expect(lives(shotAt(78 + 120 - 7))).toEqual([3, 4]);
    expect(lives(shotAt(78 + 120))).toEqual([2, 4]);
    expect(lives(hop(until(play(on(CROSS.slice(1)), '1 upLeft'), 80), 'upLeft'))).toEqual([2]);
  });

  test('he restarts on the nearest free cube if his own is taken', () => {
    const sim = play(on(slope('o12oo')), '1 upRight', '20', '1 2:upLeft');
    expect(places(until(sim, 60))[1]).toEqual([1, 1]);
    const found = SEEDS.map((seed) => {
      const other = play(on(slope('o12oo'), { seed }), '1 upRight', '20', '1 2:upLeft');
      return places(until(other, 78))[0].join();
    });
    expect(new Set(found)).toEqual(new Set(['0,0', '2,2']));
  });
});

describe('two players', () => {
  test.each([
    ['downRight', '1 ball'],
    ['2:upLeft', '1 2:ball'],
  ])("%s toward the rival's cube only turns the nose", (press, fire) => {
    const sim = hop(on(slope('12o')), press);
    expect(places(sim)).toEqual([
      [0, 0],
      [1, 1],
    ]);
    expect(scores(play(sim, fire, '6')).sort()).toEqual([0, 200]);
  });

  test.each([
    ['downRight', '2:downLeft', [25, 0]],
    ['2:downLeft', 'downRight', [0, 25]],
  ])('whoever starts first for a cube gets it: %s', (first, second, expected) => {
    expect(scores(play(on(['1 2', ' o']), `1 ${first}`, `1 ${second}`, '40'))).toEqual(expected);
  });

  test.each(['o', 'M', 'D'])('if both start for one %s on the same tick, both only turn', (mark) => {
    const sim = on([' o', '1 2', ` ${mark}`]);
    const before = [places(sim), places(sim, 'Pickup'), places(sim, 'Platform')];
    hop(sim, 'downRight 2:downLeft');
    expect([places(sim), places(sim, 'Pickup'), places(sim, 'Platform')]).toEqual(before);
    expect([scores(sim), lives(sim)]).toEqual([
      [0, 0],
      [4, 4],
    ]);
  });

  test('both may hop into the same void', () => {
    expect(lives(hop(on([' o', '1 2']), 'downRight 2:downLeft'))).toEqual([3, 3]);
  });

  test('two who hop at each other stay where they are', () => {
    expect(scores(hop(on(slope('12o')), 'downRight 2:upLeft'))).toEqual([0, 0]);
  });
});

describe('meeting an enemy', () => {
  test('a player and a snake on one edge never pass each other, whenever he starts', () => {
    for (let start = 1; start < 60; start++) {
      const sim = play(until(on(slope('o1No')), start - 1), '1 downRight');
      expect(lives(until(sim, Math.min(60, start + 17))), `start ${start}`).toEqual([3]);
    }
  });

  test('those who cross meet in the middle of the edge', () => {
    const sim = play(until(on(slope('o1No')), 42), '1 downRight');
    expect(lives(until(sim, 50))).toEqual([4]);
    expect(lives(until(sim, 51))).toEqual([3]);
  });

  test('a player past the middle of his hop is clear of an enemy that lands on the cube he left', () => {
    const fleeAt = (tick) => lives(until(play(until(on(slope('o1No')), tick - 1), '1 upLeft'), 80));
    expect([fleeAt(51), fleeAt(52)]).toEqual([[4], [3]]);
  });
});
