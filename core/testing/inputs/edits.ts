import { type Hold, ticksOf } from '../../holds.js';
import {
  axisOf,
  type Controls,
  type Input,
  isAxisSetting,
  mergeMoves,
  NO_INPUT,
  restOf,
  settingOf,
} from '../../input.js';

type Holds = readonly Hold[];

/** A way to make inputs simpler, to be tried at every `stride`th hold. */
export interface Edit {
  readonly stride: number;
  /** The edited inputs, boldest first. */
  at(holds: Holds, index: number): Iterable<Holds>;
}

/** How far apart two holds may be and still be edited together. */
const REACH = 12;
/** Playing shorter holds at the same time gains too little for the tries that it takes. */
const LONG_WALK = 16;
/** Of a hold with more actions than this, no two are released together. */
const MOST_PAIRED = 8;
const EVERYWHERE = Number.POSITIVE_INFINITY;

const splice = (holds: Holds, index: number, count: number, ...added: Hold[]): Holds => [
  ...holds.slice(0, index),
  ...added,
  ...holds.slice(index + count),
];

const resize = (holds: Holds, index: number, ticks: number): Holds =>
  splice(holds, index, 1, { ticks, actions: holds[index].actions });

/** Without an action, or without any setting of the axis that a word sets. */
const without = (input: Input, player: number, word: string): Input =>
  input.map((move, seat) =>
    seat === player ? move.filter((other) => other !== word && !isSameAxis(other, word)) : move,
  );

const only = (player: number, word: string): Input => [...Array(player).fill([]), [word]];

const isSameAxis = (one: string, other: string): boolean => isAxisSetting(one) && axisOf(one) === axisOf(other);

const union = (one: Input, other: Input): Input =>
  Array.from({ length: Math.max(one.length, other.length) }, (_, player) =>
    mergeMoves(one[player] ?? NO_INPUT, other[player] ?? NO_INPUT),
  );

/** Each action that is held, and the last setting of each axis. */
function* wordsOf(holds: Holds): Generator<readonly [player: number, word: string]> {
  const all = holds.reduce<Input>((input, { actions }) => union(input, actions), []);
  for (const [player, move] of all.entries()) for (const word of move) yield [player, word];
}

/** How far a word sets its axis from its rest, with a sign. */
function offsetOf(word: string, { axes = {} }: Controls): number {
  const axis = axisOf(word);
  return axis === undefined ? 0 : settingOf(word) - restOf(axes[axis]);
}

/** A number's half, quarter and so on, down to 1. */
export function* halves(whole: number): Generator<number> {
  for (let part = Math.floor(whole / 2); part > 0; part = Math.floor(part / 2)) yield part;
}

/** Each action held from the start for as long as it was held in all, which ends alike where order does not matter. */
function gathered(holds: Holds): Holds {
  const totals = [...wordsOf(holds)].map(([player, word]) => {
    const ticks = ticksOf(holds.filter(({ actions }) => actions[player]?.includes(word)));
    return { ticks, actions: only(player, word) };
  });
  const ends = [...new Set(totals.map(({ ticks }) => ticks))].sort((a, b) => a - b);
  return ends.map((end, index) => ({
    ticks: end - (ends[index - 1] ?? 0),
    actions: totals.reduce<Input>((input, { ticks, actions }) => (ticks >= end ? union(input, actions) : input), []),
  }));
}

function* simplifyAll(holds: Holds): Generator<Holds> {
  const ticks = ticksOf(holds);
  yield [{ ticks, actions: [] }];
  yield [{ ticks, actions: holds[holds.length - 1].actions }];
  yield gathered(holds);
  for (const [player, word] of wordsOf(holds)) {
    const actions = only(player, word);
    yield [{ ticks, actions }];
    yield holds.map((hold) => ({ ticks: hold.ticks, actions: without(hold.actions, player, word) }));
  }
  yield holds.map(({ actions }) => ({ ticks: 1, actions }));
}

function* dropSpan(holds: Holds, index: number, count: number): Generator<Holds> {
  yield splice(holds, index, count);
  // Where the failure waits for a timer, the time has to stay.
  yield splice(holds, index, count, { ticks: ticksOf(holds.slice(index, index + count)), actions: [] });
}

function* shorten(holds: Holds, index: number): Generator<Holds> {
  const { ticks } = holds[index];
  if (ticks > 2) yield resize(holds, index, 1);
  for (const cut of halves(ticks)) yield resize(holds, index, ticks - cut);
}

function* release(holds: Holds, index: number): Generator<Holds> {
  const { ticks, actions } = holds[index];
  const words = [...wordsOf([holds[index]])];
  for (const word of words) yield splice(holds, index, 1, { ticks, actions: without(actions, ...word) });
  if (ticks < LONG_WALK || words.length > MOST_PAIRED) return;
  // Left and right cancel out, and can only go together.
  for (const [at, word] of words.entries()) {
    for (const other of words.slice(at + 1))
      yield splice(holds, index, 1, { ticks, actions: without(without(actions, ...word), ...other) });
  }
}

function* merge(holds: Holds, index: number): Generator<Holds> {
  const [one, next, third] = holds.slice(index, index + 3);
  if (next === undefined) return;
  const ticks = one.ticks + next.ticks;
  yield splice(holds, index, 2, { ticks: Math.max(one.ticks, next.ticks), actions: union(one.actions, next.actions) });
  yield splice(holds, index, 2, { ticks, actions: one.actions });
  yield splice(holds, index, 2, { ticks, actions: next.actions });
  yield splice(holds, index, 2, next, one);
  if (third) yield splice(holds, index, 3);
}

/** A step left and a later step right can only go together, and a press can move into the gap between two others. */
function* editPairs(holds: Holds, index: number): Generator<Holds> {
  const { ticks } = holds[index];
  for (let other = index + 1; other < Math.min(holds.length, index + REACH); other++) {
    const otherTicks = holds[other].ticks;
    const shared = Math.min(ticks, otherTicks);
    for (const cut of new Set([shared, 1])) yield resize(resize(holds, other, otherTicks - cut), index, ticks - cut);
    // A walk across and then down can be one walk along the diagonal.
    const both = { ticks: shared, actions: union(holds[index].actions, holds[other].actions) };
    if (shared >= LONG_WALK)
      yield splice(resize(resize(holds, other, otherTicks - shared), index, ticks - shared), index, 0, both);
    yield resize(resize(holds, other, otherTicks + ticks), index, 0);
    yield splice(splice(holds, other, 1), index, 1, holds[other]);
    yield splice(splice(holds, other, 1, holds[index]), index, 1);
    const [one, two] = [index, other].map((at) => ({ ticks: holds[at].ticks, actions: [] }));
    yield splice(splice(holds, other, 1, two), index, 1, one);
  }
}

/** Moves an axis toward its rest: wherever it has the same value, and then in this hold alone. */
function* easeAxes(holds: Holds, index: number, controls: Controls): Generator<Holds> {
  for (const [player, word] of wordsOf([holds[index]])) {
    const offset = offsetOf(word, controls);
    const isShared = holds.some(({ actions }, at) => at !== index && actions[player]?.includes(word));
    for (const step of halves(Math.abs(offset))) {
      const eased = `${axisOf(word)}=${settingOf(word) - Math.sign(offset) * step}`;
      const ease = ({ ticks, actions }: Hold): Hold => ({
        ticks,
        actions: actions.map((move, seat) => move.map((other) => (seat === player && other === word ? eased : other))),
      });
      if (isShared) yield holds.map(ease);
      yield splice(holds, index, 1, ease(holds[index]));
    }
  }
}

/** The edits for inputs of this many holds, from those that gain most to those that cost most. */
export function editsFor(holdCount: number, controls: Controls): Edit[] {
  const spans = [...new Set([...halves(holdCount), 2, 1])].sort((a, b) => b - a);
  return [
    { stride: EVERYWHERE, at: simplifyAll },
    ...spans.map((count): Edit => ({ stride: count, at: (holds, index) => dropSpan(holds, index, count) })),
    ...[shorten, release, merge].map((at) => ({ stride: 1, at })),
    { stride: 1, at: (holds, index) => easeAxes(holds, index, controls) },
    { stride: 1, at: editPairs },
  ];
}

/** What shrinking lowers, most important first: ticks, words in the script, lines, and how far axes are from rest. */
export function sizeOf(holds: Holds, controls: Controls): number[] {
  const words = holds.flatMap(({ actions }) => actions.flat());
  const reach = words.reduce((total, word) => total + Math.abs(offsetOf(word, controls)), 0);
  return [ticksOf(holds), words.length, holds.length, reach];
}

export function isSmaller(one: readonly number[], other: readonly number[]): boolean {
  const index = one.findIndex((value, at) => value !== other[at]);
  return index >= 0 && one[index] < other[index];
}
