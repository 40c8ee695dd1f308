import { countUnfinished, type Entity } from 'tickproof';
import { type Board, cubeAt, type Spot, VOID } from '../board/board.js';
import { boardOf, cubeOf, playersInPlay, tilesOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { isNewEnemy } from './arrivals.js';
import { colorOf, finalColorOf, hasPlatform, isAround, isOrdinary, paceOf } from './board.js';
import type { Claim, StepClaim } from './claims.js';
import { DOWN_LEFT, ENDING, ENEMIES, LEVELS, LIVES, PICKUP_MARKS, PYRAMID, STEPS, TICKS } from './manual.js';

const isCourse = ({ options }: SeenWorld): boolean => options.board.trim().toLowerCase() === 'course';

const atLevelStart =
  (claim: Claim): Claim =>
  (world) =>
    (world.tick > 0 && world.tick !== world.state.levelStartTick) || claim(world);

function isLattice(board: Board): boolean {
  const { cubes, bottomLeft, bottomRight } = board;
  const bottomRow = cubes.filter(({ y }) => y === cubes[cubes.length - 1].y);
  const isJoined = cubes.every((cube, index) => {
    const next = STEPS.map(([x, y]) => cubeAt(board, cube.x + x, cube.y + y));
    return (
      cubeAt(board, cube.x, cube.y) === index &&
      cube.isOrdinary === isOrdinary(cube) &&
      cube.next.join() === next.join() &&
      cube.neighbors.join() === next.filter((near) => near !== VOID).join()
    );
  });
  return isJoined && cubes[bottomLeft] === bottomRow[0] && cubes[bottomRight] === bottomRow.at(-1);
}

/** Whether the board is its own mirror image, starts and all. */
function isFair({ cubes, platforms, starts }: Board): boolean {
  const twiceMiddle = cubes[starts[0]].x + cubes[starts[starts.length - 1]].x;
  const isMirrored = (spots: readonly Spot[]): boolean =>
    spots.every(({ x, y }) => spots.some((other) => other.y === y && other.x === twiceMiddle - x));
  return isMirrored(cubes) && isMirrored(platforms);
}

function isReady(world: SeenWorld, player: Entity, index: number): boolean {
  const { Player, Hop, Hopper, Controls, Away, has } = world;
  const timers = [Hop.ticksLeft, Hop.frozenTicks, Hopper.shieldTicks, Hopper.safeTicks, Hopper.restTicks];
  return (
    Player.index[player] === index &&
    Player.lives[player] === LIVES &&
    !has(player, Away) &&
    boardOf(world).cubes[cubeOf(world, player)]?.mark === String(index + 1) &&
    Hopper.nose[player] === DOWN_LEFT &&
    Controls.kept[player] === 0 &&
    timers.every((ticks) => ticks[player] === 0)
  );
}

function holdsWhatIsDrawn(world: SeenWorld): boolean {
  const { Enemy, Pickup, Platform, Paid, Owner, Effect, query, has, options, tick } = world;
  const { cubes, platforms } = boardOf(world);
  const [tiles, enemies, pickups] = [tilesOf(world), query(Enemy), query(Pickup)];
  const markOf = (entity: Entity): string => cubes[cubeOf(world, entity)].mark;
  const drawnPickups = pickups.filter((pickup) => Pickup.power[pickup] === PICKUP_MARKS[markOf(pickup)]);
  const isPickupDue = options.spawns && tick > 0 && tick % TICKS.pickup === 0;
  return (
    tiles.length === cubes.length &&
    tiles.every((tile, cube) => cubeOf(world, tile) === cube && colorOf(world, cube) + Paid.bits[tile] === 0) &&
    query(Platform).length === platforms.length &&
    platforms.every(({ mark, x, y }) => mark === 'D' && hasPlatform(world, x, y)) &&
    enemies.length === cubes.filter((cube) => ENEMIES.some(({ mark }) => mark === cube.mark)).length &&
    enemies.every(
      (enemy) =>
        isNewEnemy(world, enemy) && ENEMIES.some(({ mark, tag }) => mark === markOf(enemy) && has(enemy, world[tag])),
    ) &&
    drawnPickups.length === cubes.filter(({ mark }) => mark in PICKUP_MARKS).length &&
    pickups.length - drawnPickups.length <= Number(isPickupDue) &&
    query(Owner).length + query(Effect).length === 0
  );
}

export const courseStates: Record<string, Claim> = {
  'the course has five mirrored boards, of which the first is the pyramid, and a custom board is one level':
    atLevelStart((world) => {
      const board = boardOf(world);
      const [top] = board.cubes;
      if (!isLattice(board) || world.data.levels.length !== (isCourse(world) ? LEVELS : 1)) return false;
      if (world.tick === 0 && world.state.level !== 1) return false;
      const isPyramid = board.cubes.length === PYRAMID.cubes && top.x === PYRAMID.topX && top.y === 0;
      return !isCourse(world) || (isFair(board) && (world.state.level > 1 || isPyramid));
    }),

  'a level starts with just what its board shows': atLevelStart(holdsWhatIsDrawn),

  'a level starts with each player on his start cube, facing down-left, and no power at work': atLevelStart((world) => {
    const { Player, query, state, options } = world;
    const { soonestArrival, latestArrival } = paceOf(world);
    // A later level's first tick has already counted toward the next arrival.
    const wait = state.arrivalTicks + Math.sign(world.tick);
    return (
      query(Player).length === (options.mode === 'solo' ? 1 : 2) &&
      query(Player).every((player, index) => isReady(world, player, index)) &&
      state.speedTicks === 0 &&
      state.levelStartTick === world.tick &&
      (options.spawns ? wait >= soonestArrival && wait <= latestArrival : state.arrivalTicks === 0)
    );
  }),

  'a level goes on only while a cube is unfinished': (world) =>
    world.events.landed.length === 0 || world.outcome === 'won' || countUnfinished(world, finalColorOf(world)) > 0,

  'the game is lost when all players are out at once, and won only after the last level': (world) => {
    const { Player, query, state, outcome, data } = world;
    if (outcome === 'won') return state.ending === ENDING.won && state.level === data.levels.length;
    const areAllOut = query(Player).every((player) => Player.lives[player] === 0);
    return areAllOut ? outcome === 'lost' && state.ending === ENDING.lost : outcome === undefined && state.ending === 0;
  },

  'the higher score wins': ({ Player, query, state }) => {
    if (state.ending === 0) return state.winner === 0;
    const scores = query(Player).map((player) => Player.score[player]);
    const best = Math.max(...scores);
    return state.winner === (scores[0] === scores[1] ? 0 : scores.indexOf(best) + 1);
  },
};

export const course: Record<string, StepClaim> = {
  'the next level starts unpainted, with everyone in play on 4 lives': (before, after) => {
    if (after.state.level === before.state.level) return after.state.levelStartTick === before.state.levelStartTick;
    return (
      after.state.level === before.state.level + 1 &&
      after.state.levelStartTick === after.tick &&
      countUnfinished(after, 1) === boardOf(after).cubes.length &&
      playersInPlay(after).filter((player) => after.Player.lives[player] === LIVES).length === after.data.hoppers
    );
  },

  'a level ends only when all its cubes are finished': (before, after) => {
    if (after.state.level === before.state.level && after.outcome !== 'won') return true;
    const { painted, switched } = after.events;
    const { cubes } = boardOf(before);
    return cubes.every(
      (spot, cube) =>
        colorOf(before, cube) + painted.filter((event) => event.cube === cube).length >= finalColorOf(before) ||
        switched.some((event) => isAround(cubes[event.cube], spot)),
    );
  },
};
