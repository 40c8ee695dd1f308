import { readGrid, readLevels } from 'tickproof';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/cli.js';

const XSB = { source: 'levels', marks: '#@$.*+', comment: ';', keepSpaces: true };
const drawn = (rows) => rows.map((row) => row.map(({ mark }) => mark).join('')).join('/');
const read = (text) => readLevels(text, XSB).map(({ title, rows }) => [title, drawn(rows)]);

describe('the settings of readGrid', () => {
  const grid = (text, settings) => drawn(readGrid(text, { source: 'map', ...settings }));

  test('another comment sign, or none, frees //', () => {
    expect(grid('; title\n#// ; note', { marks: '#/', comment: ';' })).toBe('#//');
    expect(grid('//#', { marks: '#/', comment: '' })).toBe('//#');
    expect(() => grid('x', { marks: '#', comment: ';' })).toThrow('use one of #, or start a comment with ;');
    expect(() => grid('x', { marks: '#', comment: '' })).toThrow(/use one of #$/);
    expect(() => grid('#', { marks: '#', comment: '#' })).toThrow('both a mark and the comment sign');
  });

  test.each(['#', '# '])('keepSpaces makes a mark of each space but the last ones, with marks %j', (marks) => {
    expect(grid('  #\u00a0#  \n \n# // note', { marks, keepSpaces: true })).toBe('  # #/#');
    expect(() => grid('#\t#', { marks, keepSpaces: true })).toThrow('line 1, column 2: a tab');
  });

  test('matchCase tells a from A', () => {
    expect(grid('aAb', { marks: 'Aab', matchCase: true })).toBe('aAb');
    expect(() => grid('aB', { marks: 'Aab', matchCase: true })).toThrow('column 2: unknown tile "B"');
  });
});

describe('readLevels', () => {
  const [A, B] = ['####\n#@*#\n####', ' ####\n#@ $.#\n ####'];

  test.each([
    ['comments above', `; A set.\n; By me.\n\n \n; one\n\n${A}\n\n;; two\n\n${B}\n`, 'one', 'two'],
    ['a number and a name', `; 1\n'Dot.'\n\n${A}\n\n; 2\n\n${B}`, "1 'Dot.'", '2'],
    ['plain lines above', `Level 1.\n${A}\n\n\n#2\n${B}`, 'Level 1.', '#2'],
    ['no blank lines', `; one\n${A}\n; two\n${B}`, 'one', 'two'],
    ['comments below', `${A}\n; one\n\n${B}\n; two`, 'one', 'two'],
    ['keys below', `My set\n\n${A}\nAuthor: me@x.org\nTitle: one\n\n${B}\ntitle:two\n\nThe end`, 'one', 'two'],
    ['only blank lines', `\n${A}\n\n${B}\n\n`, '', ''],
    ['only a comment sign', `${A}\n;\n${B}`, '', ''],
  ])('splits and titles a set with %s, whatever its line ends', (_, text, first, second) => {
    const levels = [
      [first, A.replaceAll('\n', '/')],
      [second, B.replaceAll('\n', '/')],
    ];
    for (const end of ['\n', '\r\n', '\r', '  \n']) expect(read(`\ufeff${text.replaceAll('\n', end)}`)).toEqual(levels);
  });

  test('a mark keeps its place in the file', () => {
    const { rows } = readLevels(`; 1\n${A}\n\n; 2\n${B}`, XSB)[1];
    expect(rows[1][3]).toEqual({ mark: '$', source: 'levels', line: 8, column: 4 });
  });

  test.each([
    ['#@x#', 'line 2, column 3: unknown tile "x"'],
    ['x###', 'line 2, column 1: unknown tile "x"'],
    ['#p bo#', 'line 2, column 2: unknown tile "p"'],
    ['#--------#', 'line 2, column 2: unknown tile "-"'],
    ['\t#@#', 'line 2, column 1: a tab'],
  ])('the row %j is refused, and not taken for a title', (row, message) => {
    expect(() => read(`####\n${row}\n####`)).toThrow(message);
  });

  test('a file without a level is refused', () => {
    expect(() => read('; 1\nnothing here')).toThrow('levels line 1, column 1: there are no levels');
  });
});

test('--set KEY=@FILE drops the blanks after a one-line text, and only the last line end of a longer one', () => {
  const game = `export default { name: 'g', ticksPerSecond: 1, setup() {}, systems: [], schema: defineSchema({ options: {
    name: { default: '' }, row: { default: '', multiline: true }, poem: { default: '' } } }) };`;
  const { tickproof, read } = sandbox({
    'g.ts': `import { defineSchema } from 'tickproof';\n${game}`,
    name: 'Ada L \t\r\n\r\n',
    row: '# \r\n',
    poem: 'a \nb \n',
  });
  tickproof(...'run g.ts --ticks 0 --set name=@name --set row=@row --set poem=@poem --record out.json'.split(' '));
  expect(JSON.parse(read('out.json')).options).toEqual({ name: 'Ada L', row: '# ', poem: 'a \nb ' });
});
