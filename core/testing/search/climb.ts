import { type Hold, ticksOf } from '../../holds.js';
import { NO_INPUT } from '../../input.js';
import { clamp } from '../../library/clamp.js';
import { type Approach, type Goal, isFitter } from '../guide/goal.js';
import type { Guide } from '../guide/guide.js';
import type { Move, Moves } from '../guide/moves.js';
import type { Budget } from '../harness/budget.js';
import { endOf, holdsAfter, type LoggedRun } from '../inputs/input-log.js';
import { someTicks } from '../inputs/styles.js';
import { repeating, type Variation } from '../inputs/variation.js';
import type { Checkpoints } from './checkpoints.js';
import type { Turn } from './strategies.js';

/** Where a climb takes place. */
export interface Ground {
  readonly turn: Turn;
  readonly guide: Guide;
  readonly budget: Budget;
  readonly checkpoints: Checkpoints;
}

/** Gives up the present trial, and starts another from a tick of a run. */
export function nextTrial({ turn, budget, checkpoints }: Ground, run: LoggedRun, tick: number): void {
  budget.chargeItems('trial');
  turn.endTrial();
  checkpoints.moveTo(run, tick);
  turn.startTrial();
}

/** How a climb leaves a local optimum. */
export interface Escape {
  /** After so many trials in vain, it goes on from the best of them. */
  readonly trials: number;
  /** The places that climbs have left, which one that is escaping does not go back to. */
  readonly tabu: Set<number>;
}

/** A start from which any tick that asks the goal's condition is a gain. */
export const unmetAt = (run: LoggedRun): Approach => ({
  run,
  count: 0,
  distance: Number.POSITIVE_INFINITY,
  difference: Number.NaN,
});

/** What a climb is to do. */
export interface Aim {
  readonly goal: Goal;
  /** The count at which the goal is met. */
  readonly count: number;
  readonly start: Approach;
  /** The input up to this tick stays as it is. */
  readonly fixedTicks: number;
  /** It ends after so much work without coming nearer than it has been. */
  readonly patience: number;
  readonly escape?: Escape;
}

const MOST_FOLLOW_UPS = 24;
const MOST_TABU = 4096;
/** The most ticks or repeats that one variation adds. */
const MOST_AMOUNT = 4096;
/** Across a plateau, a run grows by no more than this at a time. */
const LONGEST_DRIFT = 8;
/** Nothing can follow an outcome, so a move that played no tick is of little use, and counts this many times. */
const IDLE_PENALTY = 16;

/** Hill climbing: varies a run that came near a goal, and goes on from each variation that comes nearer. */
export class Climb {
  private current: Approach;
  private nearest: Approach;
  /** The trials since `current` last changed for the better, and the best of them with the tick at which it left `current`. */
  private failures = 0;
  private isEscaping = false;
  private leastBad: { approach: Approach; tick: number } | undefined = undefined;

  constructor(
    private readonly ground: Ground,
    private readonly aim: Aim,
    private readonly moves: Moves,
  ) {
    this.current = this.nearest = aim.start;
  }

  private get lastTick(): number {
    return endOf(this.current.run.lastHold);
  }

  /** A climb's last trial is the one that the check counts and audits, so it ends with any that reaches something. */
  private get isDone(): boolean {
    const { turn } = this.ground;
    return this.current.count >= this.aim.count || turn.hasNews() || turn.isOver();
  }

  /** Gives the approach at which it ended. */
  run(): Approach {
    const { budget } = this.ground;
    let gainWork = budget.spent;
    do {
      this.moves.makeNext((move) => {
        const [before, workBefore] = [this.current, budget.spent];
        const hasPlayed = this.make(move);
        return {
          work: (hasPlayed ? 1 : IDLE_PENALTY) * (budget.spent - workBefore),
          hasHelped: isFitter(this.current, before),
        };
      });
      if (isFitter(this.current, this.nearest)) [this.nearest, gainWork] = [this.current, budget.spent];
      const isStuck = this.isEscaping || budget.spent - gainWork > this.aim.patience / 4;
      if (isStuck && this.aim.escape) this.tryToEscape(this.aim.escape);
    } while (!this.isDone && budget.spent - gainWork < this.aim.patience);
    return this.current;
  }

  private tryToEscape({ trials, tabu }: Escape): void {
    if (this.leastBad === undefined || this.failures < trials) return;
    this.isEscaping = true;
    if (tabu.size >= MOST_TABU) tabu.clear();
    tabu.add(placeOf(this.current));
    this.ground.checkpoints.keepUpTo(this.leastBad.tick);
    [this.current, this.leastBad, this.failures] = [this.leastBad.approach, undefined, 0];
  }

  /** Tries a move, and more of it while that helps. Says whether its first trial played any tick. */
  private make({ draw, doublings }: Move): boolean {
    const { turn, guide } = this.ground;
    const { random, explorer } = turn;
    const { lastTick } = this;
    const firstTick = Math.max(this.aim.fixedTicks, lastTick - (1 << doublings));
    if (draw === undefined) {
      const start = random.chance(0.5) ? lastTick : random.int(firstTick, lastTick);
      this.try(start, () => turn.play(lastTick - start + (1 << doublings)));
      return explorer.engine.tick > start;
    }
    const holds = holdsAfter(this.current.run.lastHold, firstTick);
    const { difference } = this.current;
    const variation = draw({
      random,
      controls: guide.controls,
      players: explorer.engine.players,
      holds,
      doublings,
      difference,
    });
    const start = lastTick - variation.ticks;
    if (variation.ticks > 0) this.edit(variation, start, someTicks(random, doublings));
    else this.extend(variation.apply(variation.amount));
    return explorer.engine.tick > start;
  }

  /** Adds input, and then as much of it as helped, twice over, and so on. */
  private extend(first: readonly Hold[]): void {
    let holds = first;
    for (let left = MOST_FOLLOW_UPS; left > 0; left--) {
      const { current: before, lastTick: start } = this;
      const playing = holds;
      this.try(start, () => this.ground.turn.playHolds(playing));
      if (!isFitter(this.current, before) || this.isDone) return;
      const added = holdsAfter(this.current.run.lastHold, start);
      if (ticksOf(added) > MOST_AMOUNT) return;
      holds = repeating(added, 2).apply(2);
    }
  }

  /** What the goal waits for, such as a landing, may come later after an edit, so some ticks follow it. */
  private edit(variation: Variation, start: number, extraTicks: number): void {
    const { turn } = this.ground;
    const base = this.current;
    const isHeld = turn.random.chance(0.5);
    let amount: number | undefined = variation.amount;
    for (let left = MOST_FOLLOW_UPS; left > 0 && amount !== undefined; left--) {
      const holds = variation.apply(amount);
      const extra = { ticks: extraTicks, actions: (isHeld && holds.at(-1)?.actions) || NO_INPUT };
      const before = this.current;
      const approach = this.try(start, () => turn.playHolds([...holds, extra]));
      const hasHelped = isFitter(this.current, before);
      // An edit that did not help is tried just once more, and only if the two results say by how much to change it.
      if (approach === undefined || this.isDone || (!hasHelped && left < MOST_FOLLOW_UPS)) return;
      const next = nextAmount(variation, amount, base, approach, hasHelped);
      amount = next === amount ? undefined : next;
    }
  }

  /** Plays something else after a tick of the run, and goes on from the result if it is no worse. */
  private try(start: number, play: () => void): Approach | undefined {
    const { turn, guide, checkpoints } = this.ground;
    const { current, lastTick } = this;
    const { goal } = this.aim;
    nextTrial(this.ground, current.run, start);
    // What changes nothing yet may still lead somewhere, as moving a cursor does.
    goal.prefersLate = start === lastTick && turn.random.chance(0.3);
    play();
    const approach = guide.endRun(true, goal);
    this.failures++;
    if (approach === undefined || (this.isEscaping && this.aim.escape?.tabu.has(placeOf(approach)))) return approach;
    if (isFitter(current, approach)) {
      if (approach.count === current.count && isFitter(approach, this.leastBad?.approach))
        this.leastBad = { approach, tick: start };
      return approach;
    }
    const growth = endOf(approach.run.lastHold) - lastTick;
    if (isFitter(approach, current)) this.failures = 0;
    else if (growth > LONGEST_DRIFT || (growth >= 0 && turn.random.chance(0.5))) return approach;
    this.current = approach;
    checkpoints.keepUpTo(start);
    if (this.failures === 0) this.leastBad = undefined;
    else if (this.leastBad) this.leastBad.tick = Math.min(this.leastBad.tick, start);
    return approach;
  }
}

const placeOf = ({ difference, distance, count }: Approach): number => (difference || distance) + count / 1024;

/** The amount at which a line through two results meets the goal or, without one, twice that which helped. */
function nextAmount(
  { isSigned }: Variation,
  amount: number,
  base: Approach,
  result: Approach,
  hasHelped: boolean,
): number | undefined {
  const secant = Math.round((amount * base.difference) / (base.difference - result.difference));
  const hasLine = Number.isFinite(secant) && secant !== 0 && base.count === result.count;
  if (isSigned) return hasLine ? secant : hasHelped ? 2 * amount : -amount;
  if (hasLine && secant > 0) return clamp(secant, 1, Math.min(MOST_AMOUNT, 8 * amount));
  return hasHelped && amount < MOST_AMOUNT ? 2 * amount : undefined;
}
