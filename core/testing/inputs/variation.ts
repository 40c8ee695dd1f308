import { type Hold, ticksOf } from '../../holds.js';
import { axisOf, type Controls, type Input, mergeMoves, NO_INPUT, restOf, settingOf } from '../../input.js';
import type { Random } from '../../random.js';
import { drawAxis, someOf, someTicks } from './styles.js';

export type Holds = readonly Hold[];

/** A change to the end of a run's input, which can be made larger or smaller. */
export interface Variation {
  /** How many of the run's last ticks it replaces. */
  readonly ticks: number;
  /** A count of ticks or of repeats or, if it is signed, a step of an axis. */
  readonly amount: number;
  readonly isSigned?: boolean;
  /** What takes the place of those ticks. */
  apply(amount: number): Holds;
}

/** What a variation is drawn from. */
export interface Material {
  readonly random: Random;
  readonly controls: Controls;
  readonly players: number;
  /** The run's last holds. */
  readonly holds: Holds;
  /** Lengths go up to 2 to this power. */
  readonly doublings: number;
  /** How far apart the numbers are that should be equal, or NaN. */
  readonly difference: number;
}

export function dropTicks(holds: Holds, ticks: number): Hold[] {
  let [index, left] = [0, ticks];
  while (index < holds.length && holds[index].ticks <= left) left -= holds[index++].ticks;
  const [first, ...rest] = holds.slice(index);
  return first ? [{ ticks: first.ticks - left, actions: first.actions }, ...rest] : [];
}

const lastTicks = (holds: Holds, ticks: number): Hold[] => dropTicks(holds, Math.max(0, ticksOf(holds) - ticks));

export const repeated = (holds: Holds, times: number): Hold[] =>
  holds.length === 1
    ? [{ ...holds[0], ticks: holds[0].ticks * times }]
    : Array.from({ length: times }, () => holds).flat();

/** Mostly one action of one player, with the axes either left as they are in `last` or drawn anew. */
export function someInput({ random, controls, players }: Material, last: Input): Input {
  const mover = random.int(0, players - 1);
  const [areAll, keepsOthers] = [random.chance(0.25), random.chance(0.3)];
  return Array.from({ length: players }, (_, player) => {
    const before = last[player] ?? NO_INPUT;
    const settings = before.filter(axisOf);
    if (player !== mover && !areAll) return keepsOthers ? before : settings;
    const actions = someOf(random, controls.actions, random.pick([0, 1, 1, 1, 1, 1, 1, 2, 2, 3]));
    const drawn = Object.entries(controls.axes ?? {}).flatMap(([name, range]) =>
      random.chance(0.4) ? `${name}=${drawAxis(range, settingIn(before, name, restOf(range)), random)}` : [],
    );
    return mergeMoves(settings, [...actions, ...drawn]);
  });
}

export function settingIn(move: readonly string[], axis: string, rest: number): number {
  const word = move.find((one) => axisOf(one) === axis);
  return word === undefined ? rest : settingOf(word);
}

export const released = (input: Input): Input => input.map((move) => move.filter(axisOf));
export const lastInput = (holds: Holds): Input => holds.at(-1)?.actions ?? NO_INPUT;
export const someLength = ({ random, doublings }: Material): number => someTicks(random, random.int(0, doublings));

/** Some of the last ticks, as often as not from the start of a hold. */
export function someEnd(material: Material): Hold[] {
  const { random, holds, doublings } = material;
  const end = lastTicks(holds, random.chance(0.5) ? someTicks(random, doublings) : random.int(1, 1 << doublings));
  return random.chance(0.5) ? holds.slice(holds.length - end.length) : end;
}

/** More of the same: these holds, over and over. */
export const repeating = (holds: Holds, times: number): Variation => ({
  ticks: 0,
  amount: times,
  apply: (amount) => repeated(holds, amount),
});
