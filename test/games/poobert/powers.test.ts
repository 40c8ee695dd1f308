import { describe, expect, test } from 'vitest';
import { hop, lives, on, places, play, SEEDS, scores, slope, until } from './support.js';

/** A corridor that runs down to the left, the way a nose points at first. */
const range = (marks: string) => [...marks].map((mark, n) => ' '.repeat(marks.length - 1 - n) + mark);

describe('Energy Ball', () => {
  test('it flies down-left at first, a cube every 6 ticks, and ends at the void', () => {
    const sim = play(on(range('1oo')), '1 ball');
    const seen = [5, 6, 11, 12, 17, 18].map((tick) => places(until(sim, tick), 'EnergyBall').join());
    expect(seen).toEqual(['2,0', '1,1', '1,1', '0,2', '0,2', '']);
  });

  test('it flies the way the last hop turned the nose', () => {
    expect(places(play(hop(on(slope('1ooo')), 'downRight'), '1 ball', '5'), 'EnergyBall')).toEqual([[2, 2]]);
  });

  test('it recharges in 10 s', () => {
    const firesAt = (tick) => places(play(until(play(on(range('1oo')), '1 ball'), tick - 1), '1 ball'), 'EnergyBall');
    expect([firesAt(600).length, firesAt(601).length]).toEqual([0, 1]);
  });

  test.each([...'NPFBUR'])('it destroys the first enemy, %s, for 100 and goes no further', (mark) => {
    const sim = play(on(range(`1o${mark}N`)), '1 ball', '30');
    expect([places(sim, 'Enemy'), places(sim, 'EnergyBall'), scores(sim)]).toEqual([[[0, 3]], [], [100]]);
  });

  test('it costs the rival a life and pays 200', () => {
    const sim = play(on(range('1o2')), '1 ball', '11');
    expect([...lives(sim), ...scores(sim)]).toEqual([4, 3, 200, 0]);
  });

  test('it never passes through someone who hops toward it', () => {
    for (let delay = 0; delay < 20; delay++) {
      const sim = play(until(play(on(range('1ooo2')), '1 ball'), 1 + delay), '1 2:upRight', '40');
      expect(lives(sim), `delay ${delay}`).toEqual([4, 3]);
    }
  });

  test('two who fire at each other on one tick are both hit and both paid', () => {
    const sim = play(on(slope('12o')), '1 downRight ball 2:upLeft 2:ball', '10');
    expect([...lives(sim), ...scores(sim)]).toEqual([3, 3, 200, 200]);
  });

  test('two balls that reach one enemy on one tick pay both', () => {
    const sim = play(on(['1   2', ' o o', '  N']), '1 downRight ball 2:downLeft 2:ball', '14');
    expect(scores(sim)).toEqual([100, 100]);
  });
});

describe('pickups', () => {
  test.each(['mine', 'shield', 'speed'])('the %s key does nothing without its pickup', (power) => {
    expect(play(on(slope('1oN')), `1 ${power}`, '1').hash()).toBe(play(on(slope('1oN')), '2').hash());
  });

  test('a player holds one of each, and leaves a second lying', () => {
    const sim = hop(on(slope('1MHTMo')), 'downRight', 'downRight', 'downRight', 'downRight');
    expect([places(sim, 'Pickup'), places(sim, 'Mine')]).toEqual([[[4, 4]], []]);
    expect(places(play(sim, '1 mine', '1', '1 mine'), 'Mine')).toEqual([[4, 4]]);
  });
});

describe('Mine', () => {
  const laid = (marks) => play(hop(on(slope(marks)), 'downRight'), '1 mine');

  test('it lies harmless under its owner, and is gone after 3 s', () => {
    const sim = laid('1Mo');
    expect(places(play(sim, '179'), 'Mine')).toEqual([[1, 1]]);
    expect([places(play(sim, '1'), 'Mine'), lives(sim)]).toEqual([[], [4]]);
  });

  test('it hits its owner when he lands there, for no points', () => {
    const sim = hop(laid('1Moo'), 'downRight', 'upLeft');
    expect([lives(sim), scores(sim), places(sim, 'Mine')]).toEqual([[3], [50], []]);
  });

  test('it hits the rival for 200', () => {
    const sim = hop(laid('1M2o'), 'upLeft', '2:upLeft');
    expect([...lives(sim), ...scores(sim)]).toEqual([4, 3, 250, 0]);
  });

  test('it destroys an enemy for 100, before that can touch the owner standing on it', () => {
    const sim = until(laid('1MPo'), 60);
    expect([places(sim, 'Enemy'), places(sim, 'Mine'), lives(sim), scores(sim)]).toEqual([[], [], [4], [125]]);
  });

  test('a Normal Snake is immune to it', () => {
    const sim = until(hop(laid('1MNo'), 'upLeft'), 60);
    expect([places(sim, 'NormalSnake'), places(sim, 'Mine'), scores(sim)]).toEqual([[[1, 1]], [[1, 1]], [50]]);
  });
});

describe('Ultra Shield', () => {
  const shielded = (marks) => play(hop(on(slope(marks)), 'downRight'), '1 shield');

  test('it destroys an enemy that touches it, and is then used up', () => {
    const sim = until(shielded('1HFFo'), 60);
    expect([places(sim, 'Enemy').length, lives(sim), scores(sim)]).toEqual([1, [4], [125]]);
    expect(lives(until(sim, 120))).toEqual([3]);
  });

  test('it lasts 5 s', () => {
    const shotAt = (tick) => lives(play(until(shielded('1H2o'), tick - 6), '1 2:upLeft 2:ball', '5'))[0];
    expect([shotAt(19 + 299), shotAt(19 + 300)]).toEqual([4, 3]);
  });

  test('a ball that it absorbs pays nothing', () => {
    expect(scores(play(shielded('1H2o'), '1 2:upLeft 2:ball', '20'))).toEqual([25, 0]);
  });

  test('it absorbs a mine', () => {
    const sim = hop(play(hop(on(slope('1HMoo')), 'downRight', 'downRight'), '1 mine shield'), 'downRight', 'upLeft');
    expect([lives(sim), places(sim, 'Mine')]).toEqual([[4], []]);
  });

  test('it saves a player from a Normal Snake, which lives on while he is safe for 2 s', () => {
    const sim = until(shielded('1HNo'), 179);
    expect([places(sim, 'NormalSnake').length, lives(sim), scores(sim)]).toEqual([1, [4], [25]]);
    expect(lives(until(sim, 180))).toEqual([3]);
  });

  test('it is no help in a fall', () => {
    expect(lives(hop(shielded('1Ho'), 'upRight'))).toEqual([3]);
  });
});

describe('Ultra Speed', () => {
  test.each([19, 55])('used at tick %i, it holds enemies for 5 s', (tick) => {
    const sim = play(until(hop(on(slope('1TooN')), 'downRight'), tick - 1), '1 speed');
    expect(places(until(sim, 359), 'Enemy')).toEqual([[4, 4]]);
    expect(places(until(sim, 360), 'Enemy')).toEqual([[3, 3]]);
  });

  test.each([19, 58])('an enemy frozen at tick %i still hurts', (tick) => {
    const sim = play(until(hop(on(slope('1TNo')), 'downRight'), tick - 1), '1 speed');
    expect(lives(hop(sim, 'downRight'))).toEqual([3]);
  });

  test('it does not pull an enemy back onto a player who has landed behind it', () => {
    const sim = play(until(hop(on(slope('1TBoo')), 'downRight'), 36), '1 downRight', '17');
    expect([places(sim), places(sim, 'MegaBall')]).toEqual([[[2, 2]], [[2, 2]]]);
    expect(lives(play(sim, '1 speed', '400'))).toEqual([4]);
  });

  test('it puts off the next arrival by 5 s', () => {
    const firstArrival = (seed, press) => {
      const sim = play(hop(on(slope('1Toooooo'), { seed, spawns: true }), 'downRight'), press);
      while (places(sim, 'Enemy').length === 0) sim.step();
      return sim.tick;
    };
    for (const seed of SEEDS.slice(0, 5)) expect(firstArrival(seed, '1 speed') - firstArrival(seed, '1')).toBe(300);
  });

  test('it does not hold the rival', () => {
    expect(scores(hop(hop(on(slope('1T2o')), 'downRight'), 'speed 2:downRight'))).toEqual([25, 25]);
  });
});
