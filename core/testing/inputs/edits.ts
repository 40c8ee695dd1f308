import { type Hold, ticksOf } from '../../holds.js';
import type { Input } from '../../input.js';

type Holds = readonly Hold[];

/** A way to make inputs simpler, to be tried at every `stride`th hold. */
export interface Edit {
  readonly stride: number;
  /** The edited inputs, boldest first. */
  at(holds: Holds, index: number): Iterable<Holds>;
}

/** How far apart two holds may be and still be edited together. */
const REACH = 12;
const EVERYWHERE = Number.POSITIVE_INFINITY;

const splice = (holds: Holds, index: number, count: number, ...added: Hold[]): Holds => [
  ...holds.slice(0, index),
  ...added,
  ...holds.slice(index + count),
];

const resize = (holds: Holds, index: number, ticks: number): Holds =>
  splice(holds, index, 1, { ticks, actions: holds[index].actions });

const without = (input: Input, player: number, action: string): Input =>
  input.map((held, seat) => (seat === player ? held.filter((other) => other !== action) : held));

const union = (one: Input, other: Input): Input =>
  Array.from({ length: Math.max(one.length, other.length) }, (_, player) => [
    ...new Set([...(one[player] ?? []), ...(other[player] ?? [])]),
  ]);

function* buttonsOf(holds: Holds): Generator<readonly [player: number, action: string]> {
  const all = holds.reduce<Input>((input, { actions }) => union(input, actions), []);
  for (const [player, held] of all.entries()) for (const action of held) yield [player, action];
}

/** A number's half, quarter and so on, down to 1. */
export function* halves(whole: number): Generator<number> {
  for (let part = Math.floor(whole / 2); part > 0; part = Math.floor(part / 2)) yield part;
}

function* simplifyAll(holds: Holds): Generator<Holds> {
  const ticks = ticksOf(holds);
  yield [{ ticks, actions: [] }];
  yield [{ ticks, actions: holds[holds.length - 1].actions }];
  for (const [player, action] of buttonsOf(holds)) {
    const actions = [...Array(player).fill([]), [action]];
    yield [{ ticks, actions }];
    yield holds.map((hold) => ({ ticks: hold.ticks, actions: without(hold.actions, player, action) }));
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
  for (const [player, action] of buttonsOf([holds[index]])) {
    yield splice(holds, index, 1, { ticks, actions: without(actions, player, action) });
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
    yield resize(resize(holds, other, otherTicks + ticks), index, 0);
    yield splice(splice(holds, other, 1), index, 1, holds[other]);
    yield splice(splice(holds, other, 1, holds[index]), index, 1);
    const [one, two] = [index, other].map((at) => ({ ticks: holds[at].ticks, actions: [] }));
    yield splice(splice(holds, other, 1, two), index, 1, one);
  }
}

/** The edits for inputs of this many holds, from those that gain most to those that cost most. */
export function editsFor(holdCount: number): Edit[] {
  const spans = [...new Set([...halves(holdCount), 2, 1])].sort((a, b) => b - a);
  return [
    { stride: EVERYWHERE, at: simplifyAll },
    ...spans.map((count): Edit => ({ stride: count, at: (holds, index) => dropSpan(holds, index, count) })),
    ...[shorten, release, merge, editPairs].map((at) => ({ stride: 1, at })),
  ];
}

/** What shrinking lowers, most important first: ticks, words in the script, lines. */
export function sizeOf(holds: Holds): number[] {
  const words = holds.reduce((total, { actions }) => actions.reduce((sum, held) => sum + held.length, total), 0);
  return [ticksOf(holds), words, holds.length];
}

export function isSmaller(one: readonly number[], other: readonly number[]): boolean {
  const index = one.findIndex((value, at) => value !== other[at]);
  return index >= 0 && one[index] < other[index];
}
