import { formatSave, loadSave, run } from 'tickproof';
import { pepita } from 'tickproof/games';
import { expect, test } from 'vitest';
import { cellsOf, herCell, openMap, start } from './support.js';

/** Lets the bot play, and returns the ticks on which she flew. */
function seek(simulation, ticks = 20_000) {
  const flightTicks = [];
  const stop = simulation.subscribe(({ events, tick }) => events.flew.length > 0 && flightTicks.push(tick));
  run(simulation, { bots: ['seeker'], ticks });
  stop();
  return flightTicks;
}

const shortestGap = (ticks) => Math.min(...ticks.slice(1).map((tick, index) => tick - ticks[index]));

test('it wins phase 3 by way of the birdseed, at five flights a second', () => {
  const simulation = start(3);
  expect(shortestGap(seek(simulation))).toBe(12);
  expect([simulation.outcome, cellsOf(simulation, 'Birdseed')]).toEqual(['won', []]);
});

test('it wins at least 70 of 100 seeds of phase 4, and finishes them all', () => {
  const simulation = start(4);
  const outcomes = Array.from({ length: 100 }, (_, index) => {
    simulation.reset(index + 1);
    seek(simulation);
    return simulation.outcome;
  });
  expect(outcomes.filter((outcome) => outcome === 'won').length).toBeGreaterThanOrEqual(70);
  expect(outcomes).not.toContain(undefined);
});

test("phase 4's map needs food: the nest is more than 12 flights away, and gravity is no help upward", () => {
  const simulation = start(4);
  const [[x, y], [nestX, nestY]] = [herCell(simulation), cellsOf(simulation, 'Nest')[0]];
  expect(Math.abs(nestX - x) + Math.max(0, nestY - y)).toBeGreaterThan(12);
});

test.each([
  [3, 'belfry'],
  [4, 'belfry'],
  [3, 'rooftops'],
  [4, 'rooftops'],
  [4, 'meadow'],
])('it wins phase %i on %s', (phase, map) => {
  const simulation = start(phase, map);
  seek(simulation);
  expect(simulation.outcome).toBe('won');
});

test.each([1, 2])('it reaches the nest in phase %i', (phase) => {
  const simulation = start(phase);
  const cells = [];
  simulation.subscribe(() => cells.push(herCell(simulation)));
  seek(simulation, 400);
  expect(cells).toContainEqual([7, 8]);
});

test.each([
  ['hurries where only speed beats gravity', `N...\n${'....\n'.repeat(11)}P...`],
  ['hurries over Silvestre under a low roof', `${'#'.repeat(13)}\n${openMap(13, 2)}`],
  ['lets gravity do a long descent', `P...\n${'....\n'.repeat(30)}N...`],
  ['flies away from the nest to fetch food', `9.P${'.'.repeat(13)}N\n${'#'.repeat(17)}`],
  ['goes round a wall and not along the ground', '.......\n...#...\nP..#..N\n.......'],
])('it %s', (_, map) => {
  const simulation = start(3, map);
  seek(simulation);
  expect(simulation.outcome).toBe('won');
});

test('it ends a game that cannot be won', () => {
  const simulation = start(3, 'garden');
  seek(simulation);
  expect(simulation.outcome).toBe('lost');
});

test('it stays put when the nest is walled off', () => {
  expect(seek(start(4, '.#.N\nP#..'), 600)).toEqual([]);
});

test('it crosses a board with more ways than one search can try', () => {
  const simulation = start(4, openMap(24, 16, 'A'));
  seek(simulation);
  expect(simulation.outcome).toBe('won');
});

test('a run resumed from a save in mid-flight equals an unbroken one', () => {
  const [whole, part] = [start(4, 'rooftops'), start(4, 'rooftops')];
  seek(whole);
  seek(part, 103);
  const resumed = loadSave(pepita, formatSave(part));
  seek(resumed);
  expect(resumed.hash()).toBe(whole.hash());
});

// These hashes were taken from the first release. They count her flights and meals, and the tick of her arrival.
test.each([
  [2, 'belfry', '4a25254c69b6c8a9'],
  [3, 'rooftops', '618ea9e598c32780'],
  [4, 'garden', '79de4e6f5a1b5e78'],
  [4, 'belfry', '1f4ea2936b767dd8'],
])('its run of phase %i on %s ends as it always has', (phase, map, hash) => {
  const simulation = start(phase, map);
  seek(simulation, 2000);
  expect(simulation.hash()).toBe(hash);
});

test('it does not count on eating one food twice', () => {
  // Twelve flights empty her, and the apple beside her pays for four more, of which fetching it takes two.
  const [near, far] = [13, 24].map((cells) => start(3, `AP${'.'.repeat(cells - 1)}N\n${'#'.repeat(cells + 2)}`));
  for (const simulation of [near, far]) seek(simulation);
  expect([near, far].map(({ outcome, world }) => [outcome, world.state.meals])).toEqual([
    ['won', 1],
    ['lost', 0],
  ]);
});
