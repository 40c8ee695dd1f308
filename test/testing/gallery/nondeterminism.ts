import { sin } from 'tickproof/math';
import { type Exhibit, toy } from './exhibit.js';

const property = 'determinism';
const SCENE = { width: 1, height: 1, background: '#000', shapes: [] };

let ticketsInModule = 0;

/** A game whose second system, `wobble`, sets `state.x` to a value when `fire` is pressed. */
function wobbling(value, parts = {}) {
  function walk({ state, input }) {
    if (input.held('right')) state.steps += 1;
  }
  function wobble(world) {
    if (world.input.pressed('fire')) world.state.x = value(world);
  }
  return toy({ state: { steps: 0, x: 0 }, systems: [walk, wobble], ...parts });
}

function call(name: string, broken, sound): Exhibit {
  const mentions = new RegExp(`called ${name.replace(/[.()]/g, '\\$&')},`);
  const make = (isBroken: boolean) => wobbling(isBroken ? broken : sound);
  return { name, property, system: 'wobble', mentions, shortest: 1, make };
}

/** Games whose runs do not follow from seed and input alone. */
export const nondeterminism: Exhibit[] = [
  {
    name: 'a counter in a module',
    property,
    system: 'wobble',
    mentions: /state\.x was \d+, but \d+/,
    shortest: 1,
    make: (isBroken) => wobbling(({ state }) => (isBroken ? ++ticketsInModule : state.x + 1)),
  },
  {
    name: 'a closure that setup resets',
    property,
    system: 'wobble',
    mentions: /state\.x was 1, but 2 after a rewind/,
    shortest: 1,
    make: (isBroken) => {
      let shots = 0;
      return wobbling(({ state }) => (isBroken ? ++shots : state.x + 1), { setup: () => (shots = 0) });
    },
  },
  {
    name: 'a closure read 150 ticks later',
    property,
    system: 'explode',
    mentions: /state\.blasts was 1, but 0 after a save was loaded/,
    shortest: 150,
    make: (isBroken) => {
      let isLit = false;
      function explode({ state, input, tick }) {
        if (tick < 20 && input.pressed('fire')) {
          if (isBroken) isLit = true;
          else state.lit = 1;
        }
        if (tick === 150 && (isLit || state.lit)) state.blasts += 1;
      }
      return toy({ state: { lit: 0, blasts: 0 }, setup: () => (isLit = false), systems: [explode] });
    },
  },
  {
    name: 'a flag that flips only once',
    property,
    system: 'greet',
    mentions: /state\.gifts was 1, but 0/,
    shortest: 700,
    make: (isBroken) => {
      let hasGreeted = false;
      function greet({ state, tick }) {
        if (tick === 700 && !hasGreeted) state.gifts += 1;
        hasGreeted ||= isBroken && tick === 700;
      }
      return toy({ state: { gifts: 0 }, systems: [greet] });
    },
  },
  {
    name: 'a cache keyed by the world',
    property,
    system: 'wobble',
    mentions: /state\.x/,
    shortest: 1,
    make: (isBroken) => {
      const bonuses = new WeakMap();
      const setup = (world) => bonuses.set(world, 5);
      return wobbling((world) => (isBroken ? (bonuses.get(world) ?? 0) : 5), { setup });
    },
  },
  call(
    'Math.random',
    () => Math.random(),
    ({ random }) => random.float(),
  ),
  call(
    'Date.now',
    () => Date.now(),
    ({ tick }) => tick,
  ),
  call(
    'new Date()',
    () => new Date().getFullYear(),
    () => new Date(0).getUTCFullYear(),
  ),
  call(
    'performance.now',
    () => performance.now(),
    ({ tick }) => tick,
  ),
  call(
    'Math.sin',
    ({ tick }) => Math.sin(tick),
    ({ tick }) => sin(tick),
  ),
  {
    name: 'Math.random, kept from before',
    property,
    system: 'wobble',
    mentions: /state\.x was 0\.\d+, but 0\.\d+/,
    shortest: 1,
    make: (isBroken) => {
      const { random: chance } = Math;
      return wobbling(({ random }) => (isBroken ? chance() : random.float()));
    },
  },
  {
    name: 'Math.pow after 300 steps',
    property,
    system: 'wobble',
    mentions: /Math\.pow/,
    shortest: 300,
    // biome-ignore lint/style/useExponentiationOperator: the call is the planted bug.
    make: (isBroken) => wobbling(({ state }) => (isBroken && state.steps >= 300 ? Math.pow(1.1, 3) : 1)),
  },
  {
    name: 'Math.cos in data',
    property,
    system: 'data',
    mentions: /Math\.cos/,
    shortest: 0,
    make: (isBroken) => wobbling(({ data }) => data[1], { data: () => [0, 1].map(isBroken ? Math.cos : Math.sqrt) }),
  },
  {
    name: 'a system that writes to data',
    property,
    system: 'wobble',
    mentions: /data\.doors\[1\] from 0 to 1/,
    shortest: 1,
    make: (isBroken) =>
      wobbling(({ data }) => (isBroken ? (data.doors[1] = 1) : 1), { data: () => ({ doors: new Uint8Array(4) }) }),
  },
  {
    name: 'a value without its component',
    property,
    system: 'absorb',
    mentions: /Shield\.power was written for entity 1, which has no Shield/,
    shortest: 2,
    make: (isBroken) => {
      function absorb({ Shield, state }) {
        state.absorbed += Shield.power[1];
      }
      function charge({ Shield, input }) {
        if (input.pressed('fire')) Shield.power[1] = 5;
      }
      const setup = ({ spawn }) => spawn(isBroken ? {} : { Shield: {} });
      return toy({
        components: { Shield: { power: 'i32' } },
        state: { absorbed: 0 },
        setup,
        systems: [absorb, charge],
      });
    },
  },
  {
    name: 'a view that writes',
    property,
    system: 'view',
    mentions: /view changed state\.x from 1 to 0/,
    shortest: 1,
    make: (isBroken) => {
      const view = ({ state }) => {
        if (isBroken) state.x = 0;
        return { ...SCENE, hud: [`${Math.sin(state.x)}`] };
      };
      return wobbling(() => 1, { view });
    },
  },
  {
    name: 'a bot that writes',
    property,
    system: 'bot cheat',
    mentions: /changed state\.steps from 3 to 99/,
    shortest: 3,
    make: (isBroken) => {
      const cheat = ({ state }) => {
        if (isBroken && state.steps === 3) state.steps = 99;
        return ['right'];
      };
      return wobbling(() => 1, { bots: { cheat } });
    },
  },
  {
    name: 'a property that writes',
    property,
    system: 'property "x is small"',
    mentions: /changed state\.x from 1 to 0/,
    shortest: 1,
    make: (isBroken) => {
      const isSmall = ({ state }) => (isBroken ? (state.x = 0) : state.x) < 2;
      return wobbling(() => 1, { properties: { always: { 'x is small': isSmall } } });
    },
  },
];
