import { describe, expect, test } from 'vitest';
import { BITS } from '../../../games/poobert/data.js';
import { colorAt, hop, lives, on, paintAll, places, play, SEEDS, scores, slope, until } from './support.js';

const endsOf = (playOne) => new Set(SEEDS.map((seed) => places(playOne(seed))[0].join()));

describe('Mega Jump', () => {
  test('he paints it, then lands on another cube and paints that', () => {
    const sim = hop(on(slope('1Jooo')), 'downRight');
    const [[x, y]] = places(sim);
    expect([colorAt(sim, 1, 1), colorAt(sim, x, y), scores(sim)]).toEqual([1, 1, [50]]);
  });

  test('it leads to any ordinary cube without a character', () => {
    expect(endsOf((seed) => hop(on(slope('1JoWJ2No'), { seed }), 'downRight'))).toEqual(new Set(['0,0', '2,2', '7,7']));
  });

  test('it never leads onto poison or a mine', () => {
    const jump = (seed) => {
      const sim = until(hop(on(slope('J1MoP'), { seed }), 'downRight'), 30);
      return hop(sim, 'upLeft mine', 'upLeft');
    };
    expect(endsOf(jump)).toEqual(new Set(['1,1']));
  });

  test('he stays if there is nowhere to go', () => {
    // He mines one of the two ordinary cubes as he leaves it, and the rival stands on the other.
    const arrange = ({ Hopper, query }) => {
      Hopper.powers[query(Hopper)[0]] = BITS.mine;
    };
    expect(places(hop(on(slope('J12'), { arrange }), 'upLeft mine'))[0]).toEqual([0, 0]);
  });

  test('two who jump on one tick never land together', () => {
    for (const seed of SEEDS) {
      const [one, other] = places(hop(on(slope('J12J'), { seed }), 'upLeft 2:downRight'));
      expect(one).not.toEqual(other);
    }
  });

  test('a press kept in the air is dropped', () => {
    expect(lives(play(on(slope('1Joo')), '1 downRight', '1 upRight', '60'))).toEqual([4]);
  });
});

describe('Color Platform', () => {
  const board = (...below) => ['1 D', ' o', ...below.map((mark, n) => ' '.repeat(n + 2) + mark)];

  test('it carries him to his start in 1 s, then destroys all enemies for no points', () => {
    const sim = until(hop(on(board(...'ooooNP')), 'downRight', 'upRight'), 36 + 59);
    expect([places(sim), places(sim, 'Enemy').length]).toEqual([[[2, 0]], 2]);
    play(sim, '1');
    expect([places(sim), places(sim, 'Enemy'), scores(sim), lives(sim)]).toEqual([[[0, 0]], [], [25], [4]]);
    expect(colorAt(sim, 0, 0)).toBe(0);
  });

  test('it works once', () => {
    const sim = until(hop(on(board('o')), 'downRight', 'upRight'), 100);
    expect(lives(hop(sim, 'downRight', 'upRight'))).toEqual([3]);
  });

  test.each([...'NPF'])('snake %s next to the cube he boards from leaps off at once, for 500', (mark) => {
    const sim = hop(on(board(mark, 'N')), 'downRight', 'upRight');
    expect([places(sim, 'Enemy'), scores(sim), lives(sim)]).toEqual([[[3, 3]], [525], [4]]);
  });

  test('other enemies are not lured', () => {
    const sim = hop(on(board('B')), 'downRight', 'upRight');
    expect([places(sim, 'MegaBall').length, scores(sim)]).toEqual([1, [25]]);
  });

  test('a snake between two who board on one tick pays both', () => {
    expect(scores(hop(on(['D   D', ' 1 2', '  N']), 'upLeft 2:upRight'))).toEqual([500, 500]);
  });
});

describe('Switch', () => {
  const BOARD = ['  o', ' 1 o', 'o W o', ' o o', '  o'];

  test('it swaps the six cubes around it and no others, for no points', () => {
    const sim = hop(on(BOARD, { arrange: (world) => paintAll(world, 1, (x) => x > 2) }), 'downRight');
    const colors = places(sim, 'TileColor').map(([x, y]) => colorAt(sim, x, y));
    expect([colors, scores(sim)]).toEqual([[0, 1, 0, 1, 1, 0, 1, 0, 0], [25]]);
  });

  test('it can finish a level, and pays for the last cube', () => {
    const sim = hop(on(BOARD.slice(1, 4)), 'downRight');
    expect([sim.outcome, scores(sim)]).toEqual(['won', [1025]]);
  });

  test('an enemy does not pull it', () => {
    expect(colorAt(until(on(slope('1oWN')), 60), 1, 1)).toBe(0);
  });

  test.each([
    ['1   2', 'downRight 2:downLeft'],
    ['2   1', 'downLeft 2:downRight'],
  ])('it swaps a cube after the rival has painted it in the same tick: %s', (starts, presses) => {
    expect(colorAt(hop(on([starts, ' W o', '  o', ' o']), presses), 3, 1)).toBe(0);
  });
});
