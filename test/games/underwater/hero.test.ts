import { createSimulation } from 'tickproof';
import { underwater } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { play, scenario } from '../../support/scenario.js';
import { dropOf, enemyShotAt, heroAt, placesOf, tank, ticksOfNew, without } from './support.js';

describe('swimming', () => {
  test('the hero starts at (70, 70) in level 1 with 3 lives', () => {
    const sim = createSimulation(underwater);
    expect(heroAt(sim)).toEqual([70, 70]);
    expect(sim.inspect().state).toEqual({ level: 1, lives: 3, kills: 0 });
  });

  test('he sinks 1 a tick', () => {
    expect(heroAt(play(tank(), '25'))).toEqual([70, 95]);
  });

  test('he moves sideways at 3, also in a stroke, and opposite keys cancel', () => {
    const sim = tank({ hero: [400, 300] });
    expect(heroAt(play(sim, '10 right'))).toEqual([430, 310]);
    expect(heroAt(play(sim, '10 left swim'))).toEqual([400, 270]);
    expect(heroAt(play(sim, '10 left right'))).toEqual([400, 280]);
  });

  test('one press rises 40 over 10 ticks, and then he sinks again', () => {
    const sim = tank({ hero: [400, 300] });
    const depths = ['1 swim', ...Array(11).fill('1')].map((line) => heroAt(play(sim, line))[1]);
    expect(depths).toEqual([296, 292, 288, 284, 280, 276, 272, 268, 264, 260, 261, 262]);
  });

  test('a held swim strokes every 20 ticks', () => {
    const sim = tank({ hero: [400, 300] });
    const depths = Array.from({ length: 5 }, () => heroAt(play(sim, '10 swim'))[1]);
    expect(depths).toEqual([260, 270, 230, 240, 200]);
  });

  test('a new press starts a whole stroke at once, even during another', () => {
    expect(heroAt(play(tank({ hero: [400, 300] }), '1 swim', '4', '1 swim', '9'))).toEqual([400, 240]);
  });

  test('the top and the sides stop him', () => {
    expect(heroAt(play(tank(), '50 left swim'))).toEqual([0, 0]);
    expect(heroAt(play(tank({ hero: [880, 70] }), '30 right'))).toEqual([900, 100]);
  });
});

describe('firing', () => {
  test('a shot flies level at 4, to the right at first and then the way he last moved', () => {
    const sim = play(tank({ hero: [400, 300] }), '1 fire');
    expect(placesOf(sim, 'Shot')).toEqual([[440, 301]]);
    expect(placesOf(play(sim, '10'), 'Shot')).toEqual([[480, 301]]);
    expect(placesOf(play(tank({ hero: [400, 300] }), '1 left', '5', '1 fire', '10'), 'Shot')).toEqual([[317, 307]]);
  });

  test('he fires at most every 60 ticks, held or tapped', () => {
    expect(ticksOfNew(tank(), 'Shot', 130, ['fire'])).toEqual([1, 61, 121]);
    const tapping = Array(30).fill('1 fire\n1');
    expect(placesOf(play(tank(), ...tapping), 'Shot')).toHaveLength(1);
  });

  test('a shot ends at the edge', () => {
    const sim = play(tank({ hero: [820, 300] }), '1 fire', '10');
    expect(placesOf(sim, 'Shot')).toEqual([[900, 301]]);
    expect(placesOf(play(sim, '1'), 'Shot')).toEqual([]);
  });

  test.each(['Shark', 'SmallSub', 'BigSub'])('one hit kills a %s and ends the shot', (tag) => {
    const sim = play(tank({ hero: [100, 300], floats: true, enemies: [[tag, 400, 300]] }), '1 fire', '60');
    expect([sim.world.state.kills, placesOf(sim, tag), placesOf(sim, 'Shot')]).toEqual([1, [], []]);
  });

  test('a shot kills only one of two enemies in the same place', () => {
    const shark: [string, number, number] = ['Shark', 400, 301];
    const sim = play(tank({ hero: [100, 300], enemies: [shark, shark] }), '1 fire', '100');
    expect([sim.world.state.kills, placesOf(sim, 'Shark').length]).toEqual([1, 1]);
  });
});

describe('losing a life', () => {
  test('the floor takes a life when his centre reaches 600, even while he is safe', () => {
    const sim = play(tank({ hero: [400, 590], safe: true }), '9');
    expect([sim.world.state.lives, heroAt(sim)]).toEqual([3, [400, 599]]);
    expect([play(sim, '1').world.state.lives, heroAt(sim)]).toEqual([2, [70, 70]]);
  });

  test.each(['Shark', 'SmallSub', 'BigSub'])('touching a %s takes a life and leaves it alive', (tag) => {
    const sim = play(tank({ hero: [400, 300], enemies: [[tag, 430, 300]] }), '1');
    expect([sim.inspect().state, heroAt(sim)]).toEqual([{ level: 3, lives: 2, kills: 0 }, [70, 70]]);
    expect(placesOf(sim, tag)).toHaveLength(1);
  });

  test.each([
    ['Mine', dropOf('mine', 400, 300)],
    ['EnemyShot', enemyShotAt(400, 300)],
  ])('touching a %s takes a life and uses it up', (tag, thing) => {
    const sim = play(tank({ hero: [400, 300], things: [thing] }), '1');
    expect([sim.world.state.lives, heroAt(sim), placesOf(sim, tag)]).toEqual([2, [70, 70], []]);
  });

  test('pictures may graze without a hit', () => {
    const sim = play(tank({ hero: [400, 300], enemies: [['Shark', 400 + (108 + 97) / 2 - 10, 300]] }), '1');
    expect(sim.world.state.lives).toBe(3);
  });

  test('everything at once takes one life', () => {
    const things = [dropOf('mine', 400, 570), enemyShotAt(400, 590)];
    expect(play(tank({ hero: [400, 599], enemies: [['Shark', 400, 590]], things }), '1').world.state.lives).toBe(2);
  });

  test('he restarts facing right, with no stroke under way', () => {
    const sim = play(tank({ hero: [400, 300], things: [enemyShotAt(400, 300)] }), '1 left swim', '1 fire');
    expect([heroAt(sim), placesOf(sim, 'Shot')]).toEqual([[70, 71], [[110, 71]]]);
  });

  test('he is safe for the first 4 s, and for 4 s after a loss', () => {
    const sim = tank({ safe: true, floats: true, enemies: [['Shark', 70, 70]] });
    expect(['240', '1', '240', '1'].map((line) => play(sim, line).world.state.lives)).toEqual([3, 2, 2, 1]);
  });

  test('a mine passes through him while he is safe', () => {
    const sim = play(tank({ safe: true, things: [dropOf('mine', 70, 0)] }), '100');
    expect([sim.world.state.lives, placesOf(sim, 'Mine')]).toEqual([3, [[70, 300]]]);
  });

  test('the game is lost at 0 lives', () => {
    const sim = scenario(without('fillRoster', 'releaseDrop'), ({ Enemy, query, despawn }) =>
      query(Enemy).forEach(despawn),
    );
    expect(play(sim, '2000')).toMatchObject({ outcome: 'lost', tick: 3 * 530 });
    expect(sim.world.state.lives).toBe(0);
  });
});
