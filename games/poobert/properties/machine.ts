import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { colorOf, finalColorOf, goalOf, hasPlatform, isOrdinary, isSnake } from './board.js';
import { type Claim, type StepClaim, withinLevel } from './claims.js';
import { isDue, MachineTurn, machineOf } from './machine-turn.js';
import { ANY_DIRECTION, CAUSE, MACHINE, POWER, STEPS, TICKS } from './manual.js';

const WANTS = { timid: POWER.shield | POWER.speed, aggressive: POWER.mine, reckless: 0 } as const;

/** What the manual lets the machine press: these powers, and one of these directions if there are any. */
interface Choice {
  readonly powers: number;
  readonly ways: number;
}

function waysToPaint(turn: MachineTurn): number {
  const { world } = turn;
  const { Pickup, query, options } = world;
  const wanted = query(Pickup)
    .filter((pickup) => Pickup.power[pickup] & WANTS[options.machine] && !turn.holds(Pickup.power[pickup]))
    .map((pickup) => cubeOf(world, pickup));
  const isGoal = (cube: number): boolean => colorOf(world, cube) < finalColorOf(world) || wanted.includes(cube);
  return turn.waysTo(isGoal) || turn.waysTo(isGoal, true) || (turn.dares(turn.from) ? 0 : turn.waysOut());
}

function defence(turn: MachineTurn): Choice | undefined {
  const { world, machine } = turn;
  const { Position, Hop, Hopper, Enemy, state } = world;
  const close = turn.enemiesWithin(1);
  if (close.length === 0 || state.speedTicks > 1) return undefined;
  const snake = close.find((enemy) => isSnake(world, enemy));
  const escapes = STEPS.map(([x, y]) => hasPlatform(world, Position.x[machine] + x, Position.y[machine] + y));
  if (snake && escapes.includes(true))
    return { powers: 0, ways: escapes.reduce((ways, isOne, direction) => ways | (Number(isOne) << direction), 0) };
  if (Hopper.shieldTicks[machine] > 1) return undefined;
  const power = [POWER.speed, POWER.shield].find((one) => turn.holds(one));
  if (power) return { powers: power, ways: waysToPaint(turn) };
  if (!snake || close.length > 1 || !turn.isCharged) return undefined;
  const direction = turn.next.indexOf(cubeOf(world, snake));
  const willStay = Hop.ticksLeft[snake] === 0 && Enemy.waitTicks[snake] >= TICKS.ballStep;
  return direction >= 0 && willStay ? { powers: POWER.ball, ways: 1 << direction } : undefined;
}

function attack(turn: MachineTurn): Choice | undefined {
  const { world, machine, rival, from, next } = turn;
  if (!turn.isCharged) return undefined;
  const nose = world.Hopper.nose[machine];
  const isHunting = rival !== 0 && world.Hopper.safeTicks[rival] <= 1;
  const aim = (isHunting ? [rival, ...turn.enemiesWithin(1)] : turn.enemiesWithin(MACHINE.enemyRange))
    .map((target) => turn.lineOfFire(from, goalOf(world, target)))
    .find((way) => way >= 0 && (way === nose || turn.dares(next[way]) || !turn.isFree(next[way])));
  if (aim !== undefined) return { powers: POWER.ball, ways: aim === nose ? 0 : 1 << aim };
  if (!isHunting) return undefined;
  const [{ cubes }, prey] = [boardOf(world), goalOf(world, rival)];
  const ways = turn.waysTo((cube) => isOrdinary(cubes[cube]) && turn.lineOfFire(cube, prey) >= 0);
  return ways === 0 ? undefined : { powers: 0, ways };
}

/** Whether one of these ways leads to a cube that the rival could start for in the same tick. */
function isContested({ world, rival, next }: MachineTurn, ways: number): boolean {
  if (rival === 0 || world.Hop.ticksLeft[rival] > 0) return false;
  const { neighbors } = boardOf(world).cubes[cubeOf(world, rival)];
  return next.some((cube, direction) => ways & (1 << direction) && cube !== VOID && neighbors.includes(cube));
}

function obeys(turn: MachineTurn, pressed: number, special: Choice | undefined): boolean {
  const { powers, ways } = special ?? { powers: 0, ways: waysToPaint(turn) };
  if (pressed === 0 && powers === 0 && isContested(turn, ways)) return true;
  const way = pressed & ANY_DIRECTION;
  const isOneOfThem = ways === 0 ? way === 0 : (way & ways) !== 0 && (way & (way - 1)) === 0;
  return isOneOfThem && pressed - way === powers;
}

/** A claim about each choice of a profile. One made as the person comes back is left out: no world shows what it saw. */
function ofEachTurn(
  profile: SeenWorld['options']['machine'],
  claim: (turn: MachineTurn, pressed: number) => boolean,
): StepClaim {
  return withinLevel((before, after) => {
    const { Player, Away, query, options } = before;
    if (options.mode !== 'machine' || options.machine !== profile || !isDue(before)) return true;
    const [person, machine] = query(Player);
    return Away.ticksLeft[person] === 1 || claim(new MachineTurn(before), after.Controls.pressed[machine]);
  });
}

export const machineStates: Record<string, Claim> = {
  'the machine never hops into the void': ({ Player, events, options }) =>
    options.mode !== 'machine' ||
    events.died.every(({ player, cause }) => cause !== CAUSE.fall || Player.index[player] === 0),
};

export const machine: Record<string, StepClaim> = {
  'the machine acts only after each 16 ticks of rest, or 5 on hard': (before, after) =>
    before.options.mode !== 'machine' || isDue(before) || after.Controls.pressed[machineOf(after)] === 0,

  'the reckless machine takes a shortest way to an unfinished cube': ofEachTurn('reckless', (turn, pressed) =>
    obeys(turn, pressed, undefined),
  ),

  'the timid machine answers an enemy beside it, and otherwise paints by safe cubes': ofEachTurn(
    'timid',
    (turn, pressed) => obeys(turn, pressed, defence(turn)),
  ),

  'the aggressive machine shoots or hunts whenever its ball is charged, and otherwise paints': ofEachTurn(
    'aggressive',
    (turn, pressed) => obeys(turn, pressed & ~POWER.mine, attack(turn)),
  ),

  'the aggressive machine lays its mine as it hops near the rival, or without him near an enemy': ofEachTurn(
    'aggressive',
    (turn, pressed) => {
      const { world, rival } = turn;
      const pursuers: readonly Entity[] = rival === 0 ? world.query(world.Enemy) : [rival];
      const isPursued = pursuers.some((other) => turn.isWithin(other, MACHINE.mineRange));
      return (
        ((pressed & POWER.mine) !== 0) === (isPursued && turn.holds(POWER.mine) && (pressed & ANY_DIRECTION) !== 0)
      );
    },
  ),
};
