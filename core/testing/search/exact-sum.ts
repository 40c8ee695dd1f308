import type { Hold } from '../../holds.js';
import { type Input, NO_INPUT } from '../../input.js';
import type { Approach, Goal } from '../guide/goal.js';
import { endOf } from '../inputs/input-log.js';
import { type Ground, nextTrial } from './climb.js';

/** Of a larger sum, the rest is made of the largest term. */
const LARGEST_SUM = 1 << 18;
const MOST_TAPS = 4096;
const MOST_BUTTONS = 16;

const tapOf = (actions: Input): Hold[] => [
  { ticks: 1, actions: NO_INPUT },
  { ticks: 1, actions },
];

/** The fewest terms that add up to a sum, by index, each as often as need be; and how many sums were looked at. */
export function termsFor(sum: number, terms: readonly number[]): { chosen: number[] | undefined; sums: number } {
  const toward = terms.map((term) => term * Math.sign(sum));
  const largest = Math.max(...toward);
  const margin = Math.max(...terms.map(Math.abs));
  const lead = Math.max(0, Math.ceil((Math.abs(sum) - LARGEST_SUM) / largest));
  if (largest <= 0 || margin > LARGEST_SUM || lead > MOST_TAPS) return { chosen: undefined, sums: 0 };
  // A breadth-first search, in which a sum lies at `margin` places above itself and holds 1 more than the index of its last term.
  const goal = margin + Math.abs(sum) - lead * largest;
  const lastTerms = new Uint8Array(goal + margin);
  const queue = [margin];
  for (let next = 0; next < queue.length && lastTerms[goal] === 0; next++) {
    for (const [index, term] of toward.entries()) {
      if (lastTerms[queue[next] + term] !== 0) continue;
      lastTerms[queue[next] + term] = index + 1;
      queue.push(queue[next] + term);
    }
  }
  if (lastTerms[goal] === 0) return { chosen: undefined, sums: queue.length };
  const chosen: number[] = Array(lead).fill(toward.indexOf(largest));
  for (let at = goal; at !== margin; at -= toward[lastTerms[at] - 1]) chosen.push(lastTerms[at] - 1);
  return { chosen: chosen.reverse(), sums: queue.length };
}

/**
 * If each tap of a button changes a compared number by a fixed amount, as coins do, this works out the taps that make it
 * exact. A climb cannot, where only a few of thousands of combinations do and their neighbours are far off.
 */
export function tryExactSum(ground: Ground, goal: Goal, { run }: Approach): void {
  const { turn, guide, budget } = ground;
  const { random, explorer } = turn;
  const start = random.chance(0.5) ? 0 : random.int(0, endOf(run.lastHold));
  // The comparison may be made only when something is pressed, as in the run's last tick.
  const ending = tapOf((random.chance(0.5) && run.lastHold?.actions) || NO_INPUT);
  const differenceAfter = (taps: readonly Input[]): number => {
    // The last trial is the one that the check counts.
    if (turn.hasNews() || turn.isOver()) return Number.NaN;
    nextTrial(ground, run, start);
    turn.playHolds([...taps.flatMap(tapOf), ...ending]);
    return guide.endRun(true, goal) ? goal.lastDifference : Number.NaN;
  };

  const difference = differenceAfter([]);
  if (!Number.isInteger(difference)) return;
  const seats = Array.from({ length: explorer.engine.players }, (_, player) => player);
  const buttons = seats.flatMap((player) =>
    guide.controls.actions.map((action) => seats.map((seat) => (seat === player ? [action] : NO_INPUT))),
  );
  const linear = random
    .shuffle(buttons)
    .slice(0, MOST_BUTTONS)
    .flatMap((button) => {
      const term = differenceAfter([button]) - difference;
      const isLinear =
        Number.isInteger(term) && term !== 0 && differenceAfter([button, button]) - difference === 2 * term;
      return isLinear ? [{ button, term }] : [];
    });
  const { chosen, sums } = termsFor(
    -difference,
    linear.map(({ term }) => term),
  );
  budget.chargeItems('partialSum', sums * linear.length);
  if (chosen && chosen.length <= MOST_TAPS) differenceAfter(chosen.map((index) => linear[index].button));
}
