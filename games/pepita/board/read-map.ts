import { type GridMark, InputError, readGrid } from 'tickproof';
import { APPLE_ENERGY, BIRDSEED_GRAMS, MAP_SIZE, SILVESTRE_LEAST_X } from '../data.js';
import { MAPS } from './maps.js';

/** A place on the board: (0, 0) is bottom left, and y goes up. */
export interface Cell {
  readonly x: number;
  readonly y: number;
}

export interface Food extends Cell {
  readonly isApple: boolean;
  readonly energy: number;
}

/** What a map holds. */
export interface Board {
  readonly width: number;
  readonly height: number;
  readonly start: Cell;
  readonly nest: Cell;
  readonly walls: readonly Cell[];
  readonly foods: readonly Food[];
}

type Tile = GridMark & Cell;

const source = 'map';
const MARKS = '.#PNAB456789';

/** Whether Silvestre would be on this cell if Pepita were. */
export function isSilvestresGround(x: number, y: number): boolean {
  return y === 0 && x >= SILVESTRE_LEAST_X;
}

/** Reads the `map` option: a drawing, the name of one of ours, or `auto` for the given default. */
export function readMap(text: string, defaultName: string): Board {
  const rows = readGrid(drawingOf(text, defaultName), { source, marks: MARKS });
  checkSize(rows);
  const height = rows.length;
  const tiles = rows.flatMap((row, index) =>
    row.flatMap((mark, x): Tile[] => (mark.mark === '.' ? [] : [{ ...mark, x, y: height - 1 - index }])),
  );
  return {
    width: rows[0].length,
    height,
    start: theOne(tiles, 'P', 'Pepita', rows[0][0]),
    nest: theOne(tiles, 'N', 'the nest', rows[0][0]),
    walls: tiles.filter(({ mark }) => mark === '#').map(({ x, y }) => ({ x, y })),
    foods: tiles.filter(({ mark }) => !'#PN'.includes(mark)).map(foodOf),
  };
}

function drawingOf(text: string, defaultName: string): string {
  const word = text.trim().toLowerCase();
  const name = word === 'auto' ? defaultName : word;
  if (Object.hasOwn(MAPS, name)) return MAPS[name];
  // A drawing has two rows or more, so a lone word can only be meant as a name, or as a file's.
  if (!/^[\w./\\:~-]{1,60}$/.test(name) || !/[c-moq-z]/.test(name)) return text;
  const names = ['auto', ...Object.keys(MAPS)].join(', ');
  throw new InputError(`unknown map "${text.trim()}"; use one of ${names}, or a map's own text (map=@FILE)`, {
    source,
  });
}

function checkSize(rows: readonly (readonly GridMark[])[]): void {
  const { leastWidth, leastHeight, most } = MAP_SIZE;
  if (rows.length === 0) {
    throw new InputError('there are no rows; draw a map, or name one such as garden', { source, line: 1, column: 1 });
  }
  const [first] = rows;
  const width = first.length;
  if (width > most) throw new InputError(`this row has ${width} cells; the limit is ${most}`, first[most]);
  if (rows.length > most) throw new InputError(`there are ${rows.length} rows; the limit is ${most}`, rows[most][0]);
  for (const row of rows) {
    if (row.length === width) continue;
    const reason = `rows must be equally long; this one has ${row.length}, but line ${first[0].line} has ${width} cells`;
    throw new InputError(reason, row[Math.min(width, row.length - 1)]);
  }
  if (width < leastWidth || rows.length < leastHeight) {
    throw new InputError(`the size is ${width}x${rows.length}; the least is ${leastWidth}x${leastHeight}`, first[0]);
  }
}

function theOne(tiles: readonly Tile[], mark: string, noun: string, corner: GridMark): Cell {
  const [tile, second] = tiles.filter((other) => other.mark === mark);
  if (!tile) throw new InputError(`the map that starts here has no ${mark}; mark one cell for ${noun}`, corner);
  if (second) {
    throw new InputError(`a second ${mark}, after line ${tile.line}, column ${tile.column}; keep only one`, second);
  }
  if (isSilvestresGround(tile.x, tile.y)) {
    const advice = `move it up, or into the first ${SILVESTRE_LEAST_X} cells of the bottom row`;
    throw new InputError(`${mark} is on Silvestre's ground; ${advice}`, tile);
  }
  return { x: tile.x, y: tile.y };
}

function foodOf({ mark, x, y }: Tile): Food {
  if (mark === 'A') return { x, y, isApple: true, energy: APPLE_ENERGY };
  return { x, y, isApple: false, energy: mark === 'B' ? BIRDSEED_GRAMS.usual : 10 * Number(mark) };
}
