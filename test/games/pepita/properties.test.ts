import { pepita } from 'tickproof/games';
import { assertGame } from 'tickproof/testing';
import { expect, test } from 'vitest';
import { firstBroken } from '../../support/first-broken.js';

test('the properties hold in every phase and on every map of ours', () => {
  expect(assertGame(pepita, { runs: 80, ticks: 400 }).optionSets).toBeGreaterThan(10);
});

test('they hold on a cramped board, where every contact and a full board come often', () => {
  const report = assertGame(pepita, { options: { map: '#.#N#\nP9A..\n#.#B.' }, bots: [], runs: 150, ticks: 600 });
  expect(report.outcomes).toEqual({ won: expect.any(Number), lost: expect.any(Number) });
});

// A check draws the view in its audit, which these tests would only wait for.
const rules = { ...pepita, view: undefined };
const { systems } = rules;
const indexOf = (name) => systems.findIndex((system) => system.name === name);
const without = (name) => systems.filter((system) => system.name !== name);
const after = (name, bug) => systems.toSpliced(indexOf(name) + 1, 0, bug);
const early = (name, before) => without(name).toSpliced(indexOf(before), 0, systems[indexOf(name)]);
const withWorld = (name, distort) => systems.with(indexOf(name), (world) => systems[indexOf(name)](distort(world)));
const withoutWalls = (world) => ({
  ...world,
  query: (...terms) => (terms[0] === world.Wall ? [] : world.query(...terms)),
});
const withoutLastContacts = systems.toSpliced(indexOf('drop') + 1, 2);
const refund = ({ events, Energy, Pepita, single }) => {
  if (events.flew[0]?.y < 0) Energy.value[single(Pepita)] += 9;
};
const capEnergy = ({ Energy, Pepita, single }) => {
  Energy.value[single(Pepita)] = Math.min(100, Energy.value[single(Pepita)]);
};
const spoilBirdseed = ({ Birdseed, Energy, query }) => {
  for (const birdseed of query(Birdseed)) Energy.value[birdseed] = 39;
};
const growOnNest = ({ Position, Energy, Nest, query, single, add, tick }) => {
  const nest = single(Nest);
  const [, food] = query(Energy);
  if (tick === 180 && food) add(food, { Position: { x: Position.x[nest], y: Position.y[nest] } });
};
const slideWall = ({ Position, Wall, query, tick }) => {
  if (tick === 48) Position.y[query(Wall)[0]] -= 1;
};
const keepFalling = ({ Position, Pepita, single, state, tick }) => {
  if (state.lostAtTick > 0 && tick > state.lostAtTick && Position.y[single(Pepita)] > 1)
    Position.y[single(Pepita)] -= 1;
};

const TWELVE_FLIGHTS = `P${'.'.repeat(11)}N\n${'#'.repeat(13)}`;
const CORNER = 'PA.N\n....\n....';

test.each([
  ['Silvestre lags a tick', early('stalk', 'fly'), 1, 'meadow', /Silvestre is on the ground/],
  ['she flies through walls', withWorld('fly', withoutWalls), 1, 'garden', /outside walls/],
  ['she drops through walls', withWorld('drop', withoutWalls), 2, 'garden', /outside walls/],
  [
    'a held key keeps flying',
    withWorld('fly', (world) => ({ ...world, input: { pressed: world.input.held } })),
    1,
    'meadow',
    /a press flies/,
  ],
  ['gravity is missing', without('drop'), 2, 'meadow', /gravity drops/],
  ['gravity comes before the flight', early('drop', 'fly'), 3, 'garden', /gravity drops|energy changes/],
  ['flying down is free', after('tire', refund), 2, 'meadow', /energy changes/],
  ['energy stops at 100', after('checkEnergy', capEnergy), 2, CORNER, /energy changes/],
  ['energy never runs out', without('checkEnergy'), 2, 'meadow', /lost exactly/],
  ['a last flight onto the nest loses', early('checkEnergy', 'stalk'), 3, TWELVE_FLIGHTS, /won exactly|lost exactly/],
  ['a drop meets nothing', withoutLastContacts, 3, CORNER, /lost exactly/],
  ['food cannot be eaten', without('eat'), 3, CORNER, /food goes/],
  ['no food appears', without('growFood'), 4, 'garden', /one food appears/],
  ['food appears on the nest', after('growFood', growOnNest), 4, 'garden', /one food appears/],
  ['birdseed is too light', after('growFood', spoilBirdseed), 4, 'garden', /whole 40 to 100/],
  ['a wall falls', after('drop', slideWall), 2, 'garden', /stay put/],
  ['she falls after losing', after('drop', keepFalling), 3, 'meadow', /stands still/],
])('they catch a bug where %s', (_, broken, phase, map, property) => {
  const settings = { options: { phase, map }, bots: [], ticks: 300 };
  expect(firstBroken({ ...rules, systems: broken }, settings)).toMatch(property);
});

test('they catch an outcome that comes a tick late', () => {
  const outcome = (world) => pepita.outcome({ ...world, tick: world.tick - 1 });
  const settings = { options: { phase: 3, map: 'meadow' }, bots: [], ticks: 300 };
  expect(firstBroken({ ...rules, outcome }, settings)).toBe('the outcome is never late');
});
