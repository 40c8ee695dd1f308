import { type ParserPlugin, parse } from '@babel/parser';
import type { AnyNode } from 'acorn';
import { isDroppable, replacementsOf, testOf } from './replacements.js';

/** A part of the author's source, and the texts that its mutants put in its place. */
export interface Site {
  readonly kind: 'expression' | 'condition' | 'statement';
  readonly node: AnyNode;
  readonly replacements: readonly string[];
}

/** Of TypeScript's own nodes, only these hold code that runs. An enum's values must stay constants. */
const TYPED_CODE =
  /^TS(As|Satisfies|NonNull|Instantiation)Expression|^TS(TypeAssertion|Module|ParameterProperty|ExportAssignment)/;

export function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((value) => typeof value?.type === 'string' && 'start' in value);
}

/** Types, and the words of errors and logs, are no rules. */
function isPassedOver(node: AnyNode, parent: AnyNode): boolean {
  if (node.type.startsWith('TS')) return !TYPED_CODE.test(node.type);
  if ('declare' in node && node.declare) return true;
  if ('key' in parent && parent.key === node && 'computed' in parent && !parent.computed) return true;
  const call = node.type === 'ExpressionStatement' ? node.expression : node;
  const owner = call.type === 'CallExpression' && call.callee.type === 'MemberExpression' && call.callee.object;
  return node.type === 'ThrowStatement' || (owner && owner.type === 'Identifier' && owner.name === 'console');
}

/** Every place in a JavaScript or TypeScript file that can be mutated, each after those inside it. */
export function findSites(source: string, path: string): Site[] {
  const plugins: ParserPlugin[] = ['estree', 'decorators', 'decoratorAutoAccessors'];
  if (/\.[cm]?tsx?$/i.test(path)) plugins.push('typescript');
  if (/x$/i.test(path)) plugins.push('jsx');
  const { program } = parse(source, {
    sourceType: 'unambiguous',
    plugins,
    attachComment: false,
    createParenthesizedExpressions: true,
    errorRecovery: true,
  });
  const sites: Site[] = [];
  const visit = (node: AnyNode, parent: AnyNode): void => {
    if (isPassedOver(node, parent)) return;
    for (const child of childrenOf(node)) visit(child, node);
    const replacements = replacementsOf(node, parent, source);
    if (replacements.length > 0) sites.push({ kind: 'expression', node, replacements });
    if (testOf(parent) === node && node.type !== 'Literal')
      sites.push({ kind: 'condition', node, replacements: ['true', 'false'] });
    // An empty statement, so that it can stand wherever the dropped one did.
    if (isDroppable(node, parent)) sites.push({ kind: 'statement', node, replacements: [';'] });
  };
  const root = program as unknown as AnyNode;
  for (const statement of childrenOf(root)) visit(statement, root);
  return sites;
}
