import type { Random } from '../../random.js';
import { type Approach, type Goal, hasDistance } from '../guide/goal.js';
import type { Guide } from '../guide/guide.js';
import { Moves } from '../guide/moves.js';
import type { Budget } from '../harness/budget.js';
import { endOf, holdsAfter } from '../inputs/input-log.js';
import { someTicks } from '../inputs/styles.js';
import { STEP } from '../traps/condition-log.js';
import { CheckpointCache } from './checkpoints.js';
import { Climb, type Escape, type Ground, unmetAt } from './climb.js';
import { tryExactSum } from './exact-sum.js';
import type { Explorer } from './explorer.js';
import type { OptionSets } from './option-sets.js';
import type { Strategy, Turn } from './strategies.js';

/**
 * How much a goal of each kind is worth. A way that the rules have never gone is seldom impossible, as one of a property
 * should be. A flat goal has never changed, so there is no telling what leads to it.
 */
const WEIGHTS = { newInRules: 4, newInProperty: 1, oneMore: 0.5, withoutDistance: 0.4, flat: 0.1 };
/** A climb ends after at least so much work without getting nearer, and sometimes more if its goal has had much. */
const PATIENCE = 2000;
const TRIALS_PER_ESCAPE = [1, 3, 3, 10, 40];
/** A gain after this much work on one goal suggests that more work would bring more. */
const HARD_WORK = 30_000;

function kindOf({ best, isFlat, way }: Goal): keyof typeof WEIGHTS {
  if (isFlat) return 'flat';
  if (!hasDistance(best as Approach)) return 'withoutDistance';
  if (best?.count !== 0) return 'oneMore';
  return way.isOfRules ? 'newInRules' : 'newInProperty';
}

/** The goal that is furthest behind its share. A kind with many goals gets more, but not in proportion. */
function chooseGoal(open: readonly Goal[]): Goal {
  const counts = { newInRules: 0, newInProperty: 0, oneMore: 0, withoutDistance: 0, flat: 0 };
  for (const goal of open) counts[kindOf(goal)]++;
  // Getting back to where it was approached is work too.
  const costs = open.map((goal) => {
    const kind = kindOf(goal);
    return ((goal.work + PATIENCE + endOf(goal.best?.run.lastHold)) * Math.sqrt(counts[kind])) / WEIGHTS[kind];
  });
  return open[costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost)))];
}

/** The share of its work that a goal keeps: as much as it has kept of its distance, and half for each count that it gains. */
function shareKept(before: Approach, after: Approach): number {
  if (after.count > before.count || Math.floor(after.distance / STEP) < Math.floor(before.distance / STEP)) return 0.5;
  return after.distance < before.distance ? (after.distance % STEP) / (before.distance % STEP) : 1;
}

/** An exact sum is tried after 1, 4, 9 and so on climbs in vain. */
const isSumDue = (failures: number): boolean => Number.isInteger(Math.sqrt(failures));

/** What the climbs toward one goal have taught. */
interface History {
  readonly moves: Moves;
  readonly tabu: Set<number>;
  /** Where the last one that could escape came to. */
  wandered: Approach | undefined;
  /** Whether the last one gained nothing. */
  isStuck: boolean;
  /** How many have gained nothing. */
  failures: number;
  /** The work since the last gain, by aiming at the goal itself and at its causes. */
  ownWork: number;
  causeWork: number;
  /** The cause that last led to a gain. */
  cause: Cause | undefined;
}

/** Another goal, and how often it was met in a tick that brought this one nearer. */
type Cause = readonly [goal: Goal, count: number];

/** Gives each goal its turn at a climb. */
export class GuidedStrategy implements Strategy {
  readonly share = 50;
  /** The work that the check had done when a goal that had been hard last gave way. */
  lastHardGain = 0;
  private readonly histories = new Map<Goal, History>();
  private readonly cache: CheckpointCache;
  private next: { goal: Goal; start: Approach; isByCause: boolean } | undefined = undefined;

  constructor(
    private readonly guide: Guide,
    private readonly budget: Budget,
    private readonly random: Random,
  ) {
    this.cache = new CheckpointCache(random);
  }

  isReady(): boolean {
    return this.guide.goals.some((goal) => goal.isOpen);
  }

  explorer(optionSets: OptionSets): Explorer {
    const goal = chooseGoal(this.guide.goals.filter(({ isOpen }) => isOpen));
    const { isStuck, ownWork, causeWork, cause, wandered } = this.historyOf(goal);
    const isByCause = cause ? causeWork <= 4 * ownWork + PATIENCE : isStuck && 2 * causeWork < ownWork;
    // A goal that has not given way is tried from other places too.
    const others =
      isStuck && !isByCause ? [...goal.sides, goal.latest, goal.latest, goal.latest, wandered, wandered] : [];
    const start = this.random.pick([goal.best, ...others]) ?? (goal.best as Approach);
    this.next = { goal, start, isByCause };
    return optionSets.under(start.run.options);
  }

  run(turn: Turn): void {
    const { guide, budget, random } = this;
    const { goal, start, isByCause } = this.next as NonNullable<typeof this.next>;
    const history = this.historyOf(goal);
    const [best, workBefore] = [goal.best as Approach, budget.spent];
    const ground = { turn, guide, budget, checkpoints: this.cache.checkpointsFor(turn.explorer, start.run) };
    guide.decide(true);
    if (history.isStuck && best.count === 0 && Number.isInteger(start.difference) && isSumDue(history.failures)) {
      tryExactSum(ground, goal, start);
      this.account(goal, best, undefined, budget.spent - workBefore);
      return;
    }
    const causes = this.findCauses(ground, start).filter(([other]) => other !== goal);
    const choices = history.cause ? [...causes, ...causes.map(() => history.cause), history.cause] : causes;
    const cause = isByCause && choices.length > 0 ? random.pick(choices) : undefined;
    const longest = Math.max(1, (history.ownWork + history.causeWork) / PATIENCE / 2);
    const patience = Math.max(PATIENCE * Math.min(longest, someTicks(random, 5)), budget.spent - workBefore);
    const isEscaping = history.isStuck && random.chance(0.8);
    const escapeOf = (tabu: Set<number>): Escape | undefined =>
      isEscaping ? { trials: random.pick(TRIALS_PER_ESCAPE), tabu } : undefined;
    if (cause) {
      guide.keep(goal, start);
      const [other, count] = cause;
      const fixedTicks = endOf(start.run.lastHold);
      const aim = { goal: other, count, start: unmetAt(start.run), fixedTicks, patience, escape: escapeOf(new Set()) };
      new Climb(ground, aim, this.historyOf(other).moves).run();
    } else {
      const aim = { goal, count: best.count + 1, start, fixedTicks: 0, patience, escape: escapeOf(history.tabu) };
      const end = new Climb(ground, aim, history.moves).run();
      if (isEscaping) history.wandered = end;
    }
    this.account(goal, best, cause, budget.spent - workBefore);
  }

  private account(goal: Goal, before: Approach, cause: Cause | undefined, work: number): void {
    const history = this.historyOf(goal);
    const kept = shareKept(before, goal.best as Approach);
    history.isStuck = goal.best === before;
    // A cause that is met at once and changes nothing has had its turn, and so have causes that were not there.
    if (this.next?.isByCause) history.causeWork += Math.max(work, PATIENCE);
    if (!cause) history.ownWork += work;
    goal.work += work;
    if (history.isStuck) {
      history.failures++;
      return;
    }
    if (goal.work > HARD_WORK && kept < 0.99) this.lastHardGain = this.budget.spent;
    goal.work *= Math.max(0.1, kept);
    goal.hasGained = true;
    Object.assign(history, { ownWork: 0, causeWork: 0, cause: cause ?? history.cause });
  }

  private historyOf(goal: Goal): History {
    let history = this.histories.get(goal);
    history ??= {
      moves: new Moves(this.guide.controls),
      tabu: new Set(),
      wandered: undefined,
      isStuck: false,
      failures: 0,
      ownWork: 0,
      causeWork: 0,
      cause: undefined,
    };
    this.histories.set(goal, history);
    return history;
  }

  /**
   * Plays an approach's last ticks again, to see which rare things happened in them. If the goal counts stages, such as
   * waypoints, it gives no hint of how to reach the next, and the way on is to make one of those things happen again.
   */
  private findCauses({ turn, guide, checkpoints }: Ground, { run }: Approach): Cause[] {
    const tick = Math.max(0, endOf(run.lastHold) - 2);
    checkpoints.moveTo(run, tick);
    turn.startTrial();
    turn.playHolds(holdsAfter(run.lastHold, tick));
    const causes = guide.met().filter(([{ isRare }]) => isRare);
    guide.endRun(true);
    // Nothing happens again after an outcome.
    return turn.explorer.engine.outcome === undefined ? causes : [];
  }
}
