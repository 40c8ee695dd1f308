import type { Hold } from '../files/script.js';
import type { Input } from '../input.js';
import { drawFrom, type Random, RandomStream } from '../random.js';

/*
 * Made-up play. Each way of playing misses some bugs: noise never holds a key for long, long holds never tap, and a run
 * that uses every action keeps undoing itself. So each run has a style, which picks some actions and some manners.
 */

export const MANNERS = ['taps', 'drumming', 'nudges', 'holds', 'noise', 'silence'] as const;

/** How the players behave in one run. */
export interface Style {
  /** Fixes every choice within the style. */
  readonly seed: number;
  readonly manners: readonly (typeof MANNERS)[number][];
  /** The most actions that a player uses. */
  readonly breadth: number;
  /** Whether the players change their actions on the same ticks, and whether to the same ones. */
  readonly company: 'apart' | 'in step' | 'mirrored' | 'one alone';
}

const NOTHING: readonly string[] = [];

/** From 1 to 2 to the power of `doublings`, with each doubling as likely as the next. */
export function someTicks(random: Random, doublings: number): number {
  const most = 1 << random.int(0, doublings);
  return random.int((most >> 1) + 1, most);
}

function someOf(random: Random, actions: readonly string[], count: number): readonly string[] {
  let wanted = count;
  return actions.filter((_, index) => random.int(1, actions.length - index) <= wanted && wanted-- > 0);
}

type Stroke = readonly [ticks: number, held: readonly string[]];

/** One player's endless play. `timing` alone decides the lengths, so two players who share it keep in step. */
function* strokes(style: Style, all: readonly string[], timing: Random, choice: Random): Generator<Stroke, never> {
  const actions = someOf(choice, all, style.breadth);
  const singles = actions.map((action) => [action]);
  const chord = (): readonly string[] => {
    if (singles.length > 0 && choice.chance(0.7)) return choice.pick(singles);
    return someOf(choice, actions, choice.chance(0.7) ? 2 : choice.int(0, actions.length));
  };
  // A branch starts with keys down, and pressing one of those again takes a release.
  if (timing.chance(0.5)) yield [1, NOTHING];
  for (;;) {
    const manner = timing.pick(style.manners);
    let count = someTicks(timing, 7);
    if (manner === 'silence') {
      yield [someTicks(timing, 9), NOTHING];
    } else if (manner === 'holds') {
      yield [someTicks(timing, 10), chord()];
    } else if (manner === 'nudges') {
      for (; count > 0; count--) yield [someTicks(timing, 5), chord()];
    } else if (manner === 'noise') {
      for (; count > 0; count--) yield [1, chord()];
    } else {
      const beneath = choice.chance(0.25) ? chord() : NOTHING;
      const over = (held: readonly string[]): readonly string[] =>
        beneath === NOTHING ? held : actions.filter((action) => beneath.includes(action) || held.includes(action));
      const drum = over(chord());
      const rest = timing.chance(0.5) ? 1 : someTicks(timing, 5);
      for (; count > 0; count--) {
        yield [1, manner === 'drumming' ? drum : over(chord())];
        yield [rest, beneath];
      }
    }
  }
}

/** Endless play for every player. */
export function* playInStyle(style: Style, actions: readonly string[], players: number): Generator<Hold, never> {
  const { seed, company } = style;
  const stream = (purpose: string, player: number): Random => drawFrom(new RandomStream(`${purpose}${player} ${seed}`));
  const hands = Array.from({ length: players }, (_, player) => {
    const timing = stream('t', company === 'apart' ? player : 0);
    const choice = players === 1 ? timing : stream('c', company === 'mirrored' ? 0 : player);
    const isIdle = company === 'one alone' && player !== seed % players;
    return { strokes: strokes(style, isIdle ? NOTHING : actions, timing, choice), left: 0, held: NOTHING };
  });
  for (;;) {
    let ticks = 1024;
    for (const hand of hands) {
      if (hand.left === 0) [hand.left, hand.held] = hand.strokes.next().value;
      ticks = Math.min(ticks, hand.left);
    }
    for (const hand of hands) hand.left -= ticks;
    yield { ticks, actions: hands.map(({ held }) => held) };
  }
}

export function isSameInput(one: Input, other: Input): boolean {
  for (let player = Math.max(one.length, other.length) - 1; player >= 0; player--) {
    const held = one[player] ?? NOTHING;
    const otherHeld = other[player] ?? NOTHING;
    if (held.length !== otherHeld.length) return false;
    for (const action of held) if (!otherHeld.includes(action)) return false;
  }
  return true;
}

/** The same input in the fewest holds. */
export function tidy(holds: Iterable<Hold>): Hold[] {
  const tidied: Hold[] = [];
  for (const hold of holds) {
    const last = tidied.at(-1);
    if (last && isSameInput(last.actions, hold.actions)) {
      tidied[tidied.length - 1] = { ticks: last.ticks + hold.ticks, actions: last.actions };
    } else if (hold.ticks > 0) tidied.push(hold);
  }
  return tidied;
}

/** The first ticks of endless play. */
export function take(play: Iterator<Hold, never>, ticks: number): Hold[] {
  const holds: Hold[] = [];
  for (let left = ticks; left > 0; ) {
    const hold = play.next().value;
    holds.push({ ticks: Math.min(hold.ticks, left), actions: hold.actions });
    left -= hold.ticks;
  }
  return tidy(holds);
}
