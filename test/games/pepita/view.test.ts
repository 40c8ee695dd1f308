import { formatSave, loadSave, run, sceneOf } from 'tickproof';
import { pepita } from 'tickproof/games';
import { frameToText } from 'tickproof/terminal';
import { describe, expect, test } from 'vitest';
import { openMap, start, startWith, tap, waitUntil } from './support.js';

const textOf = (simulation) => frameToText(sceneOf(simulation));
const swallowIn = (scene) => scene.shapes.find(({ glyph }) => /[=(][Px][=)>]|<[Px]=/.test(glyph ?? ''));

function lookOf(simulation) {
  const { sprite, width } = swallowIn(sceneOf(simulation));
  const isGrey = Object.values(sprite.palette).every((color) => /^#(..)\1\1$/.test(color as string));
  const isBig = width > swallowIn(sceneOf(start(1))).width;
  return [isBig && 'big', isGrey && 'grey'].filter(Boolean).join(' and ') || 'normal';
}

describe.each([1, 2, 3, 4])('in phase %i', (phase) => {
  test('she starts normal and silent', () => {
    expect(lookOf(start(phase))).toBe('normal');
    expect(textOf(start(phase))).not.toContain('¡');
  });

  test('she is big on the nest, and from phase 3 says ¡GANE!', () => {
    const simulation = tap(startWith(phase, { x: 6, y: 8 }), 'right');
    expect(lookOf(simulation)).toBe('big');
    expect(textOf(simulation).includes('¡GANE!')).toBe(phase >= 3);
  });

  test('she is grey with Silvestre, and from phase 3 says ¡PERDÍ!', () => {
    const simulation = tap(startWith(phase, { x: 2 }), 'right');
    expect(lookOf(simulation)).toBe('grey');
    expect(textOf(simulation).includes('¡PERDÍ!')).toBe(phase >= 3);
  });
});

test.each([2, 3, 4])('in phase %i she is grey without energy', (phase) => {
  expect(lookOf(tap(startWith(phase, { energy: 9 }), 'up'))).toBe('grey');
});

test('a last flight onto the nest leaves her grey only in phase 2, where it does not win', () => {
  const arrive = (phase) => lookOf(tap(startWith(phase, { x: 6, y: 8, energy: 1 }), 'right'));
  expect([arrive(2), arrive(3)]).toEqual(['big and grey', 'big']);
});

test('she is normal again after leaving Silvestre or the nest', () => {
  expect(lookOf(tap(start(1), 'right right right up'))).toBe('normal');
  expect(lookOf(tap(startWith(1, { x: 7, y: 8 }), 'left'))).toBe('normal');
});

test('she faces the way she last flew', () => {
  const simulation = start(1);
  const isFlipped = (action) => swallowIn(sceneOf(tap(simulation, action))).flipX;
  expect(['right', 'left', 'up', 'right'].map(isFlipped)).toEqual([false, true, true, false]);
});

test('without colour, everything on the board can be told apart', () => {
  const text = textOf(start(3, '.A...N\n.#.9..\n......\nP.....'));
  for (const glyph of ['>=P>', '=^S^=', '\\_N_/', '(A)', 'B90', '######']) expect(text).toContain(glyph);
});

test('the status shows her energy, a mark for each flight left, and when she can eat', () => {
  const simulation = tap(start(3), 'up up right right');
  expect(sceneOf(simulation).hud).toEqual(['Phase 3  Energy  64 ■■■■■■■■····   Food here: eat it']);
  expect(textOf(tap(simulation, 'eat'))).toMatch(/Energy 134 ■{12}\+ {2}Nest 11 away.*\+70/s);
  expect(textOf(waitUntil(simulation, 80))).not.toContain('+70');
});

test('a phase that cannot be won says what it is for, and the nest promises nothing', () => {
  expect(sceneOf(start(1)).hud[0]).toContain('Practice, with no win: fly anywhere');
  expect(sceneOf(start(2)).hud[0]).toContain('Practice, with no win: eat to keep flying');
  const onNest = (phase) => sceneOf(tap(startWith(phase, { x: 6, y: 8 }), 'right')).hud[0];
  expect(onNest(2)).toContain('The nest wins only from phase 3');
  expect(onNest(3)).toContain('Home at last!');
});

test.each([
  [0, 0, 'nest ↗'],
  [100, 199, 'nest →'],
  [199, 100, 'nest ↑'],
])('on a 200x200 map the view follows her to (%i,%i) and points to the nest', (x, y, pointer) => {
  const simulation = startWith(1, { x, y }, openMap(200, 200));
  expect(textOf(simulation)).toContain('>=P>');
  expect(textOf(simulation)).toContain(pointer);
});

test('a large map costs no more shapes than fit in the picture', () => {
  expect(sceneOf(start(3, openMap(200, 200, '#'))).shapes.length).toBeLessThan(300);
});

test.each(['meadow', 'garden', 'belfry', 'rooftops'])('on %s she is always in a picture that fits 80x24', (map) => {
  const simulation = start(4, map);
  const misfits = [];
  simulation.subscribe(({ tick }) => {
    const scene = sceneOf(simulation);
    const { x, y, width, height } = swallowIn(scene);
    const isInside = x >= 0 && y >= 0 && x + width <= scene.width && y + height <= scene.height;
    if (!isInside || scene.width > 80 || scene.height > 44 || scene.hud.join('').length > 80) misfits.push(tick);
  });
  run(simulation, { bots: ['seeker'] });
  expect([simulation.outcome, misfits]).toEqual(['won', []]);
});

test('a loaded save shows the same frame, in the middle of a flight and a meal', () => {
  const simulation = tap(start(4, 'meadow'), 'up up right right');
  expect(sceneOf(loadSave(pepita, formatSave(simulation)))).toEqual(sceneOf(simulation));
});
