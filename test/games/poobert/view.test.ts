import { createBotController, sceneOf } from 'tickproof';
import { poobert } from 'tickproof/games';
import { frameToText } from 'tickproof/terminal';
import { expect, test } from 'vitest';
import { course, hop, on, play, slope, until } from './support.js';

const marked = (sim, glyph: RegExp) => sceneOf(sim).shapes.filter((shape) => glyph.test(shape.glyph ?? ''));
const hopper = (sim) => marked(sim, /1/).find(({ kind }) => kind === 'sprite');
const labels = (sim) => sceneOf(sim).shapes.filter(({ kind }) => kind === 'label');

test('every cube of every level is in a scene that fills an 80×24 terminal pixel for pixel', () => {
  const sim = course({ mode: 'versus', spawns: false, name1: 'W'.repeat(16) });
  const bots = createBotController(sim, ['timid', 'timid']);
  for (let level = 1; level <= 5; level++) {
    while (sim.world.state.level < level) sim.step(...bots.read());
    const { width, height, hud } = sceneOf(sim);
    expect([width, height, hud.map((line) => line.length <= 80)]).toEqual([80, 42, [true, true]]);
    const tops = marked(sim, /^-$/);
    expect(tops).toHaveLength(sim.world.query(sim.world.TileColor).length);
    expect(tops.flatMap(({ points }) => points).filter(([x, y]) => x < 0 || x > 80 || y < 0 || y > 42)).toEqual([]);
  }
});

test('the status shows lives, score, held powers and the recharge', () => {
  const sim = play(hop(on(slope('1MT2o')), 'downRight', 'downRight'), '1 ball', '125');
  expect(sceneOf(sim).hud).toEqual([
    'Poo   lives ♥♥♥♥  score 250    ball 8s     mine speed',
    'Bert  lives ♥♥♥·  score 0      ball ready',
  ]);
});

test('each hopper carries his name above him, as plain text', () => {
  const sim = on(slope('1oo2'), { name1: '<b>Zoë</b>', name2: '山田' });
  const name = labels(sim).find(({ text }) => text === '<b>Zoë</b>');
  expect(name.x).toBe(hopper(sim).x + hopper(sim).width / 2);
  expect(name.y).toBeLessThan(hopper(sim).y);
  expect(frameToText(sceneOf(sim)).match(/山田/g)).toHaveLength(2);
});

test('the nose shows each of the four aims', () => {
  const looks = ['upLeft', 'upRight', 'downLeft', 'downRight'].map((press) =>
    hopper(hop(on(['o o', ' 1', 'o o']), press)),
  );
  expect(looks.map(({ glyph }) => glyph)).toEqual(['↖1', '1↗', '↙1', '1↘']);
  expect(new Set(looks.map(({ sprite, flipX }) => `${sprite.rows} ${flipX}`)).size).toBe(4);
});

test('a hop arcs above the straight line, and a fall keeps going down', () => {
  const sim = on(slope('1o'));
  const heights = [hopper(sim).y, hopper(play(sim, '1 downRight', '8')).y, hopper(play(sim, '9')).y];
  expect(heights[1]).toBeLessThan((heights[0] + heights[2]) / 2 - 2);
  const edge = hopper(hop(sim, 'downRight')).y;
  expect(hopper(play(sim, '15')).y).toBeGreaterThan(edge + 10);
});

test("the shield cycles its hopper's colour", () => {
  const sim = play(hop(on(slope('1Ho')), 'downRight'), '1 shield');
  expect(new Set(Array.from({ length: 24 }, () => hopper(play(sim, '1')).sprite.palette.a)).size).toBe(6);
});

test('the six enemies differ in outline, large and small', () => {
  const sprites = marked(on(['1 N P F B U R', ' o o o o o o']), /^[NPFBUR]$/).map(({ sprite }) => sprite);
  const outline = (rows) => rows.join().replace(/[a-z]/g, '#');
  expect(new Set(sprites.map(({ rows }) => outline(rows))).size).toBe(6);
  expect(new Set(sprites.map(({ smaller }) => outline(smaller[0]))).size).toBe(6);
});

test.each([
  ['P', '~'],
  ['F', '^'],
])('the trail of %s shows as %s', (mark, glyph) => {
  const sim = on(slope(`1ooo${mark}`));
  expect(frameToText(sceneOf(until(sim, 59)))).not.toContain(glyph);
  expect(frameToText(sceneOf(until(sim, 60)))).toContain(glyph);
});

test('on a large board both players stay in sight, however far apart', () => {
  const sim = on(slope(`1${'o'.repeat(200)}2`));
  const hoppers = marked(sim, /[12]/).filter(({ kind }) => kind === 'sprite');
  expect(hoppers.map(({ x, y }) => x > 0 && x < 80 && y > 0 && y < 42)).toEqual([true, true]);
});

test('the last screen shows each name with its score, the winner first', () => {
  const sim = hop(on(slope('12o'), { name1: 'Ana', name2: 'Luis' }), '2:downRight', 'downRight', 'upLeft');
  expect(frameToText(sceneOf(sim))).toMatch(/Ana +1050 .*Luis +25 .*Ana wins/s);
});

test('the result is said as a player would, whatever the outcome', () => {
  const versus = hop(on(slope('12o'), { name1: 'Ana' }), '2:downRight', 'downRight', 'upLeft');
  expect(sceneOf(versus).result).toBe('Ana wins, 1050 to 25');

  const sim = on(slope('2ooo1'), { mode: 'machine' });
  expect(sceneOf(sim).hud.map((line) => line.split('  ')[0])).toEqual(['Poo (you)', 'Bert (machine)']);
  expect(sceneOf(sim).result).toBeUndefined();
  const beaten = course({ mode: 'machine', spawns: false, board: '  2\n o o\n1 o o' });
  while (!beaten.outcome && beaten.tick < 5000) beaten.step(beaten.tick % 2 ? [] : ['downLeft']);
  expect(beaten.outcome).toBe('won');
  expect(sceneOf(beaten).result).toMatch(/^You lost to the machine, 0 to [1-9]\d+$/);
  expect(frameToText(sceneOf(beaten))).toContain('YOU LOSE');
});

test('a player who is out of lives is told so while the other plays on', () => {
  const sim = course({ mode: 'versus', spawns: false });
  const { Player, query } = sim.world;
  while (Player.lives[query(Player)[0]] > 0) sim.step(sim.tick % 2 ? [] : ['upLeft']);
  expect(frameToText(sceneOf(sim))).toContain('Poo is out of lives until the next level');
});

test('the keys of both players are all different, and all but the arrows and space are printed characters', () => {
  const keys = poobert.keys.flatMap((binding) => binding.keys);
  expect(new Set(keys).size).toBe(keys.length);
  expect(poobert.keys.filter((binding) => /^[a-z,.]$/.test(binding.keys[0]))).toHaveLength(16);
});
