import { type Fault, faultOf } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { countChoices, inputOf } from './choices.js';
import { Frontier } from './frontier.js';
import { MEMORY_FULL, Memory } from './memory.js';
import type { Limits, Problem } from './problem.js';
import type { Reads } from './reads.js';
import { NO_NODE, StateGraph } from './state-graph.js';
import type { StateSpace } from './state-space.js';
import { StateTable } from './state-table.js';
import { WorldPacker } from './world-packer.js';

/** Why a traversal ended. After `reads` it is void, since it may have merged states that the game tells apart. */
export type Ending = 'goal' | 'exhausted' | 'fault' | 'reads' | 'states' | 'memory' | 'ticks' | 'stopped';

/** The work between two questions whether to stop. */
const POLL_WORK = 1000;
const NO_CHOICE = -1;

/** One search of a game's states, cheapest first, where a state costs its depth and its estimate. */
export class Traversal {
  ending: Ending | undefined = undefined;
  fault: Fault | undefined = undefined;
  /** The first node at which the goal holds. */
  goal = NO_NODE;
  /** The node that was added last. */
  latest = NO_NODE;
  /** Every way of up to this many ticks has been tried or ruled out. */
  depth = 0;
  /** Whether the estimate kept it from going on from some state. */
  hasPruned = false;
  stuck: { count: number; first: number } | undefined = undefined;
  /** How many states have each outcome. */
  readonly outcomes = new Map<string, number>();
  /** By the index of a `sometimes`, the first way to it. */
  readonly witnesses = new Map<number, number[]>();
  /** What the game was known to read when this traversal began, which is what counts in its states. */
  readonly counted: Reads;
  readonly table: StateTable;
  readonly graph: StateGraph;
  private readonly memory: Memory;
  private readonly frontier: Frontier;
  private readonly packer: WorldPacker;
  /** The node that is being expanded, and the input that is being tried from it. */
  private node = NO_NODE;
  private choice = NO_CHOICE;
  private nextPoll = 0;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly space: StateSpace,
    private readonly problem: Problem,
    private readonly limits: Limits,
  ) {
    this.counted = { ...space.reads };
    this.memory = new Memory(limits.bytes);
    this.table = new StateTable(this.memory);
    this.graph = new StateGraph(this.memory);
    this.frontier = new Frontier(this.memory, problem.estimate !== undefined);
    this.packer = new WorldPacker(space.engine);
  }

  run(): void {
    try {
      this.fault = faultOf(() => {
        this.space.begin();
        this.visit();
        while (this.ending === undefined) this.expandNext();
      });
      if (this.fault) this.ending = 'fault';
    } catch (thrown) {
      if (thrown !== MEMORY_FULL) throw thrown;
      this.ending = 'memory';
    }
  }

  /** The choices that lead to the world that is being looked at. */
  presentWay(): number[] {
    return [...this.graph.wayTo(this.node), ...(this.choice === NO_CHOICE ? [] : [this.choice])];
  }

  private expandNext(): void {
    const { frontier, graph, packer, space } = this;
    const { engine, previous } = space;
    const { budget } = this.instrumented;
    const node = frontier.take();
    if (node === NO_NODE) {
      if (this.problem.isAll) this.stuck = graph.findStuck();
      this.depth = graph.depthOf(this.latest);
      this.ending = 'exhausted';
      return;
    }
    if (graph.isReplaced(node)) return;
    this.depth = Math.max(this.depth, frontier.cost - 1);
    if (graph.depthOf(node) >= this.limits.lastTick) {
      this.ending = 'ticks';
      return;
    }
    this.node = node;
    this.choice = NO_CHOICE;
    packer.unpack(frontier.world);
    packer.restore(engine);
    if (previous) packer.restore(previous);
    const moves = space.moves();
    const count = countChoices(moves);
    // Once the last input counts, even an action that nothing asks about makes another state.
    const tried = this.counted.input === undefined ? space.tried : undefined;
    tried?.clear();
    let ticks = 0;
    for (let choice = 0; choice < count && this.ending === undefined; choice++) {
      if (tried?.covers(choice)) continue;
      if (ticks++ > 0) packer.restore(engine);
      this.choice = choice;
      space.step(inputOf(moves, choice));
      this.visit();
      tried?.add(choice);
      if (budget.spent > this.nextPoll) this.poll();
    }
    space.chargeFor(ticks);
  }

  /** Looks at the world that the present choice has led to. */
  private visit(): void {
    const { space, table, graph, counted, problem } = this;
    const { tick, outcome } = space.engine;
    const isGoal = space.isGoal();
    const fingerprint = space.fingerprint(isGoal, counted);
    let node = table.get(fingerprint);
    const isNew = node === NO_NODE;
    space.checkProperties(isNew);
    if (this.witnesses.size < problem.properties.sometimes.length) this.noteWitnesses();
    if (space.reads.tick !== counted.tick || space.reads.input !== counted.input) {
      this.ending = 'reads';
      return;
    }
    // Only a best-first search can meet a state again by a shorter way.
    if (isNew || (problem.estimate !== undefined && tick < graph.depthOf(node))) {
      if (isNew && table.size >= this.limits.states) {
        this.ending = 'states';
        return;
      }
      if (!isNew) graph.replace(node);
      node = graph.add(this.node, this.choice, tick);
      table.set(fingerprint, node);
      this.latest = node;
      if (isNew && outcome !== undefined) this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
      if (isGoal) this.reachGoal(node);
      if (outcome === undefined && this.ending === undefined) this.enqueue(node, tick);
    }
    if (problem.isAll && this.node !== NO_NODE) graph.link(this.node, node);
  }

  /** No waiting state costs less than this one's parent, which costs at least this one's depth. So no way is shorter. */
  private reachGoal(node: number): void {
    if (this.goal === NO_NODE) this.goal = node;
    if (this.problem.isAll) this.graph.markLive(node);
    else this.ending = 'goal';
  }

  private enqueue(node: number, depth: number): void {
    const estimate = this.space.estimate();
    if (estimate === Number.POSITIVE_INFINITY) this.hasPruned = true;
    else this.frontier.add(depth + estimate, node, this.packer.pack());
  }

  private noteWitnesses(): void {
    const { space, witnesses } = this;
    const { world } = space.engine;
    for (const [index, { label, test }] of this.problem.properties.sometimes.entries()) {
      if (!witnesses.has(index) && space.ask(label, () => test(world, world))) witnesses.set(index, this.presentWay());
    }
  }

  private poll(): void {
    this.nextPoll = this.instrumented.budget.spent + POLL_WORK;
    if (this.limits.isOver(this.table.size, this.depth, this.memory.bytes)) this.ending ??= 'stopped';
  }
}
