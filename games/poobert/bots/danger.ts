import type { Entity } from 'tickproof';
import { cubeAt, VOID } from '../board/board.js';
import { DIRECTIONS, TICKS } from '../data.js';
import { boardOf, cubeOf, destinationOf, hazardCubes, kindOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';

/** How bad a cube is to be on, in rising order. */
export const DANGER = { none: 0, threatened: 1, deadly: 2 } as const;

/** Time to land on a cube, notice, and get clear of it again. */
const MARGIN_TICKS = 2 * TICKS.hop;

function ticksToNextLanding({ Enemy, Hop, state }: SeenWorld, enemy: Entity): number {
  const hopTicks = Hop.ticksLeft[enemy] || Enemy.waitTicks[enemy] + TICKS.hop;
  return hopTicks + Math.max(state.speedTicks, Hop.frozenTicks[enemy]);
}

/** The `DANGER` of each cube to this player: what lies or stands there, and what may soon arrive. */
export function dangerMap(world: SeenWorld, player: Entity): number[] {
  const { Enemy, Hop, Flight, Owner, query } = world;
  const board = boardOf(world);
  const danger = new Array<number>(board.cubes.length).fill(DANGER.none);
  const mark = (cube: number, level: number): void => {
    if (cube !== VOID && danger[cube] < level) danger[cube] = level;
  };
  for (const cube of hazardCubes(world)) mark(cube, DANGER.deadly);
  // What lies on his own cube hurts only those who land on it.
  danger[cubeOf(world, player)] = DANGER.none;

  for (const enemy of query(Enemy)) {
    const cube = cubeOf(world, enemy);
    mark(cube, DANGER.deadly);
    mark(destinationOf(world, enemy), DANGER.deadly);
    if (Hop.ticksLeft[enemy] > 0 || ticksToNextLanding(world, enemy) > MARGIN_TICKS) continue;
    const { x, y } = board.cubes[cube];
    for (const step of kindOf(world, enemy).steps ?? DIRECTIONS) {
      mark(cubeAt(board, x + step.x, y + step.y), DANGER.threatened);
    }
  }
  for (const ball of query(Flight)) {
    if (Owner.player[ball] === player) continue;
    for (let cube = cubeOf(world, ball); cube !== VOID; cube = board.cubes[cube].next[Flight.direction[ball]]) {
      mark(cube, DANGER.threatened);
    }
  }
  return danger;
}
