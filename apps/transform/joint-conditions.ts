import type { AnyNode, Node, Program } from 'acorn';
import { type Module, sourceOf, unparenthesized } from './pass.js';

/** A comparison among those that `&&` or `||` joins, as code that can run out of its turn. */
export interface JoinedComparison {
  readonly left: string;
  readonly operator: string;
  readonly right: string;
  /** Its result when it lets the others be asked. */
  readonly passes: boolean;
}

/** What is known of the variables that a condition names. */
export interface Variables {
  /** What constants were set to, which may be conditions. */
  readonly flags: ReadonlyMap<string, AnyNode>;
  /** Those that are not yet declared where the comparisons are asked, with their values if they are constants. */
  readonly later: ReadonlyMap<string, AnyNode | undefined>;
}

const NO_VARIABLES: Variables = { flags: new Map(), later: new Map() };

const PURE_CALL = /^Math\.(abs|floor|ceil|round|trunc|sqrt|min|max|sign)$/;

/** Whether a name is that of one of tickproof's functions on numbers. */
const isImportedMath = ({ body }: Program, name: string): boolean =>
  body.some(
    (node) =>
      node.type === 'ImportDeclaration' &&
      node.source.value === 'tickproof/math' &&
      node.specifiers.some(({ local }) => local.name === name.split('.')[0]),
  );

/** An operand as code that only reads, and that gives undefined or NaN where a condition before it would have guarded it. */
function harmless(module: Module, node: AnyNode, later: Variables['later']): string | undefined {
  const join = (parts: readonly AnyNode[], write: (codes: string[]) => string): string | undefined => {
    const codes = parts.map((part) => harmless(module, part, later));
    return codes.includes(undefined) ? undefined : write(codes as string[]);
  };
  switch (node.type) {
    case 'Identifier': {
      if (!later.has(node.name)) return node.name;
      const value = later.get(node.name);
      return value && value.end < node.start ? harmless(module, value, later) : undefined;
    }
    case 'Literal':
      return typeof node.value === 'number' ? sourceOf(module, node) : undefined;
    case 'ParenthesizedExpression':
      return harmless(module, node.expression, later);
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
      const isPure = PURE_CALL.test(callee) || (/^[\w.]+$/.test(callee) && isImportedMath(module.program, callee));
      return isPure ? join(node.arguments, (codes) => `${callee}(${codes.join(', ')})`) : undefined;
    }
    default:
      return undefined;
  }
}

/**
 * The comparisons that must pass for a condition such as `a < b && !(c === d) && e()` to have this result, of those that
 * can be asked even where an earlier part has settled it.
 */
export function joinedComparisons(
  module: Module,
  condition: Node,
  result: boolean,
  { flags, later } = NO_VARIABLES,
): JoinedComparison[] {
  let isSafe = true;
  const gather = (expression: AnyNode, passes: boolean): JoinedComparison[] => {
    const node = unparenthesized(expression);
    // What `typeof` guards may not be declared, or may be a BigInt, and no `?.` makes that safe.
    isSafe &&= !hasTypeof(module, node);
    const flag = node.type === 'Identifier' ? flags.get(node.name) : undefined;
    if (flag) return flag.end < node.start ? gather(flag, passes) : [];
    if (node.type === 'UnaryExpression' && node.operator === '!') return gather(node.argument, !passes);
    if (node.type === 'LogicalExpression' && node.operator === (passes ? '&&' : '||')) {
      return [...gather(node.left, passes), ...gather(node.right, passes)];
    }
    if (node.type !== 'BinaryExpression' || !/^[<>]=?$|^[!=]==$/.test(node.operator)) return [];
    const [left, right] = [node.left, node.right].map((operand) => harmless(module, operand, later));
    return left && right && right !== 'undefined' ? [{ left, operator: node.operator, right, passes }] : [];
  };
  const comparisons = gather(condition as AnyNode, result);
  return isSafe ? comparisons : [];
}

const hasTypeof = (module: Module, node: Node): boolean => /\btypeof\b/.test(sourceOf(module, node));
