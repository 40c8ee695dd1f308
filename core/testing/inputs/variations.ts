import { type Hold, takeTicks, ticksOf } from '../../holds.js';
import { axisOf, type Controls, type Input, mergeMoves, NO_INPUT, restOf, settingOf } from '../../input.js';
import { clamp } from '../../library/clamp.js';
import type { Random } from '../../random.js';
import { drawAxis, someOf, someTicks } from './styles.js';

type Holds = readonly Hold[];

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

const withMove = (input: Input, player: number, change: (move: readonly string[]) => readonly string[]): Input =>
  Array.from({ length: Math.max(input.length, player + 1) }, (_, seat) =>
    seat === player ? change(input[seat] ?? NO_INPUT) : (input[seat] ?? NO_INPUT),
  );

const changeFirst = (holds: Holds, ticks: number, change: (input: Input) => Input): Hold[] => [
  ...takeTicks(holds, ticks).map((hold) => ({ ticks: hold.ticks, actions: change(hold.actions) })),
  ...dropTicks(holds, ticks),
];

const repeated = (holds: Holds, times: number): Hold[] =>
  holds.length === 1
    ? [{ ...holds[0], ticks: holds[0].ticks * times }]
    : Array.from({ length: times }, () => holds).flat();

/** Mostly one action of one player, with the axes either left as they are in `last` or drawn anew. */
function someInput({ random, controls, players }: Material, last: Input): Input {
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

function settingIn(move: readonly string[], axis: string, rest: number): number {
  const word = move.find((one) => axisOf(one) === axis);
  return word === undefined ? rest : settingOf(word);
}

const released = (input: Input): Input => input.map((move) => move.filter(axisOf));
const lastInput = (holds: Holds): Input => holds.at(-1)?.actions ?? NO_INPUT;
const someLength = ({ random, doublings }: Material): number => someTicks(random, random.int(0, doublings));

/** Some of the last ticks, as often as not from the start of a hold. */
function someEnd(material: Material): Hold[] {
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

function addHold(material: Material): Variation {
  const actions = someInput(material, lastInput(material.holds));
  return repeating([{ ticks: 1, actions }], 1 << material.doublings);
}

function addTaps(material: Material): Variation {
  const { random, holds, doublings } = material;
  const taps = Array.from({ length: random.pick([1, 1, 1, 2, 3]) }, () => someInput(material, lastInput(holds)));
  const rest = random.chance(0.6) ? 1 : someLength(material);
  const pattern = taps.flatMap((actions) => [
    { ticks: rest, actions: released(actions) },
    { ticks: 1, actions },
  ]);
  return repeating(pattern, Math.ceil((1 << doublings) / ticksOf(pattern)));
}

/** Taps that lead somewhere else, and then a hold. */
function addTapsAndHold(material: Material): Variation {
  const { random, holds, doublings } = material;
  const lead = [0, 1].slice(random.int(0, 1)).flatMap(() => {
    const actions = someInput(material, lastInput(holds));
    const tap = [
      { ticks: 1, actions: released(actions) },
      { ticks: random.chance(0.6) ? 1 : someLength(material), actions },
    ];
    return repeated(tap, someTicks(random, doublings >> 1));
  });
  const rest = (random.chance(0.5) ? addHold : addTaps)(material);
  return { ...rest, apply: (amount) => [...lead, ...rest.apply(amount)] };
}

function repeatEnd(material: Material): Variation {
  const end = someEnd(material);
  return repeating(end, Math.ceil((1 << material.doublings) / Math.max(1, ticksOf(end))));
}

/** Makes a variation that changes the start of some of the last ticks. */
const editing =
  (draw: (material: Material, end: Holds) => Omit<Variation, 'ticks'>) =>
  (material: Material): Variation => {
    const end = someEnd(material);
    return end.length === 0 ? addHold(material) : { ticks: ticksOf(end), ...draw(material, end) };
  };

/** The whole of the first hold, or some other length. */
const someSpan = (material: Material, [{ ticks }]: Holds): number =>
  material.random.chance(0.3) ? ticks : someLength(material);

/** Presses or releases one action, and leaves all else as it is. */
const toggle = editing((material, end) => {
  const { random, controls, players } = material;
  const player = random.int(0, players - 1);
  const held = (end[0].actions[player] ?? NO_INPUT).filter((word) => !axisOf(word));
  const pool = held.length > 0 && random.chance(0.4) ? held : controls.actions;
  const [action] = someOf(random, pool, 1);
  const change = (move: readonly string[]): readonly string[] =>
    held.includes(action) || action === undefined ? move.filter((word) => word !== action) : mergeMoves(move, [action]);
  return {
    amount: someSpan(material, end),
    apply: (ticks) => changeFirst(end, ticks, (input) => withMove(input, player, change)),
  };
});

/** Makes one press that of another action, or of none. */
const retype = editing((material, end) => {
  const { random, controls, players } = material;
  const player = random.int(0, players - 1);
  const first = end.findIndex(({ actions }) => actions[player]?.some((word) => !axisOf(word)));
  const action = first < 0 ? '' : random.pick(end[first].actions[player].filter((word) => !axisOf(word)));
  const after = end.findIndex(({ actions }, index) => index > first && !actions[player]?.includes(action));
  const other = someOf(random, controls.actions, random.chance(0.85) ? 1 : 0);
  const change = (move: readonly string[]): readonly string[] =>
    move.includes(action)
      ? mergeMoves(
          move.filter((word) => word !== action),
          other,
        )
      : move;
  return {
    amount: ticksOf(after < 0 ? end : end.slice(0, after)),
    apply: (ticks) => changeFirst(end, ticks, (input) => withMove(input, player, change)),
  };
});

const overwrite = editing((material, end) => {
  const actions = someInput(material, end[0].actions);
  return { amount: someSpan(material, end), apply: (ticks) => changeFirst(end, ticks, () => actions) };
});

const insert = editing((material, end) => {
  const { random } = material;
  const actions = random.chance(0.4) ? end[0].actions : someInput(material, end[0].actions);
  const pause = { ticks: 1, actions: released(actions) };
  const pattern = random.chance(0.6) ? [{ ticks: 1, actions }] : [pause, { ticks: 1, actions }];
  const gap = pattern.length > 1 ? [pause] : [];
  return { amount: someLength(material), apply: (times) => [...repeated(pattern, times), ...gap, ...end] };
});

const cut = editing((material, end) => ({ amount: someSpan(material, end), apply: (ticks) => dropTicks(end, ticks) }));

/** Moves the ticks at the start to a later place, which changes when something is done but not how much. */
const postpone = editing((material, end) => {
  const length = someSpan(material, end);
  const [moved, rest] = [takeTicks(end, length), dropTicks(end, length)];
  return {
    amount: someLength(material),
    apply: (ticks) => [...takeTicks(rest, ticks), ...moved, ...dropTicks(rest, ticks)],
  };
});

/** Moves one axis by a step: the one that would close the difference if the axis were compared as it is, or any. */
const shiftAxis = editing((material, end) => {
  const { random, controls, players, difference } = material;
  const [name, range] = random.pick(Object.entries(controls.axes ?? {}));
  const player = random.int(0, players - 1);
  const rest = restOf(range);
  const value = settingIn(end[0].actions[player] ?? NO_INPUT, name, rest);
  const step = random.pick([Math.round(difference) || 1, 1, someTicks(random, 8), 0]) * random.pick([-1, 1]);
  const ticks = random.pick([1, end[0].ticks, end[0].ticks, someLength(material), ticksOf(end)]);
  const shift = (amount: number) => (move: readonly string[]) =>
    mergeMoves(move, [`${name}=${clamp(settingIn(move, name, rest) + amount, range.min, range.max)}`]);
  return {
    amount: step || drawAxis(range, value, random) - value || 1,
    isSigned: true,
    apply: (amount) => changeFirst(end, ticks, (input) => withMove(input, player, shift(amount))),
  };
});

const EDITS = [toggle, retype, overwrite, insert, cut, postpone];

/** Two edits, for where each alone would spoil what has been reached. */
function editTwice(material: Material): Variation {
  const draw = (from: Material): Variation =>
    (from.controls.axes && Object.keys(from.controls.axes).length > 0 && from.random.chance(0.4)
      ? shiftAxis
      : from.random.pick(EDITS))(from);
  const whole = ticksOf(material.holds);
  const first = draw(material);
  const holds = [...takeTicks(material.holds, whole - first.ticks), ...first.apply(first.amount)];
  const second = draw({ ...material, holds });
  const kept = ticksOf(holds) - second.ticks;
  const unchanged = Math.min(whole - first.ticks, kept);
  const between = dropTicks(takeTicks(holds, kept), unchanged);
  return { ...second, ticks: whole - unchanged, apply: (amount) => [...between, ...second.apply(amount)] };
}

/** The ways to vary a run under these controls. */
export function variationsFor({ axes = {} }: Controls): ((material: Material) => Variation)[] {
  const ofAxes = Object.keys(axes).length > 0 ? [shiftAxis] : [];
  return [addHold, addTaps, addTapsAndHold, repeatEnd, ...ofAxes, ...EDITS, editTwice];
}
