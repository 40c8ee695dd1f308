import type { AnyNode, IfStatement } from 'acorn';
import { type JoinedComparison, joinedComparisons } from './joint-conditions.js';
import { type Module, sourceOf } from './pass.js';

/** What several `if`s in a row require for one arm of the last to run. */
export interface PathCondition {
  /** The first of them, where all the comparisons can be asked. */
  readonly first: IfStatement;
  readonly comparisons: readonly JoinedComparison[];
}

/** One arm of an `if`, which is the last of its ancestors. */
interface Arm {
  readonly ancestors: readonly AnyNode[];
  readonly result: boolean;
}

const MOST_IFS = 5;

const leaves = (node: AnyNode | undefined): boolean =>
  node?.type === 'BlockStatement'
    ? leaves(node.body.at(-1))
    : /^(Return|Continue|Break)Statement$/.test(`${node?.type}`);

/** The arm that leads to an `if` through nothing but declarations: one that holds it, or the way past a guard before it. */
function armBefore(ancestors: readonly AnyNode[]): Arm | undefined {
  const [parent, node] = ancestors.slice(-2);
  const outer = ancestors.slice(0, -1);
  if (parent.type === 'IfStatement') return { ancestors: outer, result: parent.consequent === node };
  if (parent.type !== 'BlockStatement') return undefined;
  const earlier = parent.body.findLast(({ type, end }) => end <= node.start && type !== 'VariableDeclaration');
  if (earlier === undefined) {
    // A block's functions are not known outside it.
    const isOpen =
      outer.at(-2)?.type === 'IfStatement' && !parent.body.some(({ type }) => type === 'FunctionDeclaration');
    return isOpen ? armBefore(outer) : undefined;
  }
  const isGuard = earlier.type === 'IfStatement' && !earlier.alternate && leaves(earlier.consequent);
  return isGuard ? { ancestors: [...outer, earlier], result: false } : undefined;
}

/** The variables of the block that holds an arm's `if`, each with its value if it is a constant. */
function variablesOf(module: Module, { ancestors }: Arm): { name: string; start: number; value?: AnyNode }[] {
  const block = ancestors[ancestors.length - 2];
  const statements = block.type === 'BlockStatement' ? block.body : [];
  return statements
    .filter((node) => node.type === 'VariableDeclaration')
    .flatMap(({ kind, declarations }) =>
      declarations.flatMap(({ id, init, start }) => {
        if (id.type === 'Identifier') return { name: id.name, start, value: (kind === 'const' && init) || undefined };
        // Any word in a pattern may be one.
        return (sourceOf(module, id).match(/[\p{ID_Continue}$]+/gu) ?? []).map((name) => ({ name, start }));
      }),
    );
}

const ifOf = ({ ancestors }: Arm): IfStatement => ancestors[ancestors.length - 1] as IfStatement;

/** Two values nearly always differ, so there is nothing to trade for that. */
const isDemanding = ({ operator, passes }: JoinedComparison): boolean => operator !== (passes ? '!==' : '===');

/**
 * Nested `if`s, guards that return early and conditions kept in constants say what `&&` would. This gives the comparisons
 * on the way to one arm of an `if`, if they are more than its own test shows.
 */
export function pathCondition(module: Module, last: Arm): PathCondition | undefined {
  const shown = joinedComparisons(module, ifOf(last).test, last.result).filter(isDemanding);
  const arms: Arm[] = [];
  for (let arm: Arm | undefined = last; arm && arms.length < MOST_IFS; arm = armBefore(arm.ancestors))
    arms.unshift(arm);
  for (; arms.length > 0; arms.shift()) {
    const first = ifOf(arms[0]);
    const declared = arms.flatMap((arm) => variablesOf(module, arm)).filter(({ start }) => start > first.start);
    const later = new Map(declared.map(({ name, value }) => [name, value]));
    const parts = arms.map((arm) => {
      const flags = new Map(variablesOf(module, arm).flatMap(({ name, value }) => (value ? [[name, value]] : [])));
      return joinedComparisons(module, ifOf(arm).test, arm.result, { flags, later }).filter(isDemanding);
    });
    // Asked before a test that cannot be measured, the later ones would be asked at the wrong moments.
    if (parts.some(({ length }) => length === 0)) continue;
    const comparisons = parts.flat();
    return comparisons.length > Math.max(1, shown.length) ? { first, comparisons } : undefined;
  }
  return undefined;
}
