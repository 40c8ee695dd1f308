import { createBotController, run } from 'tickproof';
import { describe, expect, test } from 'vitest';
import { BITS, CAUSE } from '../../../games/poobert/data.js';
import { course, lives, on, places, scores, slope, until } from './support.js';

const PROFILES = ['timid', 'aggressive', 'reckless'];

/** Sums over seeds, for each player. */
function tally(options, bots, seeds: number, ticks = 20_000) {
  const sim = course(options);
  const controller = createBotController(sim, bots);
  const { Player, events, state } = sim.world;
  const total = { ticks: 0, won: 0, wins: [0, 0], scores: [0, 0], deaths: [0, 0], falls: [0, 0], attacks: [0, 0] };
  for (let seed = 1; seed <= seeds; seed++) {
    sim.reset(seed);
    while (sim.outcome === undefined && sim.tick < ticks) {
      sim.step(...controller.read());
      for (const { player, cause } of events.died) {
        total.deaths[Player.index[player]]++;
        if (cause === CAUSE.fall) total.falls[Player.index[player]]++;
      }
      for (const { player, power } of events.used)
        if (power & (BITS.ball | BITS.mine)) total.attacks[Player.index[player]]++;
    }
    const [first, second = 0] = scores(sim);
    if (first !== second) total.wins[first > second ? 0 : 1]++;
    total.scores = [total.scores[0] + first, total.scores[1] + second];
    total.ticks += sim.tick;
    if (sim.outcome === 'won' && state.level === 5) total.won++;
  }
  return total;
}

describe('the machine', () => {
  test.each(PROFILES)('%s outscores the random bot in at least 90 of 100 seeds, and never falls', (machine) => {
    const { wins, falls } = tally({ mode: 'machine', machine }, ['random'], 100, 900);
    expect(wins[1]).toBeGreaterThanOrEqual(90);
    expect(falls[0]).toBeGreaterThan(0);
    expect(falls[1]).toBe(0);
  });

  test('reckless dies far more often than timid, and aggressive attacks most', () => {
    const [timid, aggressive, reckless] = PROFILES.map((machine) => tally({ mode: 'machine', machine }, ['idle'], 8));
    expect(reckless.deaths[1] / reckless.ticks).toBeGreaterThan((2 * timid.deaths[1]) / timid.ticks);
    expect(aggressive.attacks[1]).toBeGreaterThan(2 * timid.attacks[1]);
    expect(reckless.attacks[1]).toBe(0);
  });

  test('it takes no input, hops in 18 ticks, and reacts sooner on hard', () => {
    const firstLanding = (difficulty) => {
      const sim = on(slope('12ooo'), { mode: 'machine', difficulty });
      expect(sim.players).toBe(1);
      while (scores(sim)[1] === 0) sim.step();
      return sim.tick;
    };
    expect([firstLanding('easy'), firstLanding('hard')]).toEqual([16 + 18, 5 + 18]);
  });

  test('aggressive goes after a rival who is out of line, and shoots him', () => {
    const sim = on(['1 o o o 2', ' o o o o', 'o o o o o'], { mode: 'machine', machine: 'aggressive' });
    expect(lives(until(sim, 400))[0]).toBe(3);
  });

  test('reckless hops onto a snake, and timid shoots it first', () => {
    const [reckless, timid] = ['reckless', 'timid'].map((machine) =>
      until(on(slope('1oooN2'), { mode: 'machine', machine }), 40),
    );
    expect([lives(reckless)[1], lives(timid)[1], places(timid, 'Enemy')]).toEqual([3, 4, []]);
  });

  test('timid takes a platform to be rid of a snake', () => {
    const sim = until(on(['1', ' o', '  N D', '   2'], { mode: 'machine' }), 40);
    expect([places(sim, 'Enemy'), scores(sim)]).toEqual([[], [0, 500]]);
  });
});

describe('bots', () => {
  test.each(['timid', 'aggressive'])('%s wins the whole course on easy in most seeds', (bot) => {
    expect(tally({}, [bot], 10).won).toBeGreaterThanOrEqual(8);
  });

  test.each(['idle', 'reckless', 'timid'])('a life of %s lasts clearly longer on easy than on hard', (bot) => {
    const [easy, hard] = ['easy', 'hard'].map((difficulty) => tally({ difficulty }, [bot], 8));
    expect(easy.ticks / easy.deaths[0]).toBeGreaterThan((1.4 * hard.ticks) / hard.deaths[0]);
  });

  test('two of one kind share the wins between the seats', () => {
    const { wins, scores: totals } = tally(
      { mode: 'versus', difficulty: 'hard' },
      ['aggressive', 'aggressive'],
      200,
      500,
    );
    // Three standard deviations of 200 tosses of a coin.
    expect(Math.abs(wins[0] - wins[1])).toBeLessThan(43);
    expect(Math.abs(totals[0] / totals[1] - 1)).toBeLessThan(0.15);
  });

  test.each(PROFILES)('two %s bots that want the same last cube do not block each other for ever', (bot) => {
    const sim = on(['1 2', ' o']);
    run(sim, { bots: [bot, bot], ticks: 3000 });
    expect(sim.outcome).toBe('won');
  });

  test.each([slope('1ooWoo'), slope('1oJoo'), slope('1WWo'), slope('1oWoWoo')].map((rows) => [rows]))(
    'a bot finishes a board whose only way leads over a place: %j',
    (rows) => {
      const sim = on(rows);
      run(sim, { bots: ['timid'], ticks: 20_000 });
      expect(sim.outcome).toBe('won');
    },
  );
});
