import { fileURLToPath } from 'node:url';
import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping';
import { type Node, parse } from 'acorn';
import { type AncestorVisitors, fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import type { Module, Pass } from './pass.js';
import { PASSES } from './passes.js';

/** Instrumented JavaScript, and the source map from it to the JavaScript that it was made from. */
export interface Instrumented {
  readonly code: string;
  readonly map: string;
}

/** Adds calls of the probes to a JavaScript module. `map` leads from the module, at `url`, to what its author wrote. */
export function instrument(code: string, map: string, url: string, passes: readonly Pass[] = PASSES): Instrumented {
  const origins = new TraceMap(map as SourceMapInput, url);
  const module: Module = {
    text: new MagicString(code),
    siteOf: ({ loc }) => {
      const start = loc?.start ?? { line: 1, column: 0 };
      const { source, line } = originalPositionFor(origins, start);
      const file = source ?? url;
      return JSON.stringify(`${file.startsWith('file:') ? fileURLToPath(file) : file}:${line ?? start.line}`);
    },
  };
  const visitors = passes.map((pass) => pass(module));
  const tree = parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true, preserveParens: true });
  fullAncestor(tree, (node, state, ancestors) => {
    type Visit = (node: Node, state: unknown, ancestors: Node[]) => void;
    for (const visitor of visitors) {
      (visitor[node.type as keyof AncestorVisitors<unknown>] as Visit | undefined)?.(node, state, ancestors);
    }
  });
  return { code: module.text.toString(), map: module.text.generateMap({ source: url, hires: 'boundary' }).toString() };
}
