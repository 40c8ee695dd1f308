import { Position } from 'tickproof';
import { type Exhibit, toy } from './exhibit.js';

const KEYS = ['a', 'b', 'c', 'd', 'e', 'f'];
const CODE = [...'cafebadfacedecbbaffe'];
const MANY = Array.from({ length: 30 }, (_, index) => `key${index}`);

const MAZE = ['...#.....', '##.#.###.', '...#...#.', '.#####.#.', '.......#.'];
const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

function lock(isBroken: boolean, hasClock: boolean) {
  function dial({ state, input }) {
    if (hasClock) state.clock += 1;
    const pressed = KEYS.filter((key) => input.pressed(key));
    if (pressed.length === 0) return;
    if (pressed.length === 1 && pressed[0] === CODE[state.digits]) state.digits += 1;
    else state.alarm = 1;
    if (state.digits === CODE.length) state.gold -= isBroken ? 101 : 100;
  }
  return toy({
    actions: KEYS,
    state: { digits: 0, alarm: 0, gold: 100, clock: 0 },
    systems: [dial],
    outcome: ({ state }) => (state.alarm ? 'lost' : state.digits === CODE.length ? 'won' : undefined),
    properties: { always: { 'gold is never negative': ({ state }) => state.gold >= 0 } },
  });
}

/** Games that break one of their own rules, or throw. */
export const brokenRules: Exhibit[] = [
  {
    name: 'a hold of 200 ticks',
    property: 'charge stays under 200',
    shortest: 200,
    make: (isBroken) =>
      toy({
        components: { Gun: { charge: 'i32' } },
        setup: ({ spawn }) => [spawn({}), spawn({ Gun: {} })],
        systems: [
          ({ Gun, single, input }) => {
            const gun = single(Gun);
            Gun.charge[gun] = input.held('fire') ? Math.min(Gun.charge[gun] + 1, isBroken ? 200 : 199) : 0;
          },
        ],
        properties: { always: { 'charge stays under 200': ({ Gun, single }) => Gun.charge[single(Gun)] < 200 } },
      }),
  },
  {
    name: '45 taps',
    property: 'ammo is never negative',
    shortest: 89,
    make: (isBroken) =>
      toy({
        state: { ammo: 44 },
        systems: [
          ({ state, input }) => {
            if (input.pressed('fire') && state.ammo >= (isBroken ? 0 : 1)) state.ammo -= 1;
          },
        ],
        properties: { always: { 'ammo is never negative': ({ state }) => state.ammo >= 0 } },
      }),
  },
  {
    name: 'two players act on one tick',
    property: 'the coin is taken once',
    shortest: 30,
    make: (isBroken) =>
      toy({
        players: 2,
        state: { taken: 0 },
        systems: [
          ({ state, input, tick }) => {
            const wasThere = tick >= 30 && state.taken === 0;
            for (const player of [0, 1]) {
              if (wasThere && input.pressed('jump', player) && (isBroken || state.taken === 0)) state.taken += 1;
            }
          },
        ],
        properties: { always: { 'the coin is taken once': ({ state }) => state.taken <= 1 } },
      }),
  },
  {
    name: 'four players act on one tick',
    property: 'the lift holds three',
    shortest: 1,
    make: (isBroken) =>
      toy({
        players: 4,
        state: { riders: 0 },
        systems: [
          ({ state, input }) => {
            const boarding = [0, 1, 2, 3].filter((player) => input.pressed('jump', player)).length;
            state.riders = isBroken ? boarding : Math.min(boarding, 3);
          },
        ],
        properties: { always: { 'the lift holds three': ({ state }) => state.riders <= 3 } },
      }),
  },
  {
    name: 'a random event, 1 in 5,000',
    property: 'score never falls',
    shortest: 1,
    make: (isBroken) =>
      toy({
        state: { score: 0 },
        systems: [
          ({ state, random }) => {
            if (random.chance(1 / 5000)) state.score += isBroken ? -50 : 50;
          },
        ],
        properties: { steps: { 'score never falls': (before, after) => after.state.score >= before.state.score } },
      }),
  },
  {
    name: 'an error under one option value',
    property: 'no errors',
    system: 'dealCards',
    mentions: /random\.int\(1, 0\)/,
    shortest: 1,
    make: (isBroken) =>
      toy({
        options: { seats: { default: 4, min: 1, max: 60 }, jokers: { default: false } },
        state: { card: 0 },
        systems: [
          function dealCards({ state, options, input, random }) {
            if (input.pressed('fire')) state.card = random.int(1, Math.abs(options.seats - 37) + (isBroken ? 0 : 1));
          },
        ],
      }),
  },
  // The code repeats a key twice, and each repeat takes a tick of release.
  { name: 'a lock of 20 steps', property: 'gold is never negative', shortest: 22, make: (is) => lock(is, false) },
  { name: 'the lock, with a clock', property: 'gold is never negative', shortest: 22, make: (is) => lock(is, true) },
  {
    name: 'a maze with deadly walls, no state',
    property: 'she stays in the maze',
    // 2 right, 2 down, 2 left, 2 down, 6 right, 2 up, 2 left, 2 up, 4 right, 4 down, and one more down, each 4 ticks.
    shortest: 4 * 29,
    make: (isBroken) =>
      toy({
        actions: Object.keys(STEPS),
        components: { Position, Dead: {} },
        setup: ({ spawn }) => spawn({ Position: {} }),
        systems: [
          ({ Position, single, input, add, tick }) => {
            const her = single(Position);
            const way = Object.keys(STEPS).find((action) => input.held(action));
            if (way === undefined || tick % 4 !== 0) return;
            const [x, y] = [Position.x[her] + STEPS[way][0], Position.y[her] + STEPS[way][1]];
            if (MAZE[y]?.[x] === '#') add(her, { Dead: {} });
            else if (MAZE[y]?.[x] === '.' || (isBroken && x === 8 && y === 5)) add(her, { Position: { x, y } });
          },
        ],
        outcome: ({ Dead, query }) => (query(Dead).length > 0 ? 'lost' : undefined),
        properties: { always: { 'she stays in the maze': ({ Position, single }) => Position.y[single(Position)] < 5 } },
      }),
  },
  {
    name: 'a chord among 30 actions',
    property: 'one spell at a time',
    shortest: 1,
    make: (isBroken) =>
      toy({
        actions: MANY,
        state: { spells: 0 },
        systems: [
          ({ state, input }) => {
            const isChord = ['key3', 'key17', 'key28'].every((key) => input.held(key)) && !input.held('key9');
            state.spells = isChord && isBroken ? 2 : 1;
          },
        ],
        properties: { always: { 'one spell at a time': ({ state }) => state.spells <= 1 } },
      }),
  },
  {
    name: 'a leak, with no actions',
    property: 'no errors',
    system: 'throwSparks',
    mentions: /raise the game's capacity/,
    shortest: 40 * 257,
    make: (isBroken) =>
      toy({
        actions: [],
        components: { Spark: {} },
        systems: [
          function throwSparks({ Spark, query, spawn, despawn, tick }) {
            if (tick % 40 !== 0) return;
            if (!isBroken) for (const spark of query(Spark)) despawn(spark);
            spawn({ Spark: {} });
          },
        ],
      }),
  },
  {
    name: 'a view that throws at game over',
    property: 'no errors',
    system: 'view',
    shortest: 5,
    make: (isBroken) =>
      toy({
        state: { lives: 3 },
        systems: [
          ({ state, input }) => {
            if (input.pressed('jump')) state.lives -= 1;
          },
        ],
        outcome: ({ state }) => (state.lives === 0 ? 'lost' : undefined),
        view: ({ state }) => ({
          width: 1,
          height: 1,
          background: '#000',
          shapes: [],
          hud: ['*'.repeat(state.lives - Number(isBroken))],
        }),
      }),
  },
];
