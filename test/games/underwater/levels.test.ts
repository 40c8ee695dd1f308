import { createSimulation, formatSave, loadSave, run } from 'tickproof';
import { underwater } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { play, scenario } from '../../support/scenario.js';
import { dropOf, enemyShotAt, heroAt, placesOf, rosterOf } from './support.js';

const LEVELS = [
  { level: 1, roster: [2, 1, 0], quota: 7 },
  { level: 2, roster: [3, 1, 1], quota: 10 },
  { level: 3, roster: [3, 2, 1], quota: 15 },
];

/** The whole game, where `fire` kills at once: an enemy is just ahead of the hero. */
function pointBlank({ level = 1, lives = 3, kills = 0, tag = 'Shark', hero = [400, 300], seed = 1 }, ...things) {
  const arrange = (world) => {
    const [x, y] = hero;
    world.state.kills = kills;
    world.add(world.single(world.Hero), { Position: { x, y } });
    world.add(world.query(world[tag])[0], { Position: { x: x + 40, y } });
    for (const bundle of things) world.spawn(bundle);
  };
  return scenario(underwater, arrange, { seed, options: { level, lives } });
}

describe.each(LEVELS)('level $level', ({ level, roster, quota }) => {
  test(`has the roster ${roster} at the end of every tick`, () => {
    const sim = createSimulation(underwater, { options: { level, lives: 99 } });
    const seen = new Set([`${rosterOf(sim)}`]);
    sim.subscribe(({ state }) => state.level === level && seen.add(`${rosterOf(sim)}`));
    run(sim, { bots: ['hunter'] });
    expect([sim.outcome, [...seen]]).toEqual(['won', [`${roster}`]]);
  });

  test(`is passed by kill ${quota}, and no sooner`, () => {
    const short = play(pointBlank({ level, kills: quota - 2 }), '1 fire');
    expect([short.inspect().state, short.outcome]).toEqual([{ level, lives: 3, kills: quota - 1 }, undefined]);
    const { world, outcome } = play(pointBlank({ level, kills: quota - 1 }), '1 fire');
    expect([world.state.level, world.state.kills, outcome]).toEqual(
      level < 3 ? [level + 1, 0, undefined] : [3, 15, 'won'],
    );
  });
});

test.each(['Shark', 'SmallSub', 'BigSub'])('a dead %s is replaced at once, from a side 200 or more away', (tag) => {
  const sidesFor = (x) => {
    const sides = Array.from({ length: 20 }, (_, seed) => {
      const sim = pointBlank({ level: 3, tag, hero: [x, 300], seed });
      const old = sim.world.query(sim.world[tag]);
      expect(rosterOf(play(sim, '1 fire'))).toEqual([3, 2, 1]);
      return sim.world.Position.x[sim.world.query(sim.world[tag]).filter((enemy) => !old.includes(enemy))[0]];
    });
    return [...new Set(sides)].sort();
  };
  expect([199, 200, 700, 701].map(sidesFor)).toEqual([[900], [0, 900], [0, 900], [0]]);
});

test('a new level clears the field and restarts the hero, safe, with his lives and bonus', () => {
  const things = [dropOf('fast movement', 400, 300), dropOf('mine', 700, 50), dropOf('life', 800, 50)];
  const sim = pointBlank({ kills: 6, lives: 5 }, ...things, enemyShotAt(600, 500));
  const { Enemy, Hero, Diver, query, single, exists } = sim.world;
  const old = query(Enemy);
  play(sim, '1 fire');
  expect(['Shot', 'EnemyShot', 'Mine', 'Crate'].flatMap((tag) => placesOf(sim, tag))).toEqual([]);
  expect([old.filter(exists), rosterOf(sim), heroAt(sim)]).toEqual([[], [3, 1, 1], [70, 70]]);
  expect([sim.world.state.lives, Diver.safeTicksLeft[single(Hero)]]).toEqual([5, 240]);
  expect(heroAt(play(sim, '1 right'))).toEqual([75, 71]);
});

test.each(LEVELS)('losing the last life with the last kill of level $level is a loss', ({ level, quota }) => {
  const sim = play(pointBlank({ level, lives: 1, kills: quota - 1, hero: [400, 599] }), '1 fire');
  expect([sim.outcome, sim.inspect().state]).toEqual(['lost', { level, lives: 0, kills: quota }]);
});

test.each([{ level: 0 }, { level: 4 }, { lives: 0 }, { lives: 100 }])('the options %o are refused', (options) => {
  expect(() => createSimulation(underwater, { options })).toThrow(/must be a whole number from 1 to (3|99)/);
});

describe('the bots', () => {
  const outcomesOf = (bot) => {
    const sim = createSimulation(underwater);
    return Array.from({ length: 100 }, (_, index) => {
      sim.reset(index + 1);
      run(sim, { bots: [bot] });
      return sim.outcome;
    });
  };

  test('hunter wins at least half of 100 seeds with 3 lives', () => {
    expect(outcomesOf('hunter').filter((outcome) => outcome === 'won').length).toBeGreaterThanOrEqual(50);
  });

  test('idle always loses', () => {
    expect(new Set(outcomesOf('idle'))).toEqual(new Set(['lost']));
  });

  test('hunter resumed from a save ends as if unbroken', () => {
    const sim = createSimulation(underwater, { seed: 5 });
    run(sim, { bots: ['hunter'], ticks: 700 });
    const resumed = loadSave(underwater, formatSave(sim));
    for (const each of [sim, resumed]) run(each, { bots: ['hunter'] });
    expect([resumed.tick, resumed.hash()]).toEqual([sim.tick, sim.hash()]);
  });
});
