import { describe, expect, test } from 'vitest';
import { colorAt, hop, lives, on, paintAll, places, play, SEEDS, slope, until } from './support.js';

const allButStart = (world) => paintAll(world, 1, (x, y) => x + y > 0);
const endsOf = (rows, tick, tag = 'Enemy') =>
  new Set(SEEDS.map((seed) => places(until(on(rows, { seed }), tick), tag).join()));

describe('snakes', () => {
  test.each([
    ['easy', 60],
    ['hard', 36],
  ])('on %s they wait a full period, then hop every %i ticks', (difficulty, period) => {
    const sim = on(slope('1oooN'), { difficulty });
    const rows = [period - 1, period, 2 * period - 1, 2 * period].map(
      (tick) => places(until(sim, tick), 'Enemy')[0][1],
    );
    expect(rows).toEqual([4, 3, 3, 2]);
  });

  test.each([
    ['N', 'NormalSnake'],
    ['P', 'PoisonSnake'],
    ['F', 'FreezeSnake'],
  ])('%s takes the way around a hole, and catches him', (mark, tag) => {
    const sim = on([`1   ${mark}`, ' o o o', '  o']);
    expect([60, 120, 180].map((tick) => places(until(sim, tick), tag).join())).toEqual(['3,1', '2,2', '1,1']);
    expect([lives(until(sim, 239)), lives(until(sim, 240))]).toEqual([[4], [3]]);
  });

  test('they chase the nearest player, and break ties at random', () => {
    expect(endsOf(slope('1ooNo2'), 60)).toEqual(new Set(['4,4']));
    expect(endsOf(slope('2ooNo1'), 60)).toEqual(new Set(['4,4']));
    expect(endsOf(slope('1oNo2'), 60)).toEqual(new Set(['1,1', '3,3']));
  });

  test('they ignore a player who is not in play, and wait if there is none', () => {
    expect(places(until(play(on(slope('1ooNo2')), '1 2:upRight'), 60), 'Enemy')).toEqual([[2, 2]]);
    expect(places(until(play(on(slope('1ooN')), '1 upRight'), 70), 'Enemy')).toEqual([[3, 3]]);
  });
});

describe('trails', () => {
  /** After three hops from cube 6 the snake is stopped, and the player hops onto cube `n` from behind it. */
  function stepBehind(mark: string, n: number, then = '') {
    const rows = slope(`1ooooo${mark}o`);
    const place = ({ Position, Player, single, state, tick }) => {
      if (tick !== 181) return;
      state.speedTicks = 300;
      Position.x[single(Player)] = n + 1;
      Position.y[single(Player)] = n + 1;
    };
    return hop(until(on(rows, { extra: place }), 181), `upLeft ${then}`);
  }

  test('the last two cubes that a Poison Snake left are poisoned', () => {
    expect([4, 5, 6].map((n) => lives(stepBehind('P', n))[0])).toEqual([3, 3, 4]);
  });

  test('poison goes when its snake does', () => {
    expect(lives(stepBehind('P', 4, 'ball'))).toEqual([4]);
  });

  test('the last two cubes that a Freeze Snake left are iced', () => {
    const movesOn = (n) => places(hop(stepBehind('F', n), 'downRight'))[0][0] === n + 1;
    expect([4, 5, 6].map(movesOn)).toEqual([false, false, true]);
  });

  test('ice freezes a player for 2 s, powers and all', () => {
    const firesAfter = (ticks) => places(play(stepBehind('F', 5), `${ticks}`, '1 ball'), 'EnergyBall').length;
    expect([firesAfter(119), firesAfter(120)]).toEqual([0, 1]);
  });

  test('ice freezes other enemies for 2 s, but no Freeze Snake', () => {
    const sim = on(slope('1oooooFN'));
    expect([60, 239, 240].map((tick) => places(until(sim, tick), 'NormalSnake')[0][0])).toEqual([6, 6, 5]);
    expect(places(until(on(slope('1oooooFF')), 120), 'FreezeSnake')[1]).toEqual([5, 5]);
  });

  test('a Freeze Snake unpaints its cube on every second hop', () => {
    const sim = until(on(slope('1ooooF'), { arrange: allButStart }), 240);
    expect([5, 4, 3, 2, 1].map((n) => colorAt(sim, n, n))).toEqual([1, 1, 0, 1, 0]);
  });
});

describe('Mega Ball', () => {
  test('it bounces down either way', () => {
    expect(endsOf(['1', ' B', 'o o'], 60, 'MegaBall')).toEqual(new Set(['0,2', '2,2']));
  });

  test('it unpaints each cube it visits, and falls off', () => {
    const sim = until(on(slope('1oBoo'), { arrange: allButStart }), 179);
    expect([[1, 3, 4].map((n) => colorAt(sim, n, n)), places(sim, 'MegaBall')]).toEqual([[1, 0, 0], [[4, 4]]]);
    expect(places(until(sim, 180), 'MegaBall')).toEqual([]);
  });
});

describe.each([
  ['Ugg', ['1', ' o o o', 'o o o U'], ['5,1', '4,2'], '6,2'],
  ['Wrongway', ['      1', ' o o o', 'R o o o'], ['1,1', '2,2'], '0,2'],
])('%s', (tag, rows, next, start) => {
  test('it hops up or along its row, until it falls off', () => {
    expect(endsOf(rows, 60, tag)).toEqual(new Set(next));
    expect(endsOf(rows, 600, tag)).toEqual(new Set(['']));
  });

  test('it leaves a mine on half of its hops', () => {
    const left = Array.from({ length: 200 }, (_, seed) => places(until(on(rows, { seed }), 60), 'Mine').join());
    expect(new Set(left)).toEqual(new Set(['', start]));
    expect(Math.abs(left.filter(Boolean).length - 100)).toBeLessThan(20);
  });
});

test("an enemy's mine is live", () => {
  const games = SEEDS.map((seed) => until(on(['o o U', ' o o 1'], { seed }), 60));
  const mined = games.find((sim) => places(sim, 'Mine').length > 0);
  expect(lives(hop(mined, 'upLeft'))).toEqual([3]);
});
