import { createKeyController, createSimulation, keysOf, run, sceneOf } from 'tickproof';
import { underwater } from 'tickproof/games';
import { frameToText } from 'tickproof/terminal';
import { describe, expect, test } from 'vitest';
import { DROPS } from '../../../games/underwater/data.js';
import { play, scenario } from '../../support/scenario.js';
import { dropOf, heroAt, placesOf, tank } from './support.js';

const spritesOf = (sim) => sceneOf(sim).shapes.filter((shape) => shape.kind === 'sprite');
const textOf = (sim) => frameToText(sceneOf(sim));

describe('the view', () => {
  test('shows lives, level, kills left and bonus in one line', () => {
    const sim = play(tank({ bonus: 'fast movement', enemies: [['Shark', 200, 72]] }), '1', '20 fire');
    expect(sceneOf(sim).hud).toEqual(['Lives 3    Level 3/3    Kills left 14    Bonus fast movement']);
  });

  test('turns the diver and each enemy the way they go', () => {
    const enemies = ['Shark', 'SmallSub', 'BigSub'].map((tag): [string, number, number, number, number] => [
      tag,
      450,
      500,
      -2,
      2,
    ]);
    const flipsOf = (sim) => spritesOf(sim).map(({ flipX }) => flipX);
    expect(flipsOf(play(tank({ enemies }), '1 right'))).toEqual([true, true, true, false]);
    for (const enemy of enemies) enemy[1] = 0;
    expect(flipsOf(play(tank({ enemies }), '1 left'))).toEqual([false, false, false, true]);
  });

  test('gives each drop its own picture, coarse picture and glyph', () => {
    const drops = spritesOf(tank({ things: DROPS.map(({ name }) => dropOf(name, 400, 300)) })).slice(0, -1);
    const looks = drops.flatMap(({ sprite, glyph }) => [`${sprite.rows}`, `${sprite.smaller}`, glyph]);
    expect(new Set(looks).size).toBe(3 * 5);
  });

  test('draws each thing over the whole of its hit box, in rows of one length and known colours', () => {
    const sim = createSimulation(underwater, { options: { level: 3, lives: 99 } });
    const { Position, Hitbox, query } = sim.world;
    while (sim.outcome === undefined) {
      const sprites = spritesOf(sim);
      const uncovered = query(Hitbox).filter(
        (it) =>
          !sprites.some(
            ({ x, y, width, height }) =>
              Math.hypot(x + width / 2 - 60 - Position.x[it], y + height / 2 - 30 - Position.y[it]) < 1e-6 &&
              width >= Hitbox.width[it] &&
              height >= Hitbox.height[it],
          ),
      );
      const flawed = sprites.filter(({ sprite: { rows, smaller, palette } }) =>
        [rows, ...smaller].some((drawing) =>
          drawing.some((row) => row.length !== drawing[0].length || [...row].some((c) => c !== '.' && !palette[c])),
        ),
      );
      expect([uncovered, flawed]).toEqual([[], []]);
      run(sim, { bots: ['hunter'], ticks: 25 });
    }
  });

  test('blinks the diver only while he is safe', () => {
    const sim = tank({ safe: true });
    const opacitiesOver = (ticks) => new Set(Array.from({ length: ticks }, () => spritesOf(play(sim, '1'))[0].opacity));
    expect(opacitiesOver(240).size).toBe(2);
    expect([...opacitiesOver(60)]).toEqual([1]);
  });

  test('announces a level for 2 s, a win and a loss', () => {
    const sim = createSimulation(underwater, { options: { level: 2 } });
    expect(textOf(sim)).toMatch(/LEVEL 2.*Defeat 10 enemies/s);
    expect(textOf(play(sim, '120'))).not.toContain('LEVEL');
    run(sim, { bots: ['idle'] });
    expect(textOf(sim)).toContain('GAME OVER');
    const winning = ({ state }) => Object.assign(state, { level: 3, kills: 15 });
    expect(textOf(scenario(underwater, winning))).toContain('YOU WIN!');
  });

  test('is the same after a restore, with the marks of a kill', () => {
    const sim = createSimulation(underwater);
    while (sim.world.state.kills === 0) run(sim, { bots: ['hunter'], ticks: 1 });
    const other = createSimulation(underwater);
    other.restore(sim.snapshot());
    expect(textOf(other)).toContain('%');
    expect(sceneOf(other)).toEqual(sceneOf(sim));
  });
});

test('without key releases, the diver steers, swims and fires together, and down stops him', () => {
  const sim = tank({ hero: [100, 300] });
  const keyboard = createKeyController(keysOf(sim));
  const typeThenWait = (keys, ticks) => {
    keys.forEach(keyboard.type);
    for (let tick = 0; tick < ticks; tick++) sim.step(...keyboard.read());
  };
  typeThenWait(['right', 'a', 'up'], 70);
  expect([heroAt(sim), placesOf(sim, 'Shot').length]).toEqual([[100 + 70 * 3, 300 + 60 - 40], 2]);
  typeThenWait(['down', 'a'], 60);
  expect([heroAt(sim), placesOf(sim, 'Shot').length]).toEqual([[310, 380], 2]);
  typeThenWait(['space'], 1);
  expect(placesOf(sim, 'Shot')).toHaveLength(3);
});
