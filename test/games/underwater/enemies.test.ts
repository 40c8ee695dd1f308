import { describe, expect, test } from 'vitest';
import { play } from '../../support/scenario.js';
import { placesOf, tank, ticksOfNew } from './support.js';

describe('a shark', () => {
  test.each([
    ['left', [4, 300, -2, 2], [6, 310]],
    ['right', [896, 300, 2, -2], [894, 290]],
    ['top', [400, 4, 2, -2], [410, 6]],
    ['bottom', [400, 596, -2, 2], [390, 594]],
  ])('moves 2 along each axis and bounces off the %s', (_edge, [x, y, stepX, stepY], end) => {
    expect(placesOf(play(tank({ enemies: [['Shark', x, y, stepX, stepY]] }), '5'), 'Shark')).toEqual([end]);
  });

  test('neither chases nor fires, though it faces the hero at his height', () => {
    const sim = tank({ hero: [100, 300], floats: true, enemies: [['Shark', 800, 290, -2, 2]] });
    expect(ticksOfNew(sim, 'EnemyShot', 100)).toEqual([]);
    expect(placesOf(sim, 'Shark')).toEqual([[600, 490]]);
  });
});

describe('a small submarine', () => {
  const meeting = (y, stepX) => tank({ hero: [100, 300], floats: true, enemies: [['SmallSub', 800, y, stepX, 2]] });

  test('fires on coming within 5 of the height of the hero, and not within 6', () => {
    expect(ticksOfNew(meeting(291, -2), 'EnemyShot', 10)).toEqual([2]);
    expect(ticksOfNew(meeting(290, -2), 'EnemyShot', 10)).toEqual([3]);
  });

  test('does not detect a hero behind it', () => {
    const sim = meeting(290, 2);
    expect(ticksOfNew(sim, 'EnemyShot', 20)).toEqual([]);
    expect(placesOf(sim, 'SmallSub')).toEqual([[840, 330]]);
  });

  test('then chases at 1 along each axis, wherever he goes', () => {
    const sim = play(meeting(293, -2), '1');
    expect(placesOf(play(sim, '3'), 'SmallSub')).toEqual([[795, 298]]);
    expect(placesOf(play(sim, '20'), 'SmallSub')).toEqual([[775, 300]]);
    expect(placesOf(play(sim, '21 swim'), 'SmallSub')).toEqual([[754, 280]]);
  });

  test('fires every 7 s from then on', () => {
    const sim = tank({ hero: [0, 300], floats: true, enemies: [['SmallSub', 900, 300, -2, 2]] });
    expect(ticksOfNew(sim, 'EnemyShot', 424)).toEqual([1, 421]);
  });

  test('roams again once he loses a life', () => {
    const sim = play(tank({ hero: [100, 590], enemies: [['SmallSub', 800, 590, -2, 2]] }), '10');
    expect([sim.world.state.lives, placesOf(sim, 'EnemyShot').length]).toEqual([2, 1]);
    const [[x, y]] = placesOf(sim, 'SmallSub');
    const [[nextX, nextY]] = placesOf(play(sim, '1'), 'SmallSub');
    expect([Math.abs(nextX - x), Math.abs(nextY - y)]).toEqual([2, 2]);
  });
});

describe('a big submarine', () => {
  test('chases at 1 along each axis, also after the hero loses a life', () => {
    const sim = play(tank({ hero: [100, 590], enemies: [['BigSub', 800, 300]] }), '10');
    expect([sim.world.state.lives, placesOf(sim, 'BigSub')]).toEqual([2, [[790, 310]]]);
    expect(placesOf(play(sim, '10'), 'BigSub')).toEqual([[780, 300]]);
  });

  test('fires every 4 s', () => {
    const sim = tank({ hero: [0, 300], floats: true, enemies: [['BigSub', 900, 0]] });
    expect(ticksOfNew(sim, 'EnemyShot', 730)).toEqual([240, 480, 720]);
  });

  test('fires the way it faces when it sits exactly on the hero', () => {
    const sim = play(tank({ hero: [400, 300], safe: true, floats: true, enemies: [['BigSub', 420, 300]] }), '240');
    const { EnemyShot, Velocity, single } = sim.world;
    expect([Velocity.x[single(EnemyShot)], Velocity.y[single(EnemyShot)]]).toEqual([-2, 0]);
  });
});

test('an enemy shot is aimed once, flies straight at 2 and ends at the edge', () => {
  // After 4 s of chase the submarine is at (400, 340): 400 across from the hero and 300 down.
  const sim = play(tank({ hero: [0, 40], floats: true, enemies: [['BigSub', 640, 580]] }), '240');
  expect(placesOf(sim, 'EnemyShot')).toEqual([[400, 340]]);
  const [[x, y]] = placesOf(play(sim, '50 right'), 'EnemyShot');
  expect([x, y]).toEqual([expect.closeTo(400 - 80), expect.closeTo(340 - 60)]);

  const leaving = { EnemyShot: {}, Position: { x: 400, y: 598 }, Velocity: { y: 2 } };
  const edge = tank({ things: [leaving] });
  expect(['1', '1'].map((line) => placesOf(play(edge, line), 'EnemyShot').length)).toEqual([1, 0]);
});
