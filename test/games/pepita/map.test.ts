import fc from 'fast-check';
import { InputError } from 'tickproof';
import { describe, expect, test } from 'vitest';
import { expectRefusal, sandbox } from '../../support/cli.js';
import { cellsOf, foodsIn, herCell, openMap, start } from './support.js';

const MAP = '.A4N9\n#B...\nP.#..\n';
const entitiesOf = (map) => start(3, map).inspect().entities;

test('a map is read top row first, with y going up', () => {
  const simulation = start(3, MAP);
  expect(herCell(simulation)).toEqual([0, 0]);
  expect(cellsOf(simulation, 'Nest')).toEqual([[3, 2]]);
  expect(cellsOf(simulation, 'Wall')).toEqual([
    [0, 1],
    [2, 0],
  ]);
  expect(cellsOf(simulation, 'Apple')).toEqual([[1, 2]]);
  expect(cellsOf(simulation, 'Birdseed')).toEqual([
    [2, 2],
    [4, 2],
    [1, 1],
  ]);
});

test('A gives 40, B 70, and 4 to 9 give 40 to 90', () => {
  const energies = foodsIn(start(3, 'AB456789\nP.N.....')).map((food) => food.Energy.value);
  expect(energies).toEqual([40, 70, 40, 50, 60, 70, 80, 90]);
});

test.each([
  ['a byte-order mark', `\ufeff${MAP}`],
  ['CRLF', MAP.replaceAll('\n', '\r\n')],
  ['CR', MAP.replaceAll('\n', '\r')],
  ['no final newline', MAP.trimEnd()],
  ['lower case', MAP.toLowerCase()],
  ['spaces between and after cells', MAP.replace(/\S/g, '$& ')],
  ['tabs and no-break spaces', MAP.replace(/\S/g, '\t$&\u00a0')],
  ['blank lines', `\n \n${MAP.replaceAll('\n', '\n\n')}`],
  ['comments', `// El jardín de Pepita\n${MAP.replaceAll('\n', ' // P N #\n')}`],
])('a map with %s is the same map', (_, text) => {
  expect(entitiesOf(text)).toEqual(entitiesOf(MAP));
});

test.each([
  [4, 2],
  [200, 200],
])('a map of %ix%i is allowed', (width, height) => {
  expect(cellsOf(start(4, openMap(width, height, '#')), 'Wall')).toHaveLength(width * height - 2);
});

test('a name picks one of our maps, in any letter case', () => {
  expect(start(4, ' Belfry\n').world.data.board).toMatchObject({ width: 11, height: 20 });
  expect(start(4, 'rooftops').world.data.board).toMatchObject({ width: 40, height: 10 });
  expect(start(4, 'garden').inspect()).toEqual(start(4).inspect());
  expect(start(3, 'meadow').inspect()).toEqual(start(3).inspect());
});

test.each([
  ['an unknown tile', '...N\nP x..', 'line 2, column 3: unknown tile "x"'],
  ['birdseed under 40 g', '.3.N\nP...', 'line 1, column 2: unknown tile "3"'],
  ['a title', `My map\n${MAP}`, /line 1, column 1: unknown tile "M".*start a comment with \/\//],
  ['a title spelled in tiles', `Papa\n${MAP}`, /line 2, column 5: rows must be equally long.*line 1 has 4/],
  ['a short row', '...N\n\nP..', /line 3, column 3: rows must be equally long; this one has 3/],
  ['no Pepita', '\n...N\n....', /line 2, column 1: .* no P/],
  ['no nest', '....\nP...', /line 1, column 1: .* no N/],
  ['two Pepitas', 'P..N\n.p..', 'line 2, column 2: a second P, after line 1, column 1'],
  ['two nests', 'N..N\nP...', 'line 1, column 4: a second N'],
  ["Pepita on Silvestre's ground", 'N...\n...P', "line 2, column 4: P is on Silvestre's ground"],
  ["the nest on Silvestre's ground", 'P....\n....N', "line 2, column 5: N is on Silvestre's ground"],
  ['three columns', openMap(3, 2), 'line 1, column 1: the size is 3x2; the least is 4x2'],
  ['one row', 'P.N.', 'line 1, column 1: the size is 4x1'],
  ['201 columns', openMap(201, 2), 'line 1, column 201: this row has 201 cells; the limit is 200'],
  ['201 rows', openMap(4, 201), 'line 201, column 1: there are 201 rows; the limit is 200'],
  ['nothing in it', '', 'there are no rows'],
  ['only comments', '// to do\n', 'there are no rows'],
  ['a mistyped name', 'gardn', 'unknown map "gardn"; use one of auto, meadow, garden, belfry, rooftops'],
  ["a file's name for its text", 'maps/mine.txt', /unknown map "maps\/mine.txt".*map=@FILE/],
  ['a built-in name of JavaScript', 'constructor', 'unknown map "constructor"'],
])('a map with %s is refused', (_, text, message) => {
  expect(() => start(4, text)).toThrow(InputError);
  expect(() => start(4, text)).toThrow(message);
});

describe('on the command line', () => {
  test('a UTF-16 file plays like a UTF-8 one', () => {
    const { tickproof } = sandbox({ 'a.txt': MAP, 'b.txt': Buffer.from(`\ufeff${MAP}`, 'utf16le') });
    const [a, b] = ['a', 'b'].map((name) => tickproof('run', 'pepita', '--bot', 'seeker', '--set', `map=@${name}.txt`));
    expect(a.stdout).toContain('won');
    expect(b).toEqual(a);
  });

  test('a refusal names the file', () => {
    const { tickproof } = sandbox({ 'mine.txt': '...N\nP.x.\n' });
    expectRefusal(tickproof('run', 'pepita', '--set', 'map=@mine.txt'), 'mine.txt line 2, column 3: unknown tile "x"');
  });
});

test('any text gives a board that matches it, or a one-line error at a place in it', () => {
  const scrap = fc.oneof(fc.constantFrom(...'.#PNab49 /\n\r\t\0\ufeff', '//', ''), fc.string({ unit: 'binary' }));
  const edit = fc.tuple(fc.nat(MAP.length), fc.nat(2), scrap);
  const edited = fc
    .array(edit, { maxLength: 4 })
    .map((edits) => edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), MAP));
  const seen = { boards: 0, errors: 0 };
  const readsOrRefuses = (text) => {
    const lines = text.split(/\r{0,2}\n|\r/);
    let simulation: ReturnType<typeof start>;
    try {
      simulation = start(3, text);
    } catch (error) {
      seen.errors++;
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^map line \d+, column \d+: [^\p{Cc}]+$/u);
      expect(error.place.column).toBeLessThanOrEqual(Math.max(1, lines[error.place.line - 1].length));
      return;
    }
    seen.boards++;
    const marks = lines.map((line) => line.split('//')[0].replace(/[\s.]/g, '')).join('');
    // Silvestre is the one entity that no mark stands for.
    expect(simulation.inspect().entities).toHaveLength(marks.length + 1);
  };
  const texts = fc.oneof(
    { arbitrary: edited, weight: 4 },
    fc.array(scrap, { size: 'medium' }).map((all) => all.join('')),
  );
  fc.assert(fc.property(texts, readsOrRefuses), { seed: 1, numRuns: 1500 });
  expect(Math.min(seen.boards, seen.errors)).toBeGreaterThan(200);
});
