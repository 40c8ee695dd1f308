import { type Board, VOID } from '../board/board.js';

/** Stands for no direction. */
export const STAY = -1;

interface Search {
  readonly from: number;
  /** From 0 to 3: which direction wins a tie. */
  readonly bias: number;
  readonly isOpen: (cube: number) => boolean;
  readonly isGoal: (cube: number) => boolean;
  /** Whether the way may lead over a Switch, which undoes paint, or a Mega Jump, which leads anywhere. */
  readonly crossesPlaces?: boolean;
}

/** The first hop of a shortest way to a goal, or `STAY`. His own cube counts only by hopping off it and back. */
export function firstHop({ cubes }: Board, { from, bias, isOpen, isGoal, crossesPlaces }: Search): number {
  const firsts = new Array<number>(cubes.length).fill(STAY);
  const queue = [from];
  for (let i = 0; i < queue.length; i++) {
    const { next } = cubes[queue[i]];
    for (let turn = 0; turn < next.length; turn++) {
      const direction = turn ^ bias;
      const cube = next[direction];
      if (cube === VOID || firsts[cube] !== STAY || !isOpen(cube)) continue;
      firsts[cube] = i === 0 ? direction : firsts[queue[i]];
      if (isGoal(cube)) return firsts[cube];
      if (crossesPlaces || cubes[cube].isOrdinary) queue.push(cube);
    }
  }
  return STAY;
}

/** How far a ball is worth firing: over more cubes, its target has hopped away. */
const RANGE = 4;

/** The direction in which a ball from one cube would soon reach another, or `STAY`. */
export function lineOfFire({ cubes }: Board, from: number, target: number): number {
  if (target === VOID) return STAY;
  const x = cubes[target].x - cubes[from].x;
  const y = cubes[target].y - cubes[from].y;
  if (x === 0 || Math.abs(x) !== Math.abs(y) || Math.abs(x) > RANGE) return STAY;
  const direction = (x > 0 ? 1 : 0) + (y > 0 ? 2 : 0);
  let cube = from;
  while (cube !== target && cube !== VOID) cube = cubes[cube].next[direction];
  return cube === target ? direction : STAY;
}
