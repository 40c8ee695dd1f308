import { drawFrom, RandomStream } from '../../engine/random-stream.js';
import { type Hold, mergeHolds, takeTicks } from '../../holds.js';
import { type AxisRange, type Controls, NO_INPUT, restOf } from '../../input.js';
import { clamp } from '../../library/clamp.js';
import type { Random } from '../../random.js';

/*
 * Made-up play. Each way of playing misses some bugs: noise never holds a key for long, long holds never tap, and a run
 * that uses every action keeps undoing itself. So each run has a style, which picks some actions and some patterns.
 */

export const PATTERNS = ['taps', 'drumming', 'nudges', 'holds', 'noise', 'silence'] as const;

/** How the players behave in one run. */
export interface Style {
  /** Fixes every choice within the style. */
  readonly seed: number;
  readonly patterns: readonly (typeof PATTERNS)[number][];
  /** The most actions that a player uses. */
  readonly breadth: number;
  /** Whether the players change their actions on the same ticks, and whether to the same ones. */
  readonly coordination: 'apart' | 'in step' | 'mirrored' | 'one alone';
}

/** From 1 to 2 to the power of `doublings`, with each doubling as likely as the next. */
export function someTicks(random: Random, doublings: number): number {
  const most = 1 << random.int(0, doublings);
  return random.int((most >> 1) + 1, most);
}

export function someOf(random: Random, actions: readonly string[], count: number): readonly string[] {
  let wanted = count;
  return actions.filter((_, index) => random.int(1, actions.length - index) <= wanted && wanted-- > 0);
}

type PlayerHold = readonly [ticks: number, held: readonly string[]];

/** One player's endless play. `timing` alone decides the lengths, so two players who share it keep in step. */
function* holdsOf(style: Style, all: readonly string[], timing: Random, choice: Random): Generator<PlayerHold, never> {
  const actions = someOf(choice, all, style.breadth);
  const singles = actions.map((action) => [action]);
  const chord = (): readonly string[] => {
    if (singles.length > 0 && choice.chance(0.7)) return choice.pick(singles);
    return someOf(choice, actions, choice.chance(0.7) ? 2 : choice.int(0, actions.length));
  };
  // A branch starts with keys down, and pressing one of those again takes a release.
  if (timing.chance(0.5)) yield [1, NO_INPUT];
  for (;;) {
    const pattern = timing.pick(style.patterns);
    let count = someTicks(timing, 7);
    if (pattern === 'silence') {
      yield [someTicks(timing, 9), NO_INPUT];
    } else if (pattern === 'holds') {
      yield [someTicks(timing, 10), chord()];
    } else if (pattern === 'nudges') {
      for (; count > 0; count--) yield [someTicks(timing, 5), chord()];
    } else if (pattern === 'noise') {
      for (; count > 0; count--) yield [1, chord()];
    } else {
      const beneath = choice.chance(0.25) ? chord() : NO_INPUT;
      const over = (held: readonly string[]): readonly string[] =>
        beneath === NO_INPUT ? held : actions.filter((action) => beneath.includes(action) || held.includes(action));
      const drum = over(chord());
      const rest = timing.chance(0.5) ? 1 : someTicks(timing, 5);
      for (; count > 0; count--) {
        yield [1, pattern === 'drumming' ? drum : over(chord())];
        yield [rest, beneath];
      }
    }
  }
}

/** An axis, and the values that the rules have been seen to compare it with. */
export interface KnownAxis extends AxisRange {
  readonly constants?: readonly number[];
}

/** Bugs gather at the ends of a range, around its rest and at the rules' constants, and some need a value to be crept up on. */
export function drawAxis(range: KnownAxis, last: number, random: Random): number {
  const { min, max, constants = [] } = range;
  if (constants.length > 0 && random.chance(0.4)) {
    return clamp(random.pick(constants) + random.pick([0, 0, 0, 0, -1, 1]), min, max);
  }
  const kind = random.float();
  if (kind < 0.6) return random.int(min, max);
  const near =
    kind < 0.8 ? last + random.int(-3, 3) : random.pick([min, max, restOf(range)]) + random.pick([0, 0, -1, 1]);
  return clamp(near, min, max);
}

/** Adds axis settings to a player's holds. Each axis moves at a rate of its own, and some not at all. */
function* withAxes(
  holds: Iterator<PlayerHold, never>,
  axes: readonly (readonly [string, AxisRange])[],
  random: Random,
): Generator<PlayerHold, never> {
  const rates = axes.map(() => random.pick([1, 1, 1, 0.3, 0.3, 0.05, 0]));
  const values = axes.map(([, range], index) =>
    rates[index] > 0 ? drawAxis(range, restOf(range), random) : restOf(range),
  );
  for (;;) {
    const [ticks, held] = holds.next().value;
    const move = [...held];
    for (const [index, [name, range]] of axes.entries()) {
      if (random.chance(rates[index])) values[index] = drawAxis(range, values[index], random);
      if (values[index] !== restOf(range)) move.push(`${name}=${values[index]}`);
    }
    yield [ticks, move];
  }
}

/** Endless play for every player. */
export function* playInStyle(style: Style, controls: Controls, players: number): Generator<Hold, never> {
  const { seed, coordination } = style;
  const stream = (purpose: string, player: number): Random => drawFrom(new RandomStream(`${purpose}${player} ${seed}`));
  const seats = Array.from({ length: players }, (_, player) => {
    const timing = stream('t', coordination === 'apart' ? player : 0);
    const choice = players === 1 ? timing : stream('c', coordination === 'mirrored' ? 0 : player);
    const isIdle = coordination === 'one alone' && player !== seed % players;
    const presses = holdsOf(style, isIdle ? NO_INPUT : controls.actions, timing, choice);
    const axes = isIdle || style.breadth === 0 ? [] : Object.entries(controls.axes ?? {});
    return {
      holds: axes.length === 0 ? presses : withAxes(presses, axes, choice),
      left: 0,
      held: NO_INPUT as readonly string[],
    };
  });
  for (;;) {
    let ticks = 1024;
    for (const seat of seats) {
      if (seat.left === 0) [seat.left, seat.held] = seat.holds.next().value;
      ticks = Math.min(ticks, seat.left);
    }
    for (const seat of seats) seat.left -= ticks;
    yield { ticks, actions: seats.map(({ held }) => held) };
  }
}

/** The first ticks of play in a style. */
export function holdsInStyle(style: Style, controls: Controls, players: number, ticks: number): Hold[] {
  return mergeHolds(takeTicks(playInStyle(style, controls, players), ticks));
}
