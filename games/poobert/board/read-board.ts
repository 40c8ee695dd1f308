import { type GridMark, InputError, readGrid } from 'tickproof';
import { DIRECTIONS, ENEMIES, MOST_CUBES, PICKUPS, WHOLE_COURSE } from '../data.js';
import { type Board, type Cube, cubeAt, distancesFrom, keyOf, type Spot, VOID } from './board.js';

const SOURCE = 'board';
const MARKS = `.O12JWD${[...PICKUPS, ...ENEMIES].map(({ mark }) => mark).join('')}`;

/** A spot that remembers where it was written. */
type Written = Spot & GridMark;

function refuse(reason: string, at: Written | undefined): never {
  throw new InputError(reason, { source: SOURCE, line: at?.line ?? 1, column: at?.column ?? 1 });
}

function placeOf({ line, column }: Written): string {
  return `line ${line}, column ${column}`;
}

function readSpots(text: string): Written[] {
  const spots: Written[] = [];
  const counts = { cubes: 0, platforms: 0 };
  for (const [y, row] of readGrid(text, { source: SOURCE, marks: MARKS, aligned: true }).entries()) {
    for (const written of row) {
      if (written.mark === '.') continue;
      const spot = { ...written, x: written.column - 1, y };
      const [first = spot] = spots;
      if ((spot.x + spot.y + first.x + first.y) % 2 !== 0) {
        refuse(`this mark is off the diagonal lattice of the one at ${placeOf(first)}; move it one column`, spot);
      }
      const noun = spot.mark === 'D' ? 'platforms' : 'cubes';
      if (++counts[noun] > MOST_CUBES) refuse(`the board is too large; the limit is ${MOST_CUBES} ${noun}`, spot);
      spots.push(spot);
    }
  }
  return spots;
}

function findStarts(spots: readonly Written[], hoppers: number): number[] {
  const starts = ['1', '2'].map((digit) => {
    const [first, second] = spots.filter(({ mark }) => mark === digit);
    if (second) refuse(`start ${digit} is already at ${placeOf(first)}; keep one of them`, second);
    return spots.indexOf(first);
  });
  if (starts[0] === VOID) refuse('the board has no start; mark a cube with 1', spots[0]);
  if (hoppers > 1 && starts[1] === VOID) {
    refuse('the board has no second start, which two players need; mark a cube with 2', spots[starts[0]]);
  }
  return starts.slice(0, hoppers);
}

/** Refuses a board on which a level could not be finished. `spots` are its cubes as they were written. */
function checkPlayable(board: Board, spots: readonly Written[]): void {
  const { cubes, starts } = board;
  const unreachable = distancesFrom(board, [starts[0]]).indexOf(-1);
  if (unreachable >= 0) {
    refuse('this cube is unreachable from start 1; cubes connect diagonally, from row to row', spots[unreachable]);
  }
  const isJump = (cube: number): boolean => cubes[cube].mark === 'J';
  if (cubes.filter(({ mark }) => mark !== 'J').length < 2) {
    refuse('a board needs at least two cubes that are not J', spots[starts[0]]);
  }
  const enclosed = cubes.findIndex(({ neighbors }, cube) => isJump(cube) && neighbors.every(isJump));
  if (enclosed >= 0) refuse('nobody can land on this J; it must touch a cube that is not J', spots[enclosed]);
}

/** Reads a board drawn as text, for one or two hoppers. Whatever it refuses, it refuses with a line and a column. */
export function readBoard(text: string, hoppers: number): Board {
  const all = readSpots(text);
  const spots = all.filter(({ mark }) => mark !== 'D');
  if (spots.length === 0)
    refuse(`the board has no cubes; draw some, or give ${WHOLE_COURSE} for the five levels`, all[0]);
  const platforms = all.filter(({ mark }) => mark === 'D');
  const starts = findStarts(spots, hoppers);
  const index = new Map(spots.map(({ x, y }, cube) => [keyOf(x, y), cube]));
  const nextTo = ({ x, y }: Spot): number[] => DIRECTIONS.map((step) => cubeAt({ index }, x + step.x, y + step.y));

  const cubes = spots.map((spot): Cube => {
    const { mark, x, y } = spot;
    const next = nextTo(spot);
    return { mark, x, y, next, neighbors: next.filter((cube) => cube !== VOID), isOrdinary: !'JW'.includes(mark) };
  });
  const bottomRight = cubes.length - 1;
  const bottomLeft = cubes.findIndex(({ y }) => y === cubes[bottomRight].y);
  const board = { cubes, platforms, starts, bottomLeft, bottomRight, index };
  checkPlayable(board, spots);
  const adrift = platforms.find((platform) => nextTo(platform).every((cube) => cube === VOID));
  if (adrift) refuse('this platform is unreachable; put it one hop from a cube', adrift);
  return board;
}
