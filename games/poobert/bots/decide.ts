import { type Entity, findAt, type Random } from 'tickproof';
import { type Board, VOID } from '../board/board.js';
import { BITS, DIRECTIONS, TICKS } from '../data.js';
import { cubeOf, destinationOf, kindOf, levelOf, rivalOf, tilesOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { DANGER, dangerMap } from './danger.js';
import { firstHop, lineOfFire, STAY } from './route.js';

export interface Profile {
  /** The worst `DANGER` that it will hop into. */
  readonly dares: number;
  /** The pickups that it goes out of its way for. */
  readonly wants: number;
  /** Uses platforms, Ultra Speed, the shield and, failing those, the ball against an enemy beside it. */
  readonly defends: boolean;
  /** Hunts with ball and mines. */
  readonly attacks: boolean;
}

export const PROFILES = {
  timid: { dares: DANGER.none, wants: BITS.shield | BITS.speed, defends: true, attacks: false },
  aggressive: { dares: DANGER.threatened, wants: BITS.mine, defends: false, attacks: true },
  reckless: { dares: DANGER.deadly, wants: 0, defends: false, attacks: false },
} as const satisfies Record<string, Profile>;

/** What a player knows as he chooses. */
interface Outlook {
  readonly world: SeenWorld;
  readonly board: Board;
  readonly player: Entity;
  readonly rival: Entity;
  readonly from: number;
  readonly bias: number;
  readonly danger: readonly number[];
  /** Whether the rival leaves this cube free. */
  readonly isFree: (cube: number) => boolean;
  /** Whether it is free, and no worse than he dares. */
  readonly isOpen: (cube: number) => boolean;
}

function lookAround(world: SeenWorld, player: Entity, { dares }: Profile, random: Random): Outlook {
  const rival = rivalOf(world, player);
  const rivalFrom = rival === 0 ? VOID : cubeOf(world, rival);
  const rivalTo = rival === 0 ? VOID : destinationOf(world, rival);
  const ignoresDanger = dares === DANGER.deadly || world.Hopper.safeTicks[player] > 3 * TICKS.hop;
  const danger = ignoresDanger ? [] : dangerMap(world, player);
  const isFree = (cube: number): boolean => cube !== rivalFrom && cube !== rivalTo;
  const isOpen = (cube: number): boolean => isFree(cube) && (ignoresDanger || danger[cube] <= dares);
  const { board } = levelOf(world);
  return { world, board, player, rival, from: cubeOf(world, player), bias: random.int(0, 3), danger, isFree, isOpen };
}

function isWithin({ world: { Position }, player }: Outlook, other: Entity, hops: number): boolean {
  const [x, y] = [Position.x[other] - Position.x[player], Position.y[other] - Position.y[player]];
  return Math.max(Math.abs(x), Math.abs(y)) <= hops;
}

function wayTo(
  { board, from, bias, isOpen }: Outlook,
  isGoal: (cube: number) => boolean,
  crossesPlaces = false,
): number {
  return firstHop(board, { from, bias, isOpen, isGoal, crossesPlaces });
}

function wayToPaint(outlook: Outlook, { wants }: Profile): number {
  const { world, player } = outlook;
  const { TileColor, Pickup, Hopper, query } = world;
  const { finalColor } = levelOf(world);
  const tiles = tilesOf(world);
  const wanted = query(Pickup)
    .filter((pickup) => Pickup.power[pickup] & wants & ~Hopper.powers[player])
    .map((pickup) => cubeOf(world, pickup));
  const isGoal = (cube: number): boolean => TileColor.value[tiles[cube]] < finalColor || wanted.includes(cube);
  const direction = wayTo(outlook, isGoal);
  return direction === STAY ? wayTo(outlook, isGoal, true) : direction;
}

/** The way off a cube that is in danger, to the least bad one beside it. */
function wayOut({ board, from, bias, danger, isFree }: Outlook): number {
  let best = STAY;
  let least = danger[from];
  for (let turn = 0; turn < DIRECTIONS.length; turn++) {
    const cube = board.cubes[from].next[turn ^ bias];
    if (cube === VOID || !isFree(cube) || !(danger[cube] < least)) continue;
    best = turn ^ bias;
    least = danger[cube];
  }
  return best;
}

function wayToPlatform({ world, player }: Outlook): number {
  const { Position, Platform, query } = world;
  const platforms = query(Platform);
  return DIRECTIONS.findIndex(({ x, y }) => findAt(world, platforms, Position.x[player] + x, Position.y[player] + y));
}

function press(direction: number): number {
  return direction === STAY ? 0 : 1 << direction;
}

/** The presses that hop at a snake behind a ball, which gets there first if the snake stays that long. */
function shootSnake({ world, board, player, from }: Outlook, close: readonly Entity[]): number {
  const { Shooter, Enemy, Hop } = world;
  const [snake] = close;
  if (close.length > 1 || Shooter.cooldownTicks[player] > 0 || kindOf(world, snake).steps) return 0;
  const direction = board.cubes[from].next.indexOf(cubeOf(world, snake));
  const stays = Hop.ticksLeft[snake] === 0 && Enemy.waitTicks[snake] >= TICKS.ballStep;
  return direction !== STAY && stays ? BITS.ball | press(direction) : 0;
}

/** The presses that answer an enemy close by, if there is one and he has an answer. */
function defend(outlook: Outlook): number {
  const { world, player } = outlook;
  const { Enemy, Hopper, query, state } = world;
  const close = query(Enemy).filter((enemy) => isWithin(outlook, enemy, 1));
  if (close.length === 0 || state.speedTicks > 0) return 0;
  const platform = close.some((enemy) => !kindOf(world, enemy).steps) ? wayToPlatform(outlook) : STAY;
  if (platform !== STAY) return press(platform);
  if (Hopper.shieldTicks[player] > 0) return 0;
  return Hopper.powers[player] & BITS.speed || Hopper.powers[player] & BITS.shield || shootSnake(outlook, close);
}

/** The presses that fire the ball, or that lead to a cube with the rival in line. */
function hunt(outlook: Outlook): number {
  const { world, board, player, rival, from, isOpen, isFree } = outlook;
  const { Shooter, Hopper, Enemy, query } = world;
  if (Shooter.cooldownTicks[player] > 0) return 0;
  const hasPrey = rival !== 0 && Hopper.safeTicks[rival] === 0;
  const targets = query(Enemy).filter((enemy) => isWithin(outlook, enemy, hasPrey ? 1 : 3));
  for (const target of hasPrey ? [rival, ...targets] : targets) {
    const direction = lineOfFire(board, from, destinationOf(world, target));
    if (direction === STAY) continue;
    if (direction === Hopper.nose[player]) return BITS.ball;
    // Turning means hopping that way, unless the rival is in the way.
    const next = board.cubes[from].next[direction];
    if (isOpen(next) || !isFree(next)) return BITS.ball | press(direction);
  }
  if (!hasPrey) return 0;
  const prey = destinationOf(world, rival);
  return press(wayTo(outlook, (cube) => board.cubes[cube].isOrdinary && lineOfFire(board, cube, prey) !== STAY));
}

/** Two who start for one cube both only turn, and would do so for ever if neither ever held back. */
function holdsBack({ world, board, rival, from }: Outlook, actions: number, random: Random): boolean {
  if (rival === 0 || world.Hop.ticksLeft[rival] > 0 || actions > BITS.directions || actions === 0) return false;
  const cube = board.cubes[from].next[31 - Math.clz32(actions)];
  return cube !== VOID && board.cubes[cube].neighbors.includes(cubeOf(world, rival)) && random.chance(1 / 3);
}

/** The set of actions that a profile presses, for a player who stands on a cube and is free to move. */
export function decide(world: SeenWorld, player: Entity, profile: Profile, random: Random): number {
  const outlook = lookAround(world, player, profile, random);
  const { rival, from, danger } = outlook;
  let actions = profile.defends ? defend(outlook) : profile.attacks ? hunt(outlook) : 0;
  if ((actions & (BITS.directions | BITS.ball)) === 0) {
    const direction = wayToPaint(outlook, profile);
    actions |= press(direction === STAY && danger[from] > profile.dares ? wayOut(outlook) : direction);
  }
  if (holdsBack(outlook, actions, random)) return 0;
  if (profile.attacks && actions & BITS.directions && world.Hopper.powers[player] & BITS.mine) {
    const pursuers = rival === 0 ? world.query(world.Enemy) : [rival];
    if (pursuers.some((other) => isWithin(outlook, other, 2))) actions |= BITS.mine;
  }
  return actions;
}
