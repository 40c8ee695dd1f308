import { createSimulation, formatSave, loadSave, run, sceneOf } from 'tickproof';
import { checkGame } from 'tickproof/testing';
import { describe, expect, test } from 'vitest';
import deckBuilder from '../../docs/examples/deck-builder.js';
import sokoban from '../../docs/examples/sokoban.js';
import twinStick from '../../docs/examples/twin-stick.js';

test.each([sokoban, deckBuilder, twinStick])('$name passes a short check', (game) => {
  expect(checkGame(game, { runs: 20, ticks: 400 }).failure).toBeUndefined();
});

describe('sokoban', () => {
  const ACTIONS = { l: 'left', r: 'right', u: 'up', d: 'down' };
  function walk(options, path) {
    const simulation = createSimulation(sokoban, { options });
    for (const letter of path) simulation.step([ACTIONS[letter]]);
    return simulation;
  }

  test.each([
    [1, 'rrrurd'],
    [2, 'ldddrruululddurrddllrruurrdlulllddrrudlluurr'],
    [3, 'rrrruuuldllulldrrrddlludrrrrulruulddrdluullulldrrr'],
  ])('level %i is won in a tick for each move', (level, path) => {
    expect(walk({ level }, path)).toMatchObject({ outcome: 'won', tick: path.length });
  });

  test('a wall, the edge and a second box each stop a push, which is then no legal move', () => {
    const options = { levels: '-$\n$@$$...\n-#.' };
    expect(sokoban.moves(walk(options, '').world, 0)).toEqual([]);
    expect(walk(options, 'lrud').inspect().entities).toEqual(walk(options, '').inspect().entities);
  });

  test('a walk there and back leaves no trace', () => {
    expect({ ...walk({}, 'rl').inspect(), tick: 0 }).toEqual(walk({}, '').inspect());
  });

  test.each([
    [{ level: 4 }, 'there is no level 4; the last is 3'],
    [{ levels: '; 1\n#$.#' }, 'levels line 2, column 1: this level has 0 keepers'],
    [{ levels: '#@$$.#' }, 'this level has 2 boxes for 1 goals'],
  ])('refuses %j', (options, message) => {
    expect(() => walk(options, '')).toThrow(message);
  });
});

describe('deck-builder', () => {
  function atFirstFight() {
    const simulation = createSimulation(deckBuilder);
    const wander = (world, player, random) =>
      world.state.phase === 'explore' ? deckBuilder.bots.eager(world, player, random) : [];
    run(simulation, { bots: [wander], ticks: 3000 });
    return simulation;
  }

  test('a slot key plays the card that the axis would, and the card does what it says', () => {
    const [byKey, byAxis] = [atFirstFight(), atFirstFight()];
    const { Hero, Monster, Card, single, state } = byKey.world;
    const slot = state.hand.findLastIndex((card) => Card.kind[card] === 'strike');
    byKey.step([`slot${slot + 1}`]);
    byAxis.step(['play', `card=${slot}`]);
    expect(byAxis.inspect()).toEqual(byKey.inspect());
    const hero = single(Hero);
    expect([state.hand.length, Hero.energy[hero], Monster.health[Hero.foe[hero]]]).toEqual([3, 2, 8 - 3]);
  });

  test('a fight goes on from a save as it would have', () => {
    const whole = atFirstFight();
    const resumed = loadSave(deckBuilder, formatSave(whole));
    expect(sceneOf(resumed)).toEqual(sceneOf(whole));
    for (const simulation of [whole, resumed]) run(simulation, { inputs: '20 end' });
    expect([resumed.outcome, resumed.hash()]).toEqual(['lost', whole.hash()]);
  });

  test('its bot wins some dungeons and loses others', () => {
    const outcomes = Array.from({ length: 12 }, (_, seed) => {
      const simulation = createSimulation(deckBuilder, { seed });
      run(simulation, { bots: ['eager'] });
      return simulation.outcome;
    });
    expect(new Set(outcomes)).toEqual(new Set(['won', 'lost']));
  });
});

describe('twin-stick', () => {
  function after(settings) {
    const simulation = createSimulation(twinStick);
    run(simulation, settings);
    return simulation;
  }

  test('the pointer aims as the stick does, and half a tilt is half the speed', () => {
    const bullets = (inputs) =>
      after({ inputs })
        .inspect()
        .entities.filter(({ Bullet }) => Bullet);
    expect(bullets('30 pointX=80 pointY=41')).toEqual(bullets('30 aimY=-100'));
    expect(bullets('30 pointX=80 pointY=41')).not.toEqual(bullets('30 aimY=100'));
    const { Position, Ship, single } = after({ inputs: '20 moveX=50' }).world;
    expect(Position.x[single(Ship)]).toBeCloseTo(80 + 20 * 0.45);
  });

  test('aiming wins, and doing nothing loses', () => {
    expect(['turret', 'idle'].map((bot) => after({ bots: [bot] }).outcome)).toEqual(['won', 'lost']);
  });
});
