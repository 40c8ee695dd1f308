import type { Node } from 'acorn';
import type { AncestorVisitors } from 'acorn-walk';
import type MagicString from 'magic-string';

/** The global through which instrumented code reaches the probes. A constant one costs an optimizing engine nothing. */
export const PROBES = '__tickproof';

/** The global through which a module says that it begins and ends. */
export const MODULES = '__tickproofModules';

/** One module, as a pass sees it. */
export interface Module {
  readonly text: MagicString;
  /** The node's place in the author's source, as a string literal such as `"/game/rules.ts:12"`. */
  siteOf(node: Node): string;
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
