import { halves } from '../inputs/edits.js';

/** A fraction is shrunk to this many digits. More would only lengthen the report. */
const DIGITS = 6;
const MOST_HALVINGS = 128;

/** Moves a number toward a goal for as long as `accept` takes the values offered. */
export function shrinkNumber(
  from: number,
  goal: number,
  isFractional: boolean,
  accept: (value: number) => boolean,
): void {
  let best = from;
  const offer = (value: number): boolean => {
    const isBetween = Math.sign(value - best) * Math.sign(goal - value) > 0;
    if (!isBetween || !accept(value)) return false;
    best = value;
    return true;
  };
  // Failures need not lie in one range, so whole steps of every size are tried again after each one that helps.
  const steps = (): number[] => [...halves(Math.min(Math.abs(goal - best), Number.MAX_VALUE))];
  while (steps().some((step) => offer(best + Math.sign(goal - best) * step)));
  if (!isFractional) return;

  let passing = goal;
  for (let left = MOST_HALVINGS; left > 0; left--) {
    const middle = roundestBetween(passing, best);
    if (middle === undefined) return;
    if (!offer(middle)) passing = middle;
  }
}

/** The number of fewest digits near the middle of a range, so that a bound such as 0.1 is met exactly. */
function roundestBetween(one: number, other: number): number | undefined {
  const middle = one / 2 + other / 2;
  for (let digits = 1; digits <= DIGITS; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.sign(rounded - one) * Math.sign(other - rounded) > 0) return rounded;
  }
  return undefined;
}
