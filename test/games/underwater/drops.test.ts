import { createSimulation } from 'tickproof';
import { describe, expect, test } from 'vitest';
import { DROPS } from '../../../games/underwater/data.js';
import { play } from '../../support/scenario.js';
import { dropOf, enemyShotAt, heroAt, placesOf, tank, ticksOfNew, without } from './support.js';

describe('a drop', () => {
  const endless = without('hurtHero');

  test('leaves the surface every 3.5 s', () => {
    expect(ticksOfNew(createSimulation(endless), 'Drop', 650)).toEqual([210, 420, 630]);
  });

  test('falls at 3 and vanishes at the floor', () => {
    const sim = tank({ things: [dropOf('life', 500, 0), dropOf('mine', 600, 0)] });
    expect(placesOf(play(sim, '199'), 'Drop').flat()).toEqual([500, 597, 600, 597]);
    expect(placesOf(play(sim, '1'), 'Drop')).toEqual([]);
  });

  test('has the odds of its kind, and any x from 50 to 850, over 4,000 seeds', () => {
    const seeds = 4000;
    const systems = endless.systems.filter(({ name }) => name === 'releaseDrop');
    const sim = createSimulation({ ...endless, systems });
    const { Drop, Mine, Crate, Position, single, has } = sim.world;
    const drops = Array.from({ length: seeds }, (_, seed) => {
      sim.reset(seed);
      while (sim.tick < 210) sim.step();
      const drop = single(Drop);
      const { name } = DROPS[Drop.kind[drop]];
      expect([has(drop, Mine), has(drop, Crate), Position.y[drop]]).toEqual([name === 'mine', name !== 'mine', 0]);
      return { name, x: Position.x[drop] };
    });
    const odds = { mine: 0.5, life: 0.05, 'fast movement': 0.15, 'rapid shot': 0.15, 'plus shot': 0.15 };
    for (const [name, share] of Object.entries(odds)) {
      const deviation = Math.sqrt(seeds * share * (1 - share));
      const count = drops.filter((drop) => drop.name === name).length;
      expect(Math.abs(count - seeds * share), name).toBeLessThan(3.5 * deviation);
    }
    const xs = drops.map(({ x }) => x);
    expect([Math.min(...xs), Math.max(...xs)]).toEqual([50, 850]);
  });
});

describe('a crate', () => {
  test('of life gives one more and is used up, also while he is safe', () => {
    const sim = play(tank({ bonus: 'life', safe: true }), '5');
    expect([sim.world.state.lives, placesOf(sim, 'Crate')]).toEqual([4, []]);
  });

  test('of fast movement gives a speed of 5 and strokes of 60', () => {
    const sim = play(tank({ hero: [400, 299], bonus: 'fast movement' }), '1', '10 right swim');
    expect(heroAt(sim)).toEqual([450, 240]);
  });

  test('of rapid shot gives shots at 7, every 27 ticks', () => {
    const sim = play(tank({ bonus: 'rapid shot' }), '1');
    expect(ticksOfNew(sim, 'Shot', 60, ['fire'])).toEqual([2, 29, 56]);
    expect(placesOf(sim, 'Shot')).toContainEqual([110 + 59 * 7, 72]);
  });

  test('of plus shot gives a shot that flies on through enemies to the edge', () => {
    const enemies: [string, number, number][] = [
      ['Shark', 300, 72],
      ['Shark', 600, 72],
    ];
    const sim = play(tank({ bonus: 'plus shot', enemies }), '1', '1 fire', '197');
    expect([sim.world.state.kills, placesOf(sim, 'Shot')]).toEqual([2, [[898, 72]]]);
    expect(placesOf(play(sim, '1'), 'Shot')).toEqual([]);
  });

  test.each([
    ['plus shot', 0],
    ['rapid shot', 1],
    ['fast movement', 1],
    ['', 1],
  ])('with "%s", a shot leaves %i of a mine and an enemy shot, spares a crate and counts no kill', (bonus, left) => {
    const hanging = (name, x) => ({ ...dropOf(name, x, 72), Gravity: {} });
    const things = [hanging('mine', 200), enemyShotAt(300, 72), hanging('life', 400)];
    const sim = play(tank({ bonus, things }), '1', '1 fire', '100');
    const counts = ['Mine', 'EnemyShot', 'Crate', 'Shot'].map((tag) => placesOf(sim, tag).length);
    expect([counts, sim.world.state.kills]).toEqual([[left, left, 1, 1], 0]);
  });
});

describe('a bonus', () => {
  const speedOf = (sim) => -heroAt(sim)[0] + heroAt(play(sim, '1 right'))[0];
  const fastThen = (thing) => play(tank({ hero: [400, 300], bonus: 'fast movement', things: [thing] }), '150');

  test('is replaced by the next', () => {
    expect(speedOf(fastThen(dropOf('plus shot', 400, 100)))).toBe(3);
  });

  test('outlasts a life crate', () => {
    const sim = fastThen(dropOf('life', 400, 100));
    expect([sim.world.state.lives, speedOf(sim)]).toEqual([4, 5]);
  });

  test('is lost with a life', () => {
    const sim = fastThen(dropOf('mine', 400, 100));
    expect([sim.world.state.lives, speedOf(sim)]).toEqual([2, 3]);
  });

  test.each([
    ['plus shot', 'rapid shot', 1],
    ['rapid shot', 'plus shot', 0],
  ])('does not change a %s in flight when it becomes %s', (bonus, next, shotsLeft) => {
    const sim = tank({ hero: [70, 200], bonus, enemies: [['Shark', 700, 202]], things: [dropOf(next, 70, 100)] });
    play(sim, '1', '1 fire', '160');
    expect([placesOf(sim, 'Crate'), sim.world.state.kills, placesOf(sim, 'Shot').length]).toEqual([[], 1, shotsLeft]);
  });
});
