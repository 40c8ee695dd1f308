import { type Exhibit, toy } from './exhibit.js';

const property = 'determinism';

function act(name: string, mentions: RegExp, broken, sound): Exhibit {
  const make = (isBroken: boolean) => {
    function wobble(world) {
      return world.input.pressed('fire') ? (isBroken ? broken : sound)(world) : undefined;
    }
    return toy({ state: { x: 0 }, systems: [wobble] });
  };
  return { name, property, system: 'wobble', mentions, shortest: 1, make };
}

const bump = ({ state }) => (state.x += 1);
const storing = (value) => (world) => (world.state.x = value(world));
const CARDS = Array.from({ length: 20 }, (_, id) => ({ id, rank: (7 * id) % 5 }));
const sorting = (compare) => storing((world) => CARDS.toSorted((a, b) => compare(a, b, world))[3].id);

/** Games whose runs are alike in one process, and differ on another machine or in real time. */
export const falsePasses: Exhibit[] = [
  act('a timer', /called setInterval,/, (world) => setInterval(() => bump(world), 1).unref(), bump),
  act('a promise', /called then,/, (world) => void Promise.resolve(world).then(bump), bump),
  act('an async function', /returned a promise,|used await,/, async (world) => bump(await world), bump),
  act(
    'a locale',
    /called localeCompare,/,
    storing(() => 'ä'.localeCompare('z')),
    storing(() => Number('ä' < 'z')),
  ),
  act(
    'a collator',
    /called Intl.Collator,/,
    storing(() => new Intl.Collator().compare('a', 'B')),
    bump,
  ),
  act(
    'a time zone',
    /called getHours,/,
    storing(() => new Date(0).getHours()),
    storing(() => new Date('2001-02-03T04:05Z').getUTCHours()),
  ),
  act(
    'a local date',
    /with a local time/,
    storing(() => +new Date(2001, 1)),
    storing(() => Date.parse('2001-02-01')),
  ),
  act(
    'a shuffle by sort',
    /contradicts itself/,
    sorting((_, __, { random }) => random.float() - 0.5),
    sorting((a, b) => a.rank - b.rank),
  ),
  act(
    'a comparator without 0',
    /contradicts itself/,
    sorting((a, b) => (a.rank > b.rank ? 1 : -1)),
    sorting((a, b) => (a.id > b.id ? 1 : -1)),
  ),
  act(
    'a comparator with a margin',
    /contradicts itself/,
    sorting((a, b) => (Math.abs(a.rank - b.rank) < 2 ? 0 : a.rank - b.rank)),
    sorting((a, b) => (a.rank >> 1) - (b.rank >> 1)),
  ),
  {
    name: 'a start that 1 in 2,000 seeds has',
    property: 'there is a way out',
    system: 'setup',
    shortest: 0,
    make: (isBroken) =>
      toy({
        state: { doors: 0 },
        setup: ({ state, random }) => (state.doors = random.int(isBroken ? 0 : 1, 1999)),
        properties: { always: { 'there is a way out': ({ state }) => state.doors > 0 } },
      }),
  },
];
