import type { AnyNode, LogicalExpression } from 'acorn';
import { type Module, sourceOf, unparenthesized } from './pass.js';

/** A comparison among those that `&&` or `||` joins, as code that can run out of its turn. */
export interface JoinedComparison {
  readonly left: string;
  readonly operator: string;
  readonly right: string;
  /** Its result when it lets the others be asked. */
  readonly passes: boolean;
}

const PURE_CALL = /^Math\.(abs|floor|ceil|round|trunc|sqrt|min|max|sign)$/;

/** An operand as code that only reads, and that gives undefined or NaN where a condition before it would have guarded it. */
function harmless(module: Module, node: AnyNode): string | undefined {
  const join = (parts: readonly AnyNode[], write: (codes: string[]) => string): string | undefined => {
    const codes = parts.map((part) => harmless(module, part));
    return codes.includes(undefined) ? undefined : write(codes as string[]);
  };
  switch (node.type) {
    case 'Identifier':
      return node.name;
    case 'Literal':
      return typeof node.value === 'number' ? sourceOf(module, node) : undefined;
    case 'ParenthesizedExpression':
      return harmless(module, node.expression);
    case 'UnaryExpression':
      return node.operator === '-' ? join([node.argument], ([value]) => `(-${value})`) : undefined;
    case 'BinaryExpression':
      return /^([-+*/%&|^]|<<|>>>?)$/.test(node.operator)
        ? join([node.left, node.right], ([left, right]) => `(${left} ${node.operator} ${right})`)
        : undefined;
    case 'MemberExpression':
      if (node.property.type === 'PrivateIdentifier') return undefined;
      if (node.computed) return join([node.object, node.property], ([object, key]) => `${object}?.[${key}]`);
      return join([node.object], ([object]) => `(${object})?.${sourceOf(module, node.property)}`);
    case 'CallExpression': {
      const callee = sourceOf(module, node.callee);
      return PURE_CALL.test(callee) ? join(node.arguments, (codes) => `${callee}(${codes.join(', ')})`) : undefined;
    }
    default:
      return undefined;
  }
}

/** The comparisons of a chain such as `a < b && !(c === d) && e()` that can be asked even where an earlier part has settled it. */
export function joinedComparisons(module: Module, chain: LogicalExpression): JoinedComparison[] {
  const gather = (expression: AnyNode, passes: boolean): JoinedComparison[] => {
    const node = unparenthesized(expression);
    if (node.type === 'UnaryExpression' && node.operator === '!') return gather(node.argument, !passes);
    if (node.type === 'LogicalExpression' && node.operator === (passes ? '&&' : '||')) {
      return [...gather(node.left, passes), ...gather(node.right, passes)];
    }
    if (node.type !== 'BinaryExpression' || !/^[<>]=?$|^[!=]==$/.test(node.operator)) return [];
    const [left, right] = [harmless(module, node.left), harmless(module, node.right)];
    return left && right && right !== 'undefined' ? [{ left, operator: node.operator, right, passes }] : [];
  };
  // What `typeof` guards may not be declared, or may be a BigInt, and no `?.` makes that safe.
  return /\btypeof\b/.test(sourceOf(module, chain)) ? [] : gather(chain, chain.operator === '&&');
}
