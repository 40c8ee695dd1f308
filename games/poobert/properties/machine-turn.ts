// What the machine has before it when it chooses, in the words of the manual.
import type { Entity } from 'tickproof';
import { VOID } from '../board/board.js';
import { boardOf, cubeOf } from '../lookups.js';
import type { SeenWorld } from '../schema.js';
import { cubeBeside, goalOf, hasTrail, hopsTo, isOrdinary, occupies, paceOf, stepsOf } from './board.js';
import { countedDown } from './changes.js';
import { MACHINE, STEPS, TICKS } from './manual.js';

const [SAFE, THREATENED, DEADLY] = [0, 1, 2];
const DARES = { timid: SAFE, aggressive: THREATENED, reckless: DEADLY } as const;

export const machineOf = ({ Player, query }: SeenWorld): Entity => query(Player)[1];

export function isDue(before: SeenWorld): boolean {
  const rest = before.Hopper.restTicks[machineOf(before)];
  return rest > 0 && rest % paceOf(before).reaction === 0;
}

/** A tick in which the machine chooses. It is given the world before that tick, whose timers have one tick to run. */
export class MachineTurn {
  readonly machine: Entity;
  /** The person, or 0 if he is off the board. */
  readonly rival: Entity;
  readonly from: number;
  readonly isCharged: boolean;
  private readonly dangers: (number | undefined)[] = [];

  constructor(readonly world: SeenWorld) {
    const { Player, Shooter, Away, query, has } = world;
    const [person] = query(Player);
    this.machine = machineOf(world);
    this.rival = has(person, Away) ? 0 : person;
    this.from = cubeOf(world, this.machine);
    this.isCharged = Shooter.cooldownTicks[this.machine] <= 1;
  }

  /** The cube in each direction. */
  get next(): readonly number[] {
    return boardOf(this.world).cubes[this.from].next;
  }

  holds(power: number): boolean {
    return (this.world.Hopper.powers[this.machine] & power) !== 0;
  }

  isWithin(other: Entity, cubes: number): boolean {
    const { x, y } = this.world.Position;
    return Math.abs(x[other] - x[this.machine]) <= cubes && Math.abs(y[other] - y[this.machine]) <= cubes;
  }

  enemiesWithin(cubes: number): Entity[] {
    return this.world.query(this.world.Enemy).filter((enemy) => this.isWithin(enemy, cubes));
  }

  isFree(cube: number): boolean {
    return this.rival === 0 || !occupies(this.world, this.rival, cube);
  }

  dares(cube: number): boolean {
    const { Hopper, options } = this.world;
    const limit = DARES[options.machine];
    const isCarefree = limit === DEADLY || countedDown(Hopper.safeTicks[this.machine]) > MACHINE.carefree;
    return isCarefree || this.dangerOf(cube) <= limit;
  }

  isOpen(cube: number): boolean {
    return this.isFree(cube) && this.dares(cube);
  }

  /** The set of directions in which a shortest way over open cubes begins. */
  waysTo(isGoal: (cube: number) => boolean, crossesPlaces = false): number {
    const { cubes } = boardOf(this.world);
    const hops = hopsTo(
      this.world,
      (cube) => isGoal(cube) && this.isOpen(cube),
      (cube) => (crossesPlaces || isOrdinary(cubes[cube])) && this.isOpen(cube),
    );
    return this.least((cube) => hops[cube], Number.POSITIVE_INFINITY);
  }

  /** The set of directions to the least dangerous free cubes, if they are better than its own. */
  waysOut(): number {
    return this.least((cube) => (this.isFree(cube) ? this.dangerOf(cube) : DEADLY), this.dangerOf(this.from));
  }

  /** The direction in which an unbroken line of cubes leads from one cube to another within range, or -1. */
  lineOfFire(from: number, target: number): number {
    return STEPS.findIndex((_, direction) => target !== from && this.leadsTo(from, direction, target, MACHINE.range));
  }

  private least(costOf: (cube: number) => number, bound: number): number {
    const costs = this.next.map((cube) => (cube === VOID ? bound : costOf(cube)));
    const least = Math.min(...costs);
    return least < bound ? costs.reduce((ways, cost, direction) => ways | (Number(cost === least) << direction), 0) : 0;
  }

  private leadsTo(from: number, direction: number, target: number, range: number): boolean {
    const { cubes } = boardOf(this.world);
    for (let [cube, left] = [from, range]; cube !== VOID && left >= 0; cube = cubes[cube].next[direction], left--)
      if (cube === target) return true;
    return false;
  }

  private dangerOf(cube: number): number {
    this.dangers[cube] ??= this.isDeadly(cube) ? DEADLY : this.isThreatened(cube) ? THREATENED : SAFE;
    return this.dangers[cube];
  }

  private isDeadly(cube: number): boolean {
    const { world } = this;
    const { Enemy, Owner, Mine, Lifetime, query, has } = world;
    if (query(Enemy).some((enemy) => cubeOf(world, enemy) === cube || goalOf(world, enemy) === cube)) return true;
    const isLive = (weapon: Entity): boolean => !has(weapon, Mine) || Lifetime.ticksLeft[weapon] > 1;
    return (
      cube !== this.from &&
      (query(Owner).some((weapon) => isLive(weapon) && cubeOf(world, weapon) === cube) ||
        hasTrail(world, 'PoisonSnake', cube) ||
        hasTrail(world, 'FreezeSnake', cube))
    );
  }

  private isThreatened(cube: number): boolean {
    const { world } = this;
    const { Enemy, Hop, Flight, Owner, query, state } = world;
    const mayLand = (enemy: Entity): boolean =>
      Hop.ticksLeft[enemy] === 0 &&
      Math.max(countedDown(state.speedTicks), Hop.frozenTicks[enemy]) + Enemy.waitTicks[enemy] + TICKS.hop <=
        MACHINE.foresight &&
      (stepsOf(world, enemy) ?? STEPS).some(([x, y]) => cubeBeside(world, enemy, x, y) === cube);
    const willPass = (ball: Entity): boolean =>
      Owner.player[ball] !== this.machine &&
      this.leadsTo(cubeOf(world, ball), Flight.direction[ball], cube, Number.POSITIVE_INFINITY);
    return query(Enemy).some(mayLand) || query(Flight).some(willPass);
  }
}
