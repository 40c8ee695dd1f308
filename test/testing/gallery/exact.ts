import { clamp, Hitbox, listOf, overlaps, Position } from 'tickproof';
import { hypot } from 'tickproof/math';
import { type Exhibit, toy } from './exhibit.js';

const ARROWS = ['left', 'right', 'up', 'down'];
const axisOf = (input, less, more, player = 0) => Number(input.held(more, player)) - Number(input.held(less, player));

const SOLVENT = 'gold is never negative';

/** A game in which `pay` leaves a debt, unless it is the correct twin. */
function exhibit(name, parts): Exhibit {
  const make = (isBroken) => {
    const game = parts((state) => {
      state.gold = isBroken ? -1 : 0;
    });
    const properties = { always: { [SOLVENT]: ({ state }) => state.gold >= 0 } };
    return toy({ actions: ARROWS, properties, ...game, state: { gold: 1, ...game.state } });
  };
  return { name, property: SOLVENT, make };
}

function walk({ Position, query, input }) {
  for (const [player, walker] of query(Position).entries()) {
    Position.x[walker] += axisOf(input, 'left', 'right', player);
    Position.y[walker] += axisOf(input, 'up', 'down', player);
  }
}

const field = (players, rule) => ({
  players,
  components: { Position },
  setup: ({ spawn }) => Array.from({ length: players }, () => spawn({ Position: {} })),
  systems: [walk, rule],
});

const isAt = ({ Position }, entity, x, y) => Position.x[entity] === x && Position.y[entity] === y;

const KEYS = [...'abcdefgh'];
const CODE = 'hacbdgfeeabhcdggfahbcedf';
const pressedKey = (input) => KEYS.find((key) => input.pressed(key));

const DIALS = [7, 2, 9, 4, 6];
const dials = (rule) => ({
  components: { Dial: { value: 'i32', wanted: 'i32' } },
  state: { chosen: 0 },
  setup: ({ spawn }) => DIALS.map((wanted) => spawn({ Dial: { wanted } })),
  systems: [
    ({ Dial, query, input, state }) => {
      const dial = query(Dial)[state.chosen];
      if (input.pressed('up')) Dial.value[dial] = (Dial.value[dial] + 1) % 12;
      if (input.pressed('right')) state.chosen = (state.chosen + 1) % DIALS.length;
    },
    rule,
  ],
});

function lander(isLanding) {
  return (pay) => ({
    state: { x: 0, y: 300, vx: 0, vy: 0, landed: 0 },
    systems: [
      ({ state, input }) => {
        state.vx += 0.0625 * axisOf(input, 'left', 'right');
        state.vy += input.held('up') ? 0.125 : -0.0625;
        state.x += state.vx;
        state.y += state.vy;
        if (state.y > 0) return;
        state.landed = 1;
        if (isLanding(state)) pay(state);
      },
    ],
    outcome: ({ state }) => (state.landed || state.y > 2000 ? 'over' : undefined),
  });
}

/** Games whose bug lies behind one exact combination. Only a search that reads their comparisons finds it. */
export const exactCombinations: Exhibit[] = [
  exhibit('one place in an open field', (pay) =>
    field(1, ({ Position, state }) => {
      if (Position.x[1] === 731 && Position.y[1] === -412) pay(state);
    }),
  ),
  exhibit('one place, tested by two flags', (pay) =>
    field(1, ({ Position, state }) => {
      const isInColumn = Position.x[1] === -254;
      const isInRow = Position.y[1] === 389;
      if (isInColumn && isInRow) pay(state);
    }),
  ),
  exhibit('two players on given cells', (pay) =>
    field(2, (world) => {
      if (isAt(world, 1, 43, -61) && isAt(world, 2, -97, 28)) pay(world.state);
    }),
  ),
  exhibit('a small hit box far away', (pay) => ({
    components: { Position, Hitbox },
    setup: ({ spawn }) => {
      spawn({ Position: {}, Hitbox: { width: 2, height: 2 } });
      spawn({ Position: { x: -900, y: 333 }, Hitbox: { width: 2, height: 2 } });
    },
    systems: [
      (world) => {
        const { Position, input, state } = world;
        Position.x[1] += axisOf(input, 'left', 'right');
        Position.y[1] += axisOf(input, 'up', 'down');
        if (overlaps(world, 1, 2)) pay(state);
      },
    ],
  })),
  exhibit('an exact sum that cannot be undone', (pay) => ({
    state: { sum: 0 },
    systems: [
      ({ state, input }) => {
        for (const [index, coin] of [7, 13, 97, 1009].entries()) if (input.pressed(ARROWS[index])) state.sum += coin;
      },
      ({ state, input }) => {
        if (state.sum === 31_409 && ARROWS.some((key) => input.pressed(key))) pay(state);
      },
    ],
    outcome: ({ state }) => (state.sum > 31_409 ? 'bust' : undefined),
  })),
  exhibit('a sum that one combination of three coins makes', (pay) => ({
    state: { sum: 0 },
    systems: [
      ({ state, input }) => {
        for (const [index, coin] of [149, 1201, 8111].entries()) if (input.pressed(ARROWS[index])) state.sum += coin;
        if (input.pressed('down')) state.sum = 0;
        if (state.sum === 13 * 149 + 5 * 1201 + 11 * 8111) pay(state);
      },
    ],
  })),
  exhibit('one place, kept as a text', (pay) =>
    field(1, ({ Position, state }) => {
      if (`${Position.x[1]},${Position.y[1]}` === '-288,164') pay(state);
    }),
  ),
  exhibit('a product of two counters', (pay) => ({
    state: { a: 0, b: 0 },
    systems: [
      ({ state, input }) => {
        state.a += axisOf(input, 'left', 'right');
        state.b += axisOf(input, 'down', 'up');
        if (state.a - state.b === 108 && state.a * state.b === 21_733) pay(state);
      },
    ],
  })),
  exhibit('24 keys in a row, counted in a field', (pay) => ({
    actions: KEYS,
    components: { Lock: { digits: 'i32' } },
    setup: ({ spawn }) => [spawn({ Lock: {} }), spawn({ Lock: {} }), spawn({ Lock: {} })],
    systems: [
      ({ Lock, input, state }) => {
        const key = pressedKey(input);
        if (key === undefined) return;
        Lock.digits[3] = key === CODE[Lock.digits[3]] ? Lock.digits[3] + 1 : 0;
        if (Lock.digits[3] === CODE.length) pay(state);
      },
    ],
  })),
  exhibit('24 keys in a row, kept as a text', (pay) => ({
    actions: KEYS,
    state: { typed: '' },
    systems: [
      ({ input, state }) => {
        state.typed = `${state.typed}${pressedKey(input) ?? ''}`.slice(-40);
        if (state.typed.endsWith(CODE)) pay(state);
      },
    ],
  })),
  exhibit('the last 10 keys, kept as a list', (pay) => ({
    actions: KEYS,
    state: { keys: listOf('u8') },
    systems: [
      ({ input, state }) => {
        const key = pressedKey(input);
        if (key === undefined) return;
        state.keys = [...state.keys, KEYS.indexOf(key)].slice(-10);
        if (state.keys.length === 10 && state.keys.every((one, at) => KEYS[one] === CODE[at])) pay(state);
      },
    ],
  })),
  exhibit('the last 12 keys, joined to a text', (pay) => ({
    state: { keys: listOf('text') },
    systems: [
      ({ input, state }) => {
        state.keys = [...state.keys, ...ARROWS.filter((key) => input.pressed(key))].slice(-12);
        if (state.keys.join(' ') === 'down up up right left down right right up left down up') pay(state);
      },
    ],
  })),
  exhibit('12 keys, compared when all are in', (pay) => ({
    state: { keys: listOf('u8') },
    systems: [
      ({ input, state }) => {
        const key = ARROWS.findIndex((arrow) => input.pressed(arrow));
        if (key < 0 || state.keys.push(key) < 12) return;
        const wrong = [1, 3, 3, 0, 2, 1, 0, 0, 3, 2, 2, 1].filter((wanted, at) => state.keys[at] !== wanted);
        if (wrong.length === 0) pay(state);
        state.keys = [];
      },
    ],
  })),
  exhibit('five dials, tested with every', (pay) =>
    dials(({ Dial, query, state }) => {
      if (query(Dial).every((dial) => Dial.value[dial] === Dial.wanted[dial])) pay(state);
    }),
  ),
  exhibit('five dials, counted in a loop', (pay) =>
    dials(({ Dial, query, state }) => {
      let wrong = 0;
      for (const dial of query(Dial)) if (Dial.value[dial] !== Dial.wanted[dial]) wrong++;
      if (wrong === 0) pay(state);
    }),
  ),
  exhibit(
    'a gentle landing in a narrow zone',
    lander(({ x, vy }) => vy > -0.5 && x > 402 && x < 405),
  ),
  exhibit(
    'a narrow zone, with no speed either way',
    lander(({ x, vx, vy }) => Math.abs(x + 250) < 4 && Math.abs(vy) < 0.6 && Math.abs(vx) < 0.3),
  ),
  exhibit(
    'a landing, tested by guards one after another',
    lander(({ x, vx, vy }) => {
      const offset = Math.abs(x - 333);
      if (offset > 1.5) return false;
      const speed = hypot(vx, vy);
      if (speed >= 0.6) return false;
      return true;
    }),
  ),
  exhibit('three axes at exact values', (pay) => ({
    axes: { a: { min: 0, max: 99_999 }, b: { min: -50_000, max: 50_000 }, c: { min: 0, max: 9999 } },
    systems: [
      ({ input, state }) => {
        if (input.axis('a') === 73_021 && input.axis('b') === -4417 && input.axis('c') === 808) pay(state);
      },
    ],
  })),
  exhibit('two axes in two equations', (pay) => ({
    axes: { a: { min: 0, max: 20_000 }, b: { min: 0, max: 20_000 } },
    systems: [
      ({ input, state }) => {
        if (input.pressed('up') && 3 * input.axis('a') + 7 === 41_230 && input.axis('b') - input.axis('a') === 977)
          pay(state);
      },
    ],
  })),
  exhibit('a jump on one tick, at one place', (pay) => ({
    state: { x: 0 },
    systems: [
      ({ input, state, tick }) => {
        state.x = clamp(state.x + axisOf(input, 'left', 'right'), 0, 1000);
        if (input.pressed('up') && tick === 1500 && state.x === 618) pay(state);
      },
    ],
  })),
  exhibit('a case of a switch, after a long charge', (pay) => ({
    state: { charge: 0 },
    systems: [
      ({ input, state }) => {
        if (input.held('down')) state.charge += 1;
        else {
          switch (state.charge * 3) {
            case 30:
              break;
            case 2331:
              pay(state);
          }
          state.charge = 0;
        }
      },
    ],
  })),
  exhibit('six waypoints, each drawn when the last is reached', (pay) => ({
    state: { x: 0, y: 0, reached: 0, goalX: 40, goalY: -35 },
    systems: [
      ({ input, state, random }) => {
        state.x += axisOf(input, 'left', 'right');
        state.y += axisOf(input, 'up', 'down');
        if (state.x !== state.goalX || state.y !== state.goalY) return;
        [state.goalX, state.goalY] = [random.int(-200, 200), random.int(-200, 200)];
        if (++state.reached > 5) pay(state);
      },
    ],
  })),
  exhibit('four presses in an exact rhythm', (pay) => ({
    state: { last: 0, beats: 0 },
    systems: [
      ({ input, state, tick }) => {
        if (!input.pressed('up')) return;
        state.beats = tick - state.last === [137, 59, 211, 88][state.beats] ? state.beats + 1 : 0;
        state.last = tick;
        if (state.beats === 4) pay(state);
      },
    ],
  })),
  exhibit('three stocks that are bought with each other', (pay) => ({
    state: { silver: 0, swords: 0, potions: 0 },
    systems: [
      ({ input, state }) => {
        if (input.held('down')) state.silver += 5;
        for (const [key, stock, price] of [
          ['left', 'swords', 50],
          ['right', 'potions', 17],
        ]) {
          if (!input.pressed(key) || state.silver < price) continue;
          state.silver -= price;
          state[stock] += 1;
        }
        if (state.silver === 777 && state.swords === 13 && state.potions === 19) pay(state);
      },
    ],
  })),
];
