import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { REACH, SWITCH, withNotes, withSwitches } from '../../apps/transform/mutate/rewrite.js';
import { findSites } from '../../apps/transform/mutate/sites.js';
import { Reach } from '../../core/testing/mutate/reach.js';
import { mutationOf } from './support.js';

// Without semicolons, and with what a careless rewrite would bracket, join or attach wrongly.
const AWKWARD = `type Row = { size: 3 | 4; isOn: true }
enum Kind { A = 1, B = A + 1 }
const TABLE = { 1: { size: 3, isOn: true } as Row, rate: 0.5 } as const
function play(a: number, b = 2): unknown[] {
  const log: unknown[] = []
  const say = <T,>(value: T): T => (log.push(value), value)
  let n = <number>a
  n+=-b
  ++n;
  n > 1 && say('more') && a < b || say(Kind.B)
  if (say(a) === 1) if (b >= 2) say('in')
  else say('else')
  say(a+-b /* - */ * // *
    TABLE[1].size % 4)
  say(a & 6 & b | ~n ^ (a << 1))
  say(!TABLE[1].isOn ? -a : a! / TABLE.rate)
  outer: for (const i of [0, 1, 2]) {
    switch (i) { case 1: say('one'); continue outer; default: say(\`\${i - 1}\`); break }
    if (i !== a) { n *= 3; break }
  }
  if (a > 5) throw new Error('too ' + (a - 5))
  return [...log, n]
}`;

const INPUTS = [[0], [1], [2, 2], [3, 1], [1, 1], [7, 7]];

function behaviourOf(load: () => (...input: number[]) => unknown) {
  const play = load();
  return INPUTS.map((input) => {
    try {
      return play(...input);
    } catch (error) {
      return String(error);
    }
  });
}

test('a mutant behind its switch does what the same edit does in the source, and is noted wherever that differs', () => {
  let count = 0;
  const sites = findSites(AWKWARD, 'a.ts').map((site) => ({
    ...site,
    first: (count += site.replacements.length) - site.replacements.length,
  }));
  const edits = sites.flatMap(({ node, replacements }) =>
    replacements.map((to) => `${AWKWARD.slice(0, node.start)}${to}${AWKWARD.slice(node.end)}`),
  );
  const all = [AWKWARD, withSwitches(AWKWARD, sites), withNotes(AWKWARD, sites), ...edits];
  const list = all.map((source) => `(${SWITCH}, ${REACH}) => {\n${source}\nreturn play }`).join(',');
  const [original, switching, noting, ...edited] = new Function(
    transformSync(`return [${list}]`, { loader: 'ts' }).code,
  )();

  const expected = behaviourOf(original);
  const reach = new Reach(count);
  expect(behaviourOf(() => switching(-1))).toEqual(expected);
  expect(behaviourOf(() => noting(-1, reach))).toEqual(expected);
  const behaviours = edited.map(behaviourOf);
  expect(edited.map((_, id) => behaviourOf(() => switching(id)))).toEqual(behaviours);
  const differing = [...edited.keys()].filter((id) => JSON.stringify(behaviours[id]) !== JSON.stringify(expected));
  expect(differing.length).toBeGreaterThan(60);
  expect(differing.filter((id) => !reach.isReached[id])).toEqual([]);
  const lines = new Set(sites.map(({ node }) => node.loc.start.line));
  expect([1, 2, 3].filter((line) => lines.has(line))).toEqual([3]);
});

// In these games each number from 100 to 199 is a rule, and each from 200 to 299 is not.
const HEAD = `import { defineGame, defineSchema, when } from 'tickproof';`;
const SCHEMA = `defineSchema({ state: { x: 100 }, options: { o: { default: 200, min: 201, max: 202 } }, data: () => 101 })`;

test.each([
  [
    'all in one call',
    103,
    {
      'game.ts': `${HEAD} const SIZES = { rule: 102, drawn: 203 }, unused = 204;
        export default defineGame({ name: 'a', schema: ${SCHEMA}, ticksPerSecond: 205, capacity: 206,
          setup({ state }) { state.x = SIZES.rule; console.log(207); }, systems: [], outcome: ({ tick }) => tick > 103 ? 'won' : undefined,
          view: () => SIZES.drawn, bots: { b: () => 208 }, explore: () => 209, sounds: { e: { hertz: 210 } }, keys: [211],
          properties: { always: { p: () => SIZES.rule < 212 } } });`,
    },
  ],
  [
    'spread from another file',
    105,
    {
      'game.ts': `${HEAD} import * as base from './base.js';
        const extras = { view: () => 203 };
        export default { ...base.game, ...extras, outcome: () => 102, systems: [...base.game.systems, when(() => 103, base.more)] };`,
      'base.ts': `${HEAD} const ROWS = []; for (const n of [104]) ROWS.push(n);
        export const more = () => ROWS;
        export const game = defineGame({ schema: ${SCHEMA}, systems: [() => 105], outcome: () => 204, view: () => 205 });`,
    },
  ],
  [
    'made by a function',
    104,
    {
      'game.js': `${HEAD} function make({ speed, scale }, draw) {
          const systems = [() => speed];
          if (speed) systems.push(() => 102);
          function view() { return draw(scale * 203); }
          return defineGame({ schema: ${SCHEMA}, setup: () => 103, systems, view });
        }
        export default make({ speed: 104, scale: 204 }, () => 205);`,
    },
  ],
  [
    'in CommonJS',
    102,
    {
      'game.cjs': `const { defineGame, defineSchema } = require('tickproof');
        const properties = { always: { p: () => 203 } }, SPEED = 102, SCALE = 204;
        function move() { return SPEED; }
        function view() { return SCALE; }
        const schema = ${SCHEMA};
        module.exports = defineGame({ schema, systems: [move], view, properties });`,
    },
  ],
])('only the rules are mutated in a game that is %s', async (_, last, files) => {
  const { mutants } = await mutationOf(files);
  const numbers = mutants.filter(({ kind }) => kind === 'constant').map(({ from }) => Number(from));
  expect(numbers.sort()).toEqual(Array.from({ length: last - 99 }, (_, index) => 100 + index));
});

test('a mutant has the line and text that its author wrote, in a file with a byte order mark and CRLF', async () => {
  const source = `\ufeff${HEAD}\r\ninterface A {\r\n  b: 1;\r\n}\r\nexport default { setup: (é: any) => (é as number)  <  0x10 };`;
  const { mutants } = await mutationOf({ 'game.ts': source });
  expect(mutants.map(({ start, from, to }) => [start.line, from, to])).toEqual([
    [5, '(é as number)  <  0x10', '(é as number)  <=  0x10'],
    [5, '(é as number)  <  0x10', '(é as number)  >=  0x10'],
    [5, '0x10', '17'],
  ]);
});
