import { quote } from '../../errors.js';
import { mergeHolds } from '../../holds.js';
import type { Input } from '../../input.js';
import { unrepeatable } from '../audit/audit.js';
import { type Counterexample, counterexampleOf, type Fault, faultOf, type TestCase } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { PropertyRunner } from '../harness/property-runner.js';
import { inputOf } from './choices.js';
import type { Limits, Problem } from './problem.js';
import { NO_NODE } from './state-graph.js';
import { StateSpace } from './state-space.js';
import { Traversal } from './traversal.js';

/** Searches a game's states, and turns what it found into runs. */
export class Solver {
  traversal: Traversal;
  private readonly space: StateSpace;
  /** For playing ways again. The search's own world may have been cut off in the middle of a tick. */
  private spare: StateSpace | undefined = undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly problem: Problem,
    private readonly limits: Limits,
  ) {
    this.space = new StateSpace(instrumented, problem);
    this.traversal = new Traversal(instrumented, this.space, problem, limits);
  }

  /**
   * States are first told apart without the tick and the last input. That is right for as long as nothing reads them,
   * and when something does, the search starts again with it counted: twice at most.
   */
  search(): void {
    for (this.traversal.run(); this.traversal.ending === 'reads'; this.traversal.run()) {
      this.traversal = new Traversal(this.instrumented, this.space, this.problem, this.limits);
    }
  }

  /** The run that makes these choices. `look` sees the world before each of its ticks. */
  play(way: readonly number[], look?: (space: StateSpace) => void): TestCase {
    this.spare ??= new StateSpace(this.instrumented, this.problem);
    const { spare } = this;
    const inputs: Input[] = [];
    if (way.length > 0) spare.begin();
    for (const choice of way) {
      // The last tick is not played, since it may be one that fails or never ends.
      if (inputs.length > 0) spare.step(inputs[inputs.length - 1]);
      look?.(spare);
      inputs.push(inputOf(spare.moves(), choice).map((move) => [...move]));
    }
    const { seed, options } = this.problem;
    return { seed, options, inputs: mergeHolds(inputs.map((actions) => ({ ticks: 1, actions }))) };
  }

  /** The fault that ended the search, or a sign that the game's world is not all of its state. */
  counterexample(): Counterexample | undefined {
    const { fault, goal, latest, stuck } = this.traversal;
    if (fault) return this.explain(fault, this.traversal.presentWay());
    if (this.traversal.ending === undefined) return undefined;
    for (const node of new Set([goal, stuck?.first ?? NO_NODE, latest])) {
      const counterexample = node === NO_NODE ? undefined : this.verify(node);
      if (counterexample) return counterexample;
    }
    return undefined;
  }

  private explain(seen: Fault, way: readonly number[]): Counterexample {
    const { instrumented, problem } = this;
    let testCase = this.play([]);
    const fault = faultOf(() => {
      testCase = this.play(way);
      if (seen.stall) return;
      new PropertyRunner(instrumented, problem.properties, problem.options).play(testCase);
    });
    // A runner does not call `moves`, the goal or the hints.
    if (fault || seen.stall || seen.system?.startsWith('property ') === false)
      return counterexampleOf(fault ?? seen, testCase);
    const evidence = `${quote(seen.property)} failed at tick ${seen.tick}, but not in a replay of the same run`;
    return { fault: unrepeatable(evidence, seen.tick), testCase };
  }

  /** Plays the way to a node from setup, which must lead to the same state. */
  private verify(node: number): Counterexample | undefined {
    const { graph, table, counted } = this.traversal;
    const way = graph.wayTo(node);
    let testCase = this.play([]);
    const fault = faultOf(() => {
      testCase = this.play(way);
      const space = this.spare as StateSpace;
      const last = testCase.inputs.at(-1);
      if (last) space.step(last.actions);
      else space.begin();
      if (table.get(space.fingerprint(space.isGoal(), counted)) === node) return;
      throw unrepeatable(
        `the search met a state at tick ${way.length} that a replay of the same run does not`,
        way.length,
      );
    });
    return fault && counterexampleOf(fault, testCase);
  }
}
