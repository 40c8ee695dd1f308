import type { AnyNode, Node, Program } from 'acorn';
import type { AncestorVisitors } from 'acorn-walk';
import type MagicString from 'magic-string';
import { isInPackage } from '../../core/files/internal.js';
import type { Source } from '../../core/testing/internal.js';

/** The global through which instrumented code reaches the probes. A constant one costs an optimizing engine nothing. */
export const PROBES = '__tickproof';

/** The global through which a module says that it begins and ends. */
export const MODULES = '__tickproofModules';

/** One module, as a pass sees it. */
export interface Module {
  readonly text: MagicString;
  readonly program: Program;
  /** The node's place in the author's source. */
  originOf(node: Node): Source;
  /** The same as a string literal, such as `"/game/rules.ts:12"`. */
  siteOf(node: Node): string;
  /** Puts a statement, once, before all that a function or the module does. */
  startWith(scope: Node, statement: string): void;
}

/**
 * One kind of instrumentation. Children are visited before their parents, so a pass that adds text only through `wrap`,
 * and replaces only the text between children, nests correctly with every other.
 */
export type Pass = (module: Module) => AncestorVisitors<unknown>;

export function wrap({ text }: Module, node: Node, before: string, after: string): void {
  text.prependRight(node.start, before).appendLeft(node.end, after);
}

/** A node's text as it was before any pass. */
export const sourceOf = ({ text }: Module, { start, end }: Node): string => text.original.slice(start, end);

export const isFunction = ({ type }: Node): boolean => /^(Arrow)?Function/.test(type);

export const unparenthesized = (node: AnyNode): AnyNode =>
  node.type === 'ParenthesizedExpression' ? unparenthesized(node.expression) : node;

/** The function in whose body the last of these nodes stands. A default parameter or a class's field has none. */
export function scopeOf(ancestors: readonly Node[]): Node | undefined {
  for (let index = ancestors.length - 2; index >= 0; index--) {
    const node = ancestors[index] as Node & { body?: Node };
    if (isFunction(node)) return node.body === ancestors[index + 1] ? node : undefined;
    if (node.type === 'ClassBody') return undefined;
  }
  return undefined;
}

/** Whether the author wrote it, and no package or transform. */
export function isAuthors(module: Module, node: Node): boolean {
  if (module.text.original.startsWith(PROBES, node.start)) return false;
  const { file } = module.originOf(node);
  return file !== '' && !isInPackage(file);
}
