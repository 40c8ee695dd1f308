import { defineGame, defineSchema, listOf, oneOf } from 'tickproof';
import { expect, test } from 'vitest';
import { compareVersions } from '../../core/testing/internal.js';

const PARTS = {
  actions: ['go', 'rest'],
  components: { Walker: { x: 'i32', isTired: 'u8' }, Bag: { items: listOf('u8') } },
  state: { steps: 0, mood: oneOf('calm', 'wild') },
  events: { moved: { to: 'i32' } },
  options: { length: { default: 9, min: 5, max: 9 } },
};

function walk({ Walker, single, input, emit, options }) {
  const walker = single(Walker);
  if (!input.held('go') || Walker.x[walker] === options.length) return;
  Walker.x[walker] += 1;
  emit('moved', { to: Walker.x[walker] });
}

function count({ state, events }) {
  state.steps += events.moved.length;
}

const version = (parts = {}, changes = {}) =>
  defineGame({
    name: 'walker',
    schema: defineSchema({ ...PARTS, ...parts }),
    ticksPerSecond: 10,
    setup: ({ spawn }) => spawn({ Walker: {}, Bag: {} }),
    systems: [walk, count],
    ...changes,
  });

const OLD = version();
const RECORDING = {
  game: 'walker',
  version: 1,
  seed: 4,
  options: {},
  hashes: [],
  inputs: [
    { ticks: 2, actions: [['rest']] },
    { ticks: 8, actions: [['go']] },
  ],
};
const compare = (game, old = OLD, settings = { runs: 20, ticks: 30 }, host = {}) =>
  compareVersions(game, old, settings, host);

/** The game with one more system, which acts on the third step. */
const slipping = (act) =>
  version(
    {},
    {
      systems: [
        walk,
        count,
        function slip(world) {
          if (world.state.steps === 3) act(world);
        },
      ],
    },
  );

test('names, the order of declarations, the size of the world and what only one version has make no difference', () => {
  const game = version(
    {
      actions: ['rest', 'go'],
      components: { Bag: PARTS.components.Bag, Walker: { isTired: 'bool', age: 'i32', x: 'f64' }, Hat: {} },
      state: { mood: oneOf('calm', 'sad', 'wild'), steps: 0 },
    },
    {
      name: 'other',
      version: 2,
      capacity: 8,
      systems: [({ Walker, single }) => Walker.age[single(Walker)]++, (world) => walk(world), count],
      properties: { always: { 'it is not asked': () => false } },
    },
  );
  const { failure, warnings, ticks } = compare(game);
  expect([failure, ticks > 100]).toEqual([undefined, true]);
  expect(warnings).toEqual([{ kind: 'not compared', message: 'only the new version has Walker.age, Hat' }]);
  expect(compare(game, OLD, { runs: 1, ticks: 1 }, { isStrict: true }).failure.property).toBe('not compared');
});

test.each([
  ['in slip, entity 1 Walker.isTired is 1, but was 0', ({ Walker }) => Walker.isTired[1]++],
  ['in slip, entity 1 Bag.items[0] is 7, but was nothing', ({ Bag }) => Bag.items[1].push(7)],
  ['in slip, state.mood is wild, but was calm', ({ state }) => (state.mood = 'wild')],
  ['in slip, entity 2 exists is yes (Bag), but was no', ({ spawn }) => spawn({ Bag: {} })],
  ['in slip, event moved is (to=3) (to=0), but was (to=3)', ({ emit }) => emit('moved')],
  ['in slip, another count of random numbers was drawn', ({ random }) => random.float()],
  [
    'only in the new version, slip threw: no',
    () => {
      throw new Error('no');
    },
  ],
])('a difference is shrunk and named: %s', (message, act) => {
  const { failure } = compare(slipping(act), OLD, { replay: RECORDING });
  expect(failure).toMatchObject({ property: 'same as before', message, system: 'slip', tick: 3 });
  expect(failure.replay.inputs).toEqual([{ ticks: 3, actions: [['go']] }]);
});

test('what only the old version does is a difference, and an error of both is none', () => {
  const throwing = slipping(() => {
    throw new Error('no');
  });
  expect(compare(OLD, throwing).failure.message).toBe('only in the old version, slip threw: no');
  expect(
    compare(
      OLD,
      slipping(({ state }) => state.steps++),
    ).failure.message,
  ).toBe("without the old version's slip, state.steps is 3, but was 4");
  const ending = version({}, { outcome: ({ state }) => (state.steps === 2 ? 'won' : undefined) });
  expect(compare(OLD, ending).failure.message).toBe('in outcome, outcome is none, but was won');
  expect(compare(throwing, throwing)).toMatchObject({ failure: undefined, warnings: [{ kind: 'not compared' }] });
});

test('a value that starts as another name, and options that one version refuses, are differences', () => {
  const reordered = version({ state: { steps: 0, mood: oneOf('wild', 'calm') } });
  expect(compare(reordered).failure).toMatchObject({ tick: 0, message: 'state.mood is wild, but was calm' });
  const picky = version({
    data: ({ length }) => {
      if (length === 5) throw new Error('too short');
    },
  });
  const settings = { runs: 60, ticks: 2 };
  expect(compare(picky, OLD, settings).failure.message).toMatch(/^only the new version refuses .*too short/);
  expect(compare(OLD, picky, settings).failure.message).toMatch(/^only the old version refuses .*too short/);
});

test('a recording of either version is played in both', () => {
  const game = { ...slipping(({ state }) => state.steps++), name: 'renamed' };
  const { failure } = compare(game, OLD, { replay: RECORDING });
  expect(failure).toMatchObject({ tick: 3, replay: { game: 'renamed', seed: 4 } });
  expect(compare({ ...OLD, name: 'renamed' }, OLD, { replay: failure.replay })).toMatchObject({
    failure: undefined,
    ticks: 3,
  });
});

test.each([
  [
    version({ actions: ['go', 'jump'] }),
    'only the new one has the action jump, and only the old one has the action rest',
  ],
  [version({ axes: { aim: { min: 0, max: 3 } } }), 'only the new one has the axis aim from 0 to 3'],
  [version({}, { players: 2 }), 'players is 2, but was 1'],
  [version({ options: { ...PARTS.options, hard: { default: false } } }), 'hold it fixed with --set hard=VALUE'],
  [
    version({ options: { length: { default: 8, min: 5, max: 9 } } }),
    'by default 8, but was a whole number from 5 to 9, by default 9',
  ],
])('versions that take other input are refused: %#', (game, message) => {
  expect(() => compare(game)).toThrow(message);
});
