import { type Hold, ticksOf } from '../../holds.js';
import { NO_INPUT } from '../../input.js';
import { clamp } from '../../library/clamp.js';
import type { Budget } from '../harness/budget.js';
import { someTicks } from '../inputs/styles.js';
import { type Material, repeating, type Variation } from '../inputs/variations.js';
import { STEP } from '../traps/condition-log.js';
import { Checkpoints } from './checkpoints.js';
import { type Approach, type Goal, isFitter } from './goal.js';
import type { Guide } from './guide.js';
import { endOf, holdsAfter } from './input-log.js';
import type { Turn } from './strategies.js';

/** One way of varying a run, at one scale. Without a variation, it is made-up play. */
export interface Move {
  readonly draw: ((material: Material) => Variation) | undefined;
  readonly doublings: number;
  /** The move with the least goes next. It is the work spent, each time divided by the weight. */
  cost: number;
  /** Rises when the move helps. */
  weight: number;
}

const MOST_WEIGHT = 16;
/** A climb ends after so much work without getting nearer, or more if it was dear to start or has failed before. */
const PATIENCE = 2000;
const MOST_FOLLOW_UPS = 24;
/** The most ticks or repeats that one variation adds. */
const MOST_AMOUNT = 4096;

/** Hill climbing: varies the run that came nearest to a goal, and goes on from each variation that comes nearer. */
export class Climb {
  private readonly checkpoints: Checkpoints;
  private lastGainWork = 0;

  constructor(
    private readonly turn: Turn,
    private readonly guide: Guide,
    private readonly budget: Budget,
    private readonly goal: Goal,
    private readonly moves: readonly Move[],
    private current: Approach,
  ) {
    this.checkpoints = new Checkpoints(turn.explorer, turn.random);
  }

  private get lastTick(): number {
    return endOf(this.current.run.lastHold);
  }

  run(): void {
    const { budget, goal, moves } = this;
    const firstWork = budget.spent;
    this.checkpoints.moveTo(this.current.run, this.lastTick - 1);
    const patience = Math.max(PATIENCE, 2 * (budget.spent - firstWork), goal.work / 4);
    this.lastGainWork = budget.spent;
    const { count } = goal.best as Approach;
    let chargedWork = firstWork;
    do {
      const move = moves.reduce((a, b) => (b.cost < a.cost ? b : a));
      const [before, best, workBefore] = [this.current, goal.best as Approach, budget.spent];
      const ticks = this.make(move, count);
      const hasHelped = isFitter(this.current, before);
      if (hasHelped) this.lastGainWork = budget.spent;
      move.weight = hasHelped ? Math.min(MOST_WEIGHT, 2 * move.weight) : Math.max(1, 0.97 * move.weight);
      // Nothing can follow an outcome, so a move that only adds ticks is of little use then.
      move.cost += hasHelped ? 0 : ((ticks === 0 ? 16 : 1) * (budget.spent - workBefore)) / move.weight;
      goal.work += budget.spent - chargedWork;
      chargedWork = budget.spent;
      if (goal.best !== best) this.credit(best);
    } while (!this.isDone(count) && budget.spent - this.lastGainWork < patience);
  }

  /** A climb's last trial is the one that the check counts and audits, so it ends with any that reaches something. */
  private isDone(count: number): boolean {
    return (this.goal.best as Approach).count > count || this.turn.hasNews() || this.turn.isOver();
  }

  /** A goal earns back as large a share of its work as it has lost of its distance. */
  private credit(earlier: Approach): void {
    const { goal } = this;
    const { distance } = goal.best as Approach;
    goal.hasGained = true;
    if (distance < earlier.distance)
      goal.work *= Math.min(1, ((distance % STEP) + 1) / ((earlier.distance % STEP) + 1));
  }

  /** Tries a move, and more of it while that helps. Gives the ticks that its first trial played. */
  private make({ draw, doublings }: Move, count: number): number {
    const { turn, guide, lastTick } = this;
    const { random, explorer } = turn;
    if (draw === undefined) {
      const ticks = random.chance(0.5) ? 0 : Math.min(lastTick, someTicks(random, doublings));
      this.try(ticks, () => turn.play(ticks + (1 << doublings)));
      return explorer.engine.tick - explorer.firstTick;
    }
    const holds = holdsAfter(this.current.run.lastHold, lastTick - (1 << doublings));
    const { difference } = this.current;
    const { players } = explorer.engine;
    const variation = draw({ random, controls: guide.controls, players, holds, doublings, difference });
    return this.follow(variation, doublings, count);
  }

  private follow(first: Variation, doublings: number, count: number): number {
    const { turn } = this;
    const { random, explorer } = turn;
    let variation = first;
    let { amount } = first;
    let base = this.current;
    // What the goal waits for, such as a landing, may come later after an edit.
    const isEdit = first.ticks > 0;
    const [extraTicks, isHeld] = [isEdit ? someTicks(random, doublings) : 0, random.chance(0.5)];
    let firstTicks: number | undefined;
    for (let left = MOST_FOLLOW_UPS; left > 0; left--) {
      const holds = variation.apply(amount);
      const extra: Hold = { ticks: extraTicks, actions: (isHeld && holds.at(-1)?.actions) || NO_INPUT };
      const [before, start] = [this.current, endOf(base.run.lastHold) - variation.ticks];
      const approach = this.try(this.lastTick - start, () => turn.playHolds([...holds, extra]));
      firstTicks ??= explorer.engine.tick - explorer.firstTick;
      if (approach === undefined || this.isDone(count)) break;
      const hasHelped = isFitter(approach, before);
      if (!isEdit) {
        const added = holdsAfter(approach.run.lastHold, start);
        if (!hasHelped || ticksOf(added) > MOST_AMOUNT) break;
        [variation, amount, base] = [repeating(added, 2), 2, approach];
        continue;
      }
      // An edit that did not help is tried just once more, and only if the two results say by how much to change it.
      if (!hasHelped && (left < MOST_FOLLOW_UPS || this.current !== base)) break;
      const next = nextAmount(variation, amount, base, approach, hasHelped);
      if (next === undefined || next === amount || this.lastTick < start) break;
      amount = next;
    }
    return firstTicks ?? 0;
  }

  /** Plays something else in place of the run's last ticks, and goes on from the result if it is no worse. */
  private try(ticks: number, play: () => void): Approach | undefined {
    const { current, lastTick, turn } = this;
    this.budget.chargeItems('trial');
    turn.endTrial();
    this.checkpoints.moveTo(current.run, lastTick - ticks);
    turn.startTrial();
    play();
    const approach = this.guide.endRun(this.goal);
    if (approach === undefined || isFitter(current, approach)) return approach;
    // Across a plateau it drifts, toward shorter runs.
    const growth = endOf(approach.run.lastHold) - lastTick;
    if (isFitter(approach, current) || growth < 0 || turn.random.chance(growth === 0 ? 0.3 : 0.1 / growth)) {
      this.current = approach;
      this.checkpoints.keepUpTo(lastTick - ticks);
    }
    return approach;
  }
}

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
