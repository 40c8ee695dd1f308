import fc from 'fast-check';
import { createSimulation, InputError, run, sceneOf } from 'tickproof';
import { poobert } from 'tickproof/games';
import { describe, expect, test } from 'vitest';
import { expectRefusal, sandbox } from '../../support/cli.js';
import { places } from './support.js';

const EXAMPLE = '   1\nD o o\n o W o\nJ o 2 J\n';
const open = (board: string, mode = 'solo') => createSimulation(poobert, { options: { board, mode } });

/** `rows` rows of 40 cubes, with the starts in the first. */
function field(rows: number, mark = 'o') {
  const lines = Array.from({ length: rows }, (_, y) => (y % 2 ? ' ' : '') + `${mark} `.repeat(40));
  return lines.join('\n').replace(mark, '1').replace(mark, '2');
}

describe('a board', () => {
  test('Position is the column and row in its text', () => {
    const sim = open(EXAMPLE, 'versus');
    expect(places(sim).join(' ')).toBe('3,0 4,3');
    expect(places(sim, 'TileColor').join(' ')).toBe('3,0 2,1 4,1 1,2 3,2 5,2 0,3 2,3 4,3 6,3');
    expect(places(open(EXAMPLE))).toHaveLength(1);
  });

  test('each letter places its own thing', () => {
    const sim = open('1 N P F B U R\n o M H T o o');
    const tags = ['NormalSnake', 'PoisonSnake', 'FreezeSnake', 'MegaBall', 'Ugg', 'Wrongway'];
    expect(tags.map((tag) => places(sim, tag).join())).toEqual(['2,0', '4,0', '6,0', '8,0', '10,0', '12,0']);
    expect([places(sim, 'Pickup').length, places(sim, 'Mine').length, places(sim, 'TileColor').length]).toEqual([
      3, 0, 13,
    ]);
  });

  test.each([
    ['a byte-order mark', `\ufeff${EXAMPLE}`],
    ['CRLF', EXAMPLE.replaceAll('\n', '\r\n')],
    ['CR', EXAMPLE.replaceAll('\n', '\r')],
    ['trailing spaces and tabs', EXAMPLE.replaceAll('\n', '  \t\n')],
    ['blank lines', `\n \n${EXAMPLE.replaceAll('\n', '\n\n')}`],
    ['no final newline', EXAMPLE.trimEnd()],
    ['lower case', EXAMPLE.toLowerCase()],
    ['upper case', EXAMPLE.toUpperCase()],
    ['comments', `// A title\n${EXAMPLE.replace('\n', ' // start\n')}`],
    ['dots for the void', EXAMPLE.replaceAll(' ', '.')],
    ['no-break spaces', EXAMPLE.replaceAll(' ', '\u00a0')],
  ])('it is the same with %s', (_, text) => {
    expect(open(text, 'versus').inspect()).toEqual(open(EXAMPLE, 'versus').inspect());
  });

  test('the command reads it in UTF-16, and names the place of a fault', () => {
    const { tickproof } = sandbox({
      'plain.txt': EXAMPLE,
      'wide.txt': Buffer.from(`\ufeff${EXAMPLE}`, 'utf16le'),
      'titled.txt': `Level one\n${EXAMPLE}`,
    });
    const playOn = (file) => tickproof('run', 'poobert', '--set', `board=@${file}`, '--bot', 'timid', '--json');
    expect(JSON.parse(playOn('wide.txt').stdout)).toEqual(JSON.parse(playOn('plain.txt').stdout));
    expectRefusal(playOn('titled.txt'), /line 1, column 1: unknown tile "L"/);
  });

  test.each([
    ['1\n o o\n  oo', 'solo', 'line 3, column 4: this mark is off the diagonal lattice'],
    ['// title\n1\n x', 'solo', 'line 3, column 2: unknown tile "x"'],
    ['1\n\to', 'solo', 'line 2, column 1: a tab'],
    ['\n o\no', 'solo', 'line 2, column 2: the board has no start'],
    ['', 'solo', 'line 1, column 1: the board has no cubes'],
    ['// nothing', 'solo', 'line 1, column 1: the board has no cubes'],
    ['o\n 1', 'versus', 'line 2, column 2: the board has no second start'],
    ['o\n 1', 'machine', 'line 2, column 2: the board has no second start'],
    ['1\n 1', 'solo', 'line 2, column 2: start 1 is already at line 1, column 1'],
    ['1   o\n o', 'solo', 'line 1, column 5: this cube is unreachable'],
    ['1\n o\n  D\n   o', 'solo', 'line 4, column 4: this cube is unreachable'],
    ['1   D\n o', 'solo', 'line 1, column 5: this platform is unreachable'],
    ['1\n J', 'solo', 'line 1, column 1: a board needs at least two cubes that are not J'],
    ['o\n 1\n  J\n   J', 'solo', 'line 4, column 4: nobody can land on this J'],
    [`${field(50)}\no`, 'solo', 'line 51, column 1: the board is too large; the limit is 2000 cubes'],
  ])('bad board %# is refused with its place', (board, mode, message) => {
    expect(() => open(board, mode)).toThrow(InputError);
    expect(() => open(board, mode)).toThrow(`board ${message}`);
  });

  test('2,000 cubes can be painted to the end, and the scene shows only those near', () => {
    const sim = createSimulation(poobert, { options: { board: field(50), spawns: false } });
    expect(places(sim, 'TileColor')).toHaveLength(2000);
    expect(sceneOf(sim).shapes.length).toBeLessThan(1000);
    run(sim, { bots: ['reckless'] });
    expect(sim.outcome).toBe('won');
  });

  test.each([...'UPM'])('a board full of %s stays within its capacity', (mark) => {
    const sim = createSimulation(poobert, { options: { board: field(12, mark), mode: 'versus', difficulty: 'hard' } });
    expect(() => run(sim, { bots: ['random', 'aggressive'], ticks: 600 })).not.toThrow();
  });

  test('any text gives a game that plays and draws, or an error with a line and a column', () => {
    const mark = fc.oneof({ weight: 3, arbitrary: fc.constant('o') }, fc.constantFrom(...'oo.JWDMHTNPFBUR'));
    const row = fc.array(mark, { minLength: 4, maxLength: 5 });
    const drawn = fc
      .array(row, { minLength: 2, maxLength: 9 })
      .map((rows) => rows.map((marks, y) => (y % 2 ? ' ' : '') + marks.join(' ')).join('\n'))
      .map((text) => text.replace('o', '1').replace('o', '2'));
    const noise = fc.oneof(
      fc.string({ unit: fc.constantFrom(...'o12JD .\t\r\n/\ufeff'), maxLength: 30 }),
      fc.string({ unit: 'binary' }),
    );
    const damaged = fc
      .tuple(drawn, fc.nat(60), noise)
      .map(([text, at, more]) => text.slice(0, at) + more + text.slice(at));
    const counts = { played: 0, refused: 0 };
    const tryBoard = (board, mode, bot) => {
      let sim: ReturnType<typeof open>;
      try {
        sim = createSimulation(poobert, { options: { board, mode, difficulty: 'hard' } });
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        expect(error.message).toMatch(/^board line \d+, column \d+: .+$/);
        counts.refused++;
        return;
      }
      run(sim, { bots: Array(sim.players).fill(bot), ticks: 700 });
      expect(JSON.stringify(sceneOf(sim))).not.toContain('null');
      counts.played++;
    };
    const settings = [fc.constantFrom('solo', 'versus', 'machine'), fc.constantFrom('random', 'timid', 'aggressive')];
    fc.assert(fc.property(fc.oneof(drawn, drawn, damaged, noise), ...settings, tryBoard), { seed: 1, numRuns: 300 });
    expect(Math.min(counts.played, counts.refused)).toBeGreaterThan(50);
  });
});
