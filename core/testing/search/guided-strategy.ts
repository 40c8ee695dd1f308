import type { Random } from '../../random.js';
import type { Budget } from '../harness/budget.js';
import { variationsFor } from '../inputs/variations.js';
import { UNKNOWN } from '../traps/distances.js';
import { Climb, type Move } from './climb.js';
import type { Explorer } from './explorer.js';
import type { Approach, Goal } from './goal.js';
import type { Guide } from './guide.js';
import { endOf } from './input-log.js';
import type { OptionSets } from './option-sets.js';
import type { Strategy, Turn } from './strategies.js';

/** Each move comes in lengths of up to 2 to these powers. */
const SCALES = [2, 5, 8, 11];
/** The kinds of goal, and their shares of the climbing. */
const SHARES = { neverTaken: 6, oneMore: 3, withoutDistance: 1 };

function kindOf({ best }: Goal): keyof typeof SHARES {
  const { count, distance } = best as Approach;
  return count > 0 ? 'oneMore' : distance < UNKNOWN ? 'neverTaken' : 'withoutDistance';
}

/** What a goal has had, and what it takes to get back to where it was approached. */
const costOf = ({ work, best }: Goal): number => work + endOf(best?.run.lastHold);

/** Gives each goal its turn at a climb. */
export class GuidedStrategy implements Strategy {
  readonly share = 45;
  private readonly workByKind = { neverTaken: 0, oneMore: 0, withoutDistance: 0 };
  private readonly moves = new Map<Goal, Move[]>();
  private next: { goal: Goal; start: Approach } | undefined = undefined;

  constructor(
    private readonly guide: Guide,
    private readonly budget: Budget,
    private readonly random: Random,
  ) {}

  isReady(): boolean {
    return this.guide.goals.some((goal) => goal.isOpen);
  }

  explorer(optionSets: OptionSets): Explorer {
    const { random, workByKind } = this;
    const debtOf = (goal: Goal): number => workByKind[kindOf(goal)] / SHARES[kindOf(goal)];
    const goal = this.guide.goals
      .filter(({ isOpen }) => isOpen)
      .reduce((a, b) => (debtOf(b) < debtOf(a) || (debtOf(b) === debtOf(a) && costOf(b) < costOf(a)) ? b : a));
    // A goal that has not given way is tried from other places too.
    const others = this.moves.has(goal) ? [...goal.sides, goal.latest, goal.latest] : [];
    const start = random.pick([goal.best, ...others]) ?? (goal.best as Approach);
    this.next = { goal, start };
    return optionSets.under(start.run.options);
  }

  run(turn: Turn): void {
    const { guide, budget, workByKind } = this;
    const { goal, start } = this.next as NonNullable<typeof this.next>;
    const [kind, workBefore] = [kindOf(goal), budget.spent];
    guide.decide(true);
    new Climb(turn, guide, budget, goal, this.movesOf(goal), start).run();
    workByKind[kind] += budget.spent - workBefore;
  }

  private movesOf(goal: Goal): Move[] {
    const moves =
      this.moves.get(goal) ??
      SCALES.flatMap((doublings) =>
        [...variationsFor(this.guide.controls), undefined].map((draw) => ({
          draw,
          doublings,
          cost: (1 << doublings) / 2,
          weight: 1,
        })),
      );
    this.moves.set(goal, moves);
    return moves;
  }
}
