import type { Engine } from '../../engine/engine.js';
import { type Controls, restOf } from '../../input.js';
import { ITEM_COSTS } from '../harness/budget.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { LoggedRun } from '../inputs/input-log.js';
import type { KnownAxis } from '../inputs/styles.js';
import type { Way } from '../traps/condition-log.js';
import type { Probes } from '../traps/probes.js';
import { type Approach, type Fitness, Goal, isFitter } from './goal.js';
import { NewBranches } from './new-branches.js';

/** The run that the guide looks at. */
export interface GuidedRun {
  readonly engine: Engine;
  logged(): LoggedRun;
  /** The run has come into a situation that the probes have never shown, under any options. */
  reach(situation: number): void;
}

/** Outside climbs, conditions are read only while that has cost less than this share of the work. */
const READING_SHARE = 0.08;
const MOST_CONSTANTS = 64;
/** Counts up to this are each a situation, and after it every doubling. */
const EXACT_COUNTS = 4;

const bucketOf = (count: number): number => (count <= EXACT_COUNTS ? count : EXACT_COUNTS + 30 - Math.clz32(count));

/** Reads the probes after each tick: which branches were taken, and how near each condition came to going the other way. */
export class Guide {
  /** In the order in which their conditions were first asked. */
  readonly goals: Goal[] = [];
  /** The game's actions and axes, each axis with the constants that it has been compared with. */
  readonly controls: Controls;
  /** Whether the present trial has lost what it was to keep, and so is of no more use. */
  hasLost = false;
  /** How many ticks have taken a branch of the rules that none had. */
  branchFinds = 0;
  private readonly axes: (KnownAxis & { constants: number[] })[];
  private readonly goalsByWay: (Goal | undefined)[] = [];
  private readonly approached: Goal[] = [];
  private readonly newBranches: NewBranches;
  private readonly firstWork: number;
  private kept: { readonly goal: Goal; readonly fitness: Fitness } | undefined = undefined;
  private isReading = false;
  private isOwnWork = false;
  private readingWork = 0;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly probes: Probes,
  ) {
    const { actions, axes } = instrumented.game.schema;
    const known = Object.entries(axes).map(([name, range]) => [name, { ...range, constants: [] }] as const);
    this.controls = { actions, axes: Object.fromEntries(known) };
    this.axes = known.map(([, axis]) => axis as unknown as (typeof this.axes)[number]);
    this.firstWork = instrumented.budget.spent;
    probes.conditions.clear();
    this.newBranches = new NewBranches(probes.branches);
  }

  /** Decides whether conditions are read in the ticks to come. A run that is played for their sake always has them read. */
  decide(isForConditions: boolean): void {
    this.isOwnWork = isForConditions;
    this.kept = undefined;
    this.reconsider();
  }

  reconsider(): void {
    const allowance = READING_SHARE * (this.instrumented.budget.spent - this.firstWork);
    this.isReading = this.isOwnWork || this.readingWork <= allowance;
  }

  /** Until the next decision, a trial is lost once it does worse than this at a goal. */
  keep(goal: Goal, fitness: Fitness): void {
    this.kept = { goal, fitness };
  }

  /** Plays one tick with the probes on. */
  listen(advance: () => void): void {
    const { probes } = this;
    probes.reading = this.isReading ? probes.conditions : undefined;
    try {
      advance();
    } finally {
      probes.reading = undefined;
    }
  }

  /** Forgets the branches that were taken outside any run. */
  skip(): void {
    this.newBranches.look();
  }

  read(run: GuidedRun): void {
    const branch = this.newBranches.look();
    if (branch !== undefined) {
      this.branchFinds++;
      run.reach(-1 - branch);
    }
    const { conditions } = this.probes;
    const { reported, ways } = conditions;
    if (reported.length === 0) return;
    const { budget } = this.instrumented;
    const reports = conditions.reports + (reported.length * ITEM_COSTS.reportedCondition) / ITEM_COSTS.report;
    budget.chargeItems('report', reports);
    if (!this.isOwnWork) this.readingWork += reports * ITEM_COSTS.report;
    conditions.reports = 0;
    for (let id = reported.pop(); id !== undefined; id = reported.pop()) {
      this.readWay(ways[2 * id], run);
      this.readWay(ways[2 * id + 1], run);
    }
  }

  /** The goals that the present run has met, with how often in one tick. */
  met(): [goal: Goal, count: number][] {
    return this.approached.filter(({ count }) => count > 0).map((goal) => [goal, goal.count]);
  }

  /** Ends a run or a climb's trial, and gives how near it came to a goal. */
  endRun(isTrial: boolean, aim?: Goal): Approach | undefined {
    let aimed: Approach | undefined;
    this.hasLost = false;
    if (aim) aim.prefersLate = false;
    for (let goal = this.approached.pop(); goal; goal = this.approached.pop()) {
      const approach = goal.takeApproach(isTrial && goal.latest !== undefined);
      if (goal === aim) aimed = approach;
    }
    // A tick that broke a property was never read.
    const { reported, ways } = this.probes.conditions;
    for (let id = reported.pop(); id !== undefined; id = reported.pop()) {
      for (const way of [ways[2 * id], ways[2 * id + 1]]) way.endTick();
    }
    return aimed;
  }

  private readWay(way: Way, run: GuidedRun): void {
    const goal = this.goalsByWay[way.id] ?? this.addGoal(way);
    if (goal === this.kept?.goal && isFitter(this.kept.fitness, way)) this.hasLost = true;
    if (goal.count < 0) this.approached.push(goal);
    if (goal.noteTick()) {
      goal.run = run.logged();
      if (bucketOf(way.count) > bucketOf(goal.mostCount)) {
        goal.mostCount = way.count;
        run.reach(way.id * 64 + bucketOf(way.count));
      }
    }
    if (this.axes.length > 0 && way.distance < Number.POSITIVE_INFINITY) this.noteConstant(way, run.engine);
    way.endTick();
  }

  private addGoal(way: Way): Goal {
    const goal = new Goal(way);
    while (this.goalsByWay.length < way.id) this.goalsByWay.push(undefined);
    this.goalsByWay[way.id] = goal;
    this.goals.push(goal);
    return goal;
  }

  /** If one side of a comparison has the value of an axis, the other side is worth giving to that axis. */
  private noteConstant({ left, right }: Way, { inputState, players }: Engine): void {
    for (let axis = 0; axis < this.axes.length; axis++) {
      const range = this.axes[axis];
      for (let player = 0; player < players && range.constants.length < MOST_CONSTANTS; player++) {
        const value = inputState.current[inputState.indexOf(axis, player)];
        // Small numbers are equal by chance.
        if ((value !== left && value !== right) || Math.abs(value - restOf(range)) < 3) continue;
        const constant = Math.round(value === left ? right : left);
        if (constant >= range.min && constant <= range.max && !range.constants.includes(constant)) {
          range.constants.push(constant);
        }
      }
    }
  }
}
