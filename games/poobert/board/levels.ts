import { WHOLE_COURSE } from '../data.js';
import type { Board } from './board.js';
import { readBoard } from './read-board.js';

export interface Level {
  readonly name: string;
  readonly board: Board;
  /** How many landings finish a cube. */
  readonly finalColor: number;
}

/**
 * Each is its own mirror image, so that neither start is the better one. Player 1 starts on the right, where his keys
 * are. A lone player starts on `*` instead.
 */
const COURSE = [
  {
    name: 'Pyramid',
    finalColor: 1,
    drawing: `
      *
     o o
    2 o 1
   o o o o
D o o o o o D
 o o o o o o
o o o o o o o`,
  },
  {
    name: 'Honeycomb',
    finalColor: 1,
    drawing: `
    o * o
 D 2 o o 1 D
  o o o o o
 J o o o o J
  o o o o o
   o o o o
    o o o`,
  },
  {
    name: 'Butterfly',
    finalColor: 1,
    drawing: `
   2     1
D o o   o o D
 o o o o o o
o o o * o o o
 o W o o W o
J o o   o o J
 o o     o o`,
  },
  {
    name: 'Hourglass',
    finalColor: 2,
    drawing: `
  J o * o J
   2 o o 1
    o o o
   D o o D
    o W o
   o o o o
  J o o o J`,
  },
  {
    name: 'Citadel',
    finalColor: 2,
    drawing: `
      *
 J   o o   J
  2 o   o 1
 o o o o o o
D o   W   o D
 o o o o o o
J o o   o o J`,
  },
];

/** The one level of a custom board, or the five of the course. */
export function readLevels(custom: string, hoppers: number): Level[] {
  if (custom.trim().toLowerCase() !== WHOLE_COURSE)
    return [{ name: 'Custom board', finalColor: 1, board: readBoard(custom, hoppers) }];
  return COURSE.map(({ name, finalColor, drawing }) => {
    const text = hoppers === 1 ? drawing.replace('1', 'o').replace('*', '1') : drawing.replace('*', 'o');
    return { name, finalColor, board: readBoard(text, hoppers) };
  });
}

/**
 * Small and crowded, so that property tests soon meet every power, place and enemy. The third lets mines pile up, and
 * the last two leave no room to arrive, restart or jump.
 */
export const EXAMPLE_BOARDS = [
  `     o o
  D 1 H 2 D
   M T T M
  o H . H o
 o o P o W o
J R o o F U J`,
  `    B
   o o
D H o M D
 1 o o 2
o T H N J`,
  `R o R R o o U U o U
 o o o H . M H o o
  o . M 1 o 2 . o
   o N H N D P o`,
  `  N D
 1 2
  N`,
  `  J D
 1 2
  P`,
];
