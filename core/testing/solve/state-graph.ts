import { type Memory, Rows } from './memory.js';

export const NO_NODE = -1;

const [PARENT, CHOICE, DEPTH, FIRST_EDGE, MARK] = [0, 1, 2, 3, 4];
const [SOURCE, NEXT_EDGE] = [0, 1];
const NO_EDGE = -1;
/** A node's mark is one of these, or else it can reach the goal and the mark is the next node on the stack of those. */
const [UNMARKED, REPLACED] = [-2, -3];

/** The states that a search has met: the way to each, and on request every edge into each. */
export class StateGraph {
  private readonly nodes: Rows;
  private readonly edges: Rows;
  /** The top of the stack of nodes that can reach the goal, and whose sources are still to be marked. */
  private top = NO_NODE;
  private marked = 0;

  constructor(memory: Memory) {
    this.nodes = new Rows(memory, 5);
    this.edges = new Rows(memory, 2);
  }

  /** `choice` is the index of the input that led here, among those of the parent. */
  add(parent: number, choice: number, depth: number): number {
    const { nodes } = this;
    const node = nodes.add();
    nodes.set(node, PARENT, parent);
    nodes.set(node, CHOICE, choice);
    nodes.set(node, DEPTH, depth);
    nodes.set(node, FIRST_EDGE, NO_EDGE);
    nodes.set(node, MARK, UNMARKED);
    return node;
  }

  depthOf(node: number): number {
    return this.nodes.get(node, DEPTH);
  }

  /** The choices that lead from the start to a node. */
  wayTo(node: number): number[] {
    const { nodes } = this;
    const choices: number[] = [];
    for (let at = node; at > 0; at = nodes.get(at, PARENT)) choices.push(nodes.get(at, CHOICE));
    return choices.reverse();
  }

  /** Notes that a shorter way to this state has a node of its own. This one stays, for the ways through it. */
  replace(node: number): void {
    this.nodes.set(node, MARK, REPLACED);
  }

  isReplaced(node: number): boolean {
    return this.nodes.get(node, MARK) === REPLACED;
  }

  link(source: number, target: number): void {
    const { nodes, edges } = this;
    const first = nodes.get(target, FIRST_EDGE);
    // A source's edges are added together, so one that repeats is at the head of the list.
    if (source === target || (first !== NO_EDGE && edges.get(first, SOURCE) === source)) return;
    const edge = edges.add();
    edges.set(edge, SOURCE, source);
    edges.set(edge, NEXT_EDGE, first);
    nodes.set(target, FIRST_EDGE, edge);
  }

  /** Notes that the goal holds at a node, or can be reached from it. */
  markLive(node: number): void {
    if (this.nodes.get(node, MARK) !== UNMARKED) return;
    this.nodes.set(node, MARK, this.top);
    this.top = node;
    this.marked++;
  }

  /** Once every edge is linked: how many nodes cannot reach the goal, and the first of them that was met. */
  findStuck(): { count: number; first: number } {
    const { nodes, edges } = this;
    while (this.top !== NO_NODE) {
      const node = this.top;
      this.top = nodes.get(node, MARK);
      for (let edge = nodes.get(node, FIRST_EDGE); edge !== NO_EDGE; edge = edges.get(edge, NEXT_EDGE)) {
        this.markLive(edges.get(edge, SOURCE));
      }
    }
    const count = nodes.length - this.marked;
    let first = count === 0 ? NO_NODE : 0;
    while (count > 0 && nodes.get(first, MARK) !== UNMARKED) first++;
    return { count, first };
  }
}
