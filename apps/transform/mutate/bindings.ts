import type { AnyNode, Property } from 'acorn';
import { childrenOf } from './sites.js';

/** The keys that lead into a value, such as `schema`, `data`. With none, it is the whole value. */
export type Path = readonly string[];

export const ANY_KEY = '*';

/** A variable of a bundle. */
export interface Binding {
  /** It holds the part of each of these expressions that the path leads to. */
  readonly values: { readonly node: AnyNode; readonly path: Path }[];
  /** The statements beside its declaration that fill or change it, and where. */
  readonly writes: { readonly statement: AnyNode; readonly path: Path }[];
  /** The name under which its module exports it, if it is imported. */
  imported?: string;
}

const CHANGING_METHODS = ['push', 'unshift', 'splice', 'fill', 'sort', 'reverse', 'set', 'add', 'delete'];

export const isFunction = (node: AnyNode): node is Extract<AnyNode, { params: unknown }> => 'params' in node;

export function keyOf(key: AnyNode, isComputed: boolean): string {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !isComputed ? key.name : ANY_KEY;
}

/** What a node writes to, if it does. */
function targetOf(node: AnyNode): AnyNode | undefined {
  if (node.type === 'AssignmentExpression') return node.left;
  if (node.type === 'UpdateExpression') return node.argument;
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const method = keyOf(node.callee.property, node.callee.computed);
  return method === 'assign' ? node.arguments[0] : CHANGING_METHODS.includes(method) ? node.callee.object : undefined;
}

/** The variables of a bundle. The bundler has renamed those that shadow others, so each function is taken as one scope. */
export class Bindings {
  private readonly scopes = new Map<AnyNode, Map<string, Binding>>();
  private readonly parents = new Map<AnyNode, AnyNode>();

  constructor(program: AnyNode) {
    const nodes = [program];
    for (const node of nodes) {
      for (const child of childrenOf(node)) {
        this.parents.set(child, node);
        nodes.push(child);
      }
    }
    for (const node of nodes) this.declare(node);
    for (const node of nodes) this.noteWrite(node);
  }

  of(node: AnyNode): Binding | undefined {
    return node.type === 'Identifier'
      ? this.scopes.get(this.homeOf(node, node.name) ?? node)?.get(node.name)
      : undefined;
  }

  /** Gives each variable of a pattern its part of a value, and returns those variables. */
  bind(pattern: AnyNode, node: AnyNode | undefined, path: Path = []): Binding[] {
    switch (pattern.type) {
      case 'Identifier': {
        const binding = this.add(pattern, pattern.name);
        if (node) binding.values.push({ node, path });
        return [binding];
      }
      case 'AssignmentPattern':
        return [...this.bind(pattern.left, node, path), ...this.bind(pattern.left, pattern.right)];
      case 'RestElement':
        return this.bind(pattern.argument, node, path);
      case 'ArrayPattern':
        return childrenOf(pattern).flatMap((item) =>
          this.bind(item, node, item.type === 'RestElement' ? path : [...path, ANY_KEY]),
        );
      case 'ObjectPattern':
        return pattern.properties.flatMap((part) =>
          part.type === 'RestElement'
            ? this.bind(part, node, path)
            : this.bind(part.value, node, [...path, keyOf(part.key, (part as Property).computed)]),
        );
      default:
        return [];
    }
  }

  private declare(node: AnyNode): void {
    if (node.type === 'VariableDeclarator') this.bind(node.id, node.init ?? undefined);
    if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id)
      this.add(node, node.id.name).values.push({ node, path: [] });
    if (node.type === 'ImportSpecifier') this.add(node, node.local.name).imported = keyOf(node.imported, false);
    if (isFunction(node)) for (const parameter of node.params) this.bind(parameter, undefined);
  }

  private noteWrite(node: AnyNode): void {
    let target = targetOf(node);
    const path: string[] = [];
    for (; target?.type === 'MemberExpression'; target = target.object)
      path.unshift(keyOf(target.property, target.computed));
    if (target?.type !== 'Identifier') return;
    const home = this.homeOf(target, target.name);
    let statement = node;
    for (let at = this.parents.get(node); at && at !== home; at = this.parents.get(at)) {
      if (!(home && isFunction(home) && at === home.body)) statement = at;
    }
    // What a declared function writes is that function's business, and it may be the view.
    if (!statement.type.endsWith('Declaration')) this.of(target)?.writes.push({ statement, path });
  }

  private add(at: AnyNode, name: string): Binding {
    let owner = this.parents.get(at) as AnyNode;
    while (!isFunction(owner) && owner.type !== 'Program') owner = this.parents.get(owner) as AnyNode;
    const scope = this.scopes.get(owner) ?? new Map<string, Binding>();
    const binding = scope.get(name) ?? { values: [], writes: [] };
    this.scopes.set(owner, scope.set(name, binding));
    return binding;
  }

  private homeOf(node: AnyNode, name: string): AnyNode | undefined {
    let at = this.parents.get(node);
    while (at && !this.scopes.get(at)?.has(name)) at = this.parents.get(at);
    return at;
  }
}
