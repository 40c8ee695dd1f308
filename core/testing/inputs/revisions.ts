// Variations that change input that a run has already had.
import { type Hold, takeTicks, ticksOf } from '../../holds.js';
import { axisOf, type Input, mergeMoves, NO_INPUT, restOf } from '../../input.js';
import { clamp } from '../../library/clamp.js';
import { addHold } from './additions.js';
import { drawAxis, someOf, someTicks } from './styles.js';
import {
  dropTicks,
  type Holds,
  type Material,
  released,
  repeated,
  settingIn,
  someEnd,
  someInput,
  someLength,
  type Variation,
} from './variation.js';

const withMove = (input: Input, player: number, change: (move: readonly string[]) => readonly string[]): Input =>
  Array.from({ length: Math.max(input.length, player + 1) }, (_, seat) =>
    seat === player ? change(input[seat] ?? NO_INPUT) : (input[seat] ?? NO_INPUT),
  );

const changeFirst = (holds: Holds, ticks: number, change: (input: Input) => Input): Hold[] => [
  ...takeTicks(holds, ticks).map((hold) => ({ ticks: hold.ticks, actions: change(hold.actions) })),
  ...dropTicks(holds, ticks),
];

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

/** Makes each press a tap of its own, and one of them another action's. Then no neighbouring press is gained or lost. */
export const retap = editing(({ random, controls, players }, end) => {
  const presses = end.slice(1).flatMap(({ actions }, index) => {
    const held = end[index].actions;
    const pressed = actions.map((move, player) => move.filter((word) => axisOf(word) || !held[player]?.includes(word)));
    return pressed.flat().every(axisOf) ? [] : [pressed];
  });
  const [changed, player] = [random.int(0, Math.max(0, presses.length - 1)), random.int(0, players - 1)];
  const other = someOf(random, controls.actions, 1);
  const taps = presses.flatMap((actions, index) => [
    { ticks: 1, actions: released(actions) },
    {
      ticks: 1,
      actions: index === changed ? withMove(actions, player, (move) => [...move.filter(axisOf), ...other]) : actions,
    },
  ]);
  return { amount: 1, apply: () => [end[0], ...taps] };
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
export const shiftAxis = editing((material, end) => {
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

export const EDITS = [toggle, retype, overwrite, insert, cut, postpone];

/** Two edits, for where each alone would spoil what has been reached. */
export function editTwice(material: Material): Variation {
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
