import { fileURLToPath } from 'node:url';
import { originalPositionFor, type SourceMapInput, TraceMap } from '@jridgewell/trace-mapping';
import { type Function as FunctionNode, type Node, type Program, parse } from 'acorn';
import { type AncestorVisitors, fullAncestor } from 'acorn-walk';
import MagicString from 'magic-string';
import { type Module, type Pass, wrap } from './pass.js';
import { PASSES } from './passes.js';

/** Instrumented JavaScript, and the source map from it to the JavaScript that it was made from. */
export interface Instrumented {
  readonly code: string;
  readonly map: string;
}

/** Adds calls of the probes to a JavaScript module. `map` leads from the module, at `url`, to what its author wrote. */
export function instrument(code: string, map: string, url: string, passes: readonly Pass[] = PASSES): Instrumented {
  const origins = new TraceMap(map as SourceMapInput, url);
  const openings = new Map<Node, Set<string>>();
  const module: Module = {
    text: new MagicString(code),
    program: parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true, preserveParens: true }),
    originOf: (node) => {
      const { source, line } = originalPositionFor(origins, node.loc?.start ?? { line: 1, column: 0 });
      return source === null ? { file: '', line: node.loc?.start.line ?? 1 } : { file: pathOf(source), line };
    },
    siteOf: (node) => {
      const { file, line } = module.originOf(node);
      return JSON.stringify(`${file || pathOf(url)}:${line}`);
    },
    startWith: (scope, statement) => openings.set(scope, (openings.get(scope) ?? new Set<string>()).add(statement)),
  };
  const visitors = passes.map((pass) => pass(module));
  fullAncestor(module.program, (node, state, ancestors) => {
    type Visit = (node: Node, state: unknown, ancestors: Node[]) => void;
    for (const visitor of visitors) {
      (visitor[node.type as keyof AncestorVisitors<unknown>] as Visit | undefined)?.(node, state, ancestors);
    }
    const statements = openings.get(node);
    if (statements) open(module, node as Program | FunctionNode, [...statements].join(''));
  });
  return { code: module.text.toString(), map: module.text.generateMap({ source: url, hires: 'boundary' }).toString() };
}

const pathOf = (source: string): string => (source.startsWith('file:') ? fileURLToPath(source) : source);

function open(module: Module, { body }: Program | FunctionNode, statements: string): void {
  if (Array.isArray(body)) module.text.appendLeft(body[0].start, statements);
  else if (body.type === 'BlockStatement') module.text.appendLeft(body.start + 1, statements);
  else wrap(module, body, `{${statements}return (`, ')}');
}
