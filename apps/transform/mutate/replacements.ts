// The small changes that are made. Each is text that can be typed in place of the author's.
import type { AnyNode, AssignmentExpression, BinaryExpression, LogicalExpression } from 'acorn';

/** Of a comparison, the first moves its boundary and the second turns it round. */
const OPERATORS: Readonly<Record<string, readonly string[]>> = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '===': ['!=='],
  '!==': ['==='],
  '==': ['!='],
  '!=': ['=='],
  '&&': ['||'],
  '||': ['&&'],
  '+': ['-'],
  '-': ['+'],
  '*': ['/'],
  '/': ['*'],
  '%': ['*'],
  '&': ['|'],
  '|': ['&'],
  '^': ['&'],
  '<<': ['>>'],
  '>>': ['<<'],
  '>>>': ['<<'],
  '+=': ['-='],
  '-=': ['+='],
  '*=': ['/='],
  '/=': ['*='],
  '%=': ['*='],
  '&=': ['|='],
  '|=': ['&='],
  '^=': ['&='],
};

/** These bind more or less tightly than what replaces them. */
const OF_OTHER_PRECEDENCE = ['&&', '||', '&', '|', '^'];

const isText = (node: AnyNode): boolean =>
  node.type === 'TemplateLiteral' ||
  (node.type === 'Literal' && typeof node.value === 'string') ||
  (node.type === 'BinaryExpression' && node.operator === '+' && (isText(node.left) || isText(node.right)));

function withOtherOperators(
  node: BinaryExpression | LogicalExpression | AssignmentExpression,
  parent: AnyNode,
  source: string,
): string[] {
  const { operator, left, right, start, end } = node;
  if (operator.startsWith('+') && (isText(left) || isText(right))) return [];
  const gap = source
    .slice(left.end, right.start)
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));
  const at = left.end + gap.indexOf(operator);
  const [before, after] = [source.slice(start, at), source.slice(at + operator.length, end)];
  const needsBrackets = OF_OTHER_PRECEDENCE.includes(operator) && /^(Binary|Logical)Expression$/.test(parent.type);
  return (OPERATORS[operator] ?? []).map((other) => {
    // `a+-b` must not become `a--b`.
    const text = `${before}${other}${/^[-+*/]/.test(after) ? ' ' : ''}${after}`;
    return needsBrackets ? `(${text})` : text;
  });
}

/** A whole number becomes the next. A fraction is halved, so that a chance stays a chance. */
function otherNumbers(value: number): string[] {
  const other = Number.isInteger(value) ? value + 1 : value / 2;
  return other === value ? [] : [String(other)];
}

export function replacementsOf(node: AnyNode, parent: AnyNode, source: string): string[] {
  switch (node.type) {
    case 'BinaryExpression':
    case 'LogicalExpression':
    case 'AssignmentExpression':
      return node.operator in OPERATORS ? withOtherOperators(node, parent, source) : [];
    case 'UpdateExpression': {
      const [argument, other] = [
        source.slice(node.argument.start, node.argument.end),
        node.operator === '++' ? '--' : '++',
      ];
      return [node.prefix ? `${other}${argument}` : `${argument}${other}`];
    }
    case 'UnaryExpression':
      return '-!~'.includes(node.operator) ? [source.slice(node.argument.start, node.end)] : [];
    case 'Literal':
      if (typeof node.value === 'boolean') return [String(!node.value)];
      return typeof node.value === 'number' ? otherNumbers(node.value) : [];
    default:
      return [];
  }
}

export const testOf = (node: AnyNode): AnyNode | undefined =>
  node.type === 'IfStatement' || node.type === 'ConditionalExpression' ? node.test : undefined;

export function isDroppable(node: AnyNode, parent: AnyNode): boolean {
  if (node.type === 'ExpressionStatement') {
    const { expression } = node;
    return (
      expression.type !== 'Literal' && !(expression.type === 'CallExpression' && expression.callee.type === 'Super')
    );
  }
  const isJump = /^(Break|Continue)Statement$/.test(node.type) || (node.type === 'ReturnStatement' && !node.argument);
  // Dropping the jump of `if (…) return;` is the same as making its condition false.
  return isJump && parent.type !== 'IfStatement';
}
