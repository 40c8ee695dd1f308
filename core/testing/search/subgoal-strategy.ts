import type { Random } from '../../random.js';
import type { Goal } from '../guide/goal.js';
import type { Guide } from '../guide/guide.js';
import { Moves } from '../guide/moves.js';
import type { Budget } from '../harness/budget.js';
import { endOf, holdsAfter } from '../inputs/input-log.js';
import { Checkpoints } from './checkpoints.js';
import { Climb, unmetAt } from './climb.js';
import type { Strategy, Turn } from './strategies.js';

const PATIENCE = 800;
const MOST_SUBGOALS = 12;
const FOLLOW_UPS = 6;

/**
 * Goes from a rarely tried situation to one rare thing after another that the rules have done before, such as picking up an
 * item. No condition says that the third item leads anywhere, but the situation after it is a new one.
 */
export class SubgoalStrategy implements Strategy {
  readonly share = 16;
  private readonly moves = new Map<Goal, Moves>();

  constructor(
    private readonly guide: Guide,
    private readonly budget: Budget,
    private readonly random: Random,
  ) {}

  isReady(): boolean {
    return this.guide.goals.some(isSubgoal);
  }

  run(turn: Turn): void {
    const { guide, random } = this;
    const subgoals = guide.goals.filter(isSubgoal);
    turn.branch(false);
    guide.decide(true);
    for (let left = MOST_SUBGOALS; left > 0 && turn.explorer.engine.outcome === undefined; left--) {
      // The rarer of two, since what happens often happens by itself.
      const [one, other] = [random.pick(subgoals), random.pick(subgoals)];
      this.reach(turn, one.frequency < other.frequency ? one : other);
      if (turn.hasNews() || turn.isOver()) return;
    }
  }

  /** Climbs from the explorer's present tick, and leaves the explorer a little past the goal or, if it fails, where it was. */
  private reach(turn: Turn, goal: Goal): void {
    const { guide, budget, random } = this;
    const { explorer } = turn;
    const moves = this.moves.get(goal) ?? new Moves(guide.controls);
    this.moves.set(goal, moves);
    const checkpoints = new Checkpoints(explorer, random);
    checkpoints.add();
    guide.endRun(true);
    const start = unmetAt(explorer.logged());
    const aim = { goal, count: 1, start, fixedTicks: endOf(start.run.lastHold), patience: PATIENCE };
    const { count, run } = new Climb({ turn, guide, budget, checkpoints }, aim, moves).run();
    if (turn.hasNews()) return;
    // The last tick is played again, so that the signals see what it changes.
    const tick = count > 0 ? endOf(run.lastHold) - 1 : aim.fixedTicks;
    // Being there may not be enough, as for an item that takes a key too, so it tries until something changes.
    for (let left = count > 0 ? FOLLOW_UPS : 1; left > 0; left--) {
      turn.endTrial();
      checkpoints.moveTo(run, tick);
      turn.startTrial(true);
      if (count === 0) return;
      turn.playHolds(holdsAfter(run.lastHold, tick));
      turn.play(random.int(2, 4));
      const isRarer = guide
        .met()
        .some(([other]) => other !== goal && isSubgoal(other) && other.frequency < goal.frequency);
      if (isRarer || turn.hasNews()) return;
      guide.endRun(true);
    }
  }
}

const isSubgoal = ({ isRare, way }: Goal): boolean => isRare && way.isOfRules;
