import type { AnyNode, Node, Program } from 'acorn';
import { ancestor } from 'acorn-walk';
import type { Branch } from '../../core/testing/internal.js';
import { isAuthors, isFunction, type Pass, PROBES, scopeOf, wrap } from './pass.js';

/** Holds the number that the probes have given to a module's first branch. */
const FIRST = '__tickproofBranch';

/** Counts each entry into a function, an arm of a choice or a loop's body, and tells the probes where those lie. */
export const branches: Pass = (module) => {
  const table: Branch[] = [];
  const entries = new Map<Node, number>();

  const add = (start: Node, owner: number, body: Node = start): number => {
    const node = body as AnyNode;
    const statements = node.type === 'BlockStatement' ? node.body : node.type === 'SwitchCase' ? node.consequent : [];
    const lines = statements.length > 0 ? statements.map((statement) => module.originOf(statement).line) : undefined;
    return table.push({ ...module.originOf(start), owner, lines }) - 1;
  };
  const entryOf = (scope: Node): number => {
    if (!entries.has(scope)) entries.set(scope, add(scope, table.length, (scope as Node & { body: Node }).body));
    return entries.get(scope) as number;
  };
  const use = (entry: number, used: readonly number[]): void => {
    if (used.length > 0) table[entry] = { ...table[entry], uses: [...(table[entry].uses ?? []), ...used] };
  };
  const take = (index: number): string => `${PROBES}.counts[${FIRST} + ${index}]++`;

  /** Makes a visitor that is given the way to get the probe for each arm. `lead` decides which arm is taken. */
  const choice =
    <Choice extends Node>(leadOf: (node: Choice) => Node, visit: (node: Choice, arm: (at: Node) => string) => void) =>
    (node: Choice, _: unknown, ancestors: Node[]): void => {
      const scope = scopeOf(ancestors);
      if (scope === undefined || !isAuthors(module, scope) || !isAuthors(module, leadOf(node))) return;
      const owner = entryOf(scope);
      visit(node, (at) => take(add(at, owner)));
    };
  const inStatement = (arm: Node, probe: string): void => wrap(module, arm, `{${probe};`, '}');
  const inExpression = (arm: Node, probe: string): void => wrap(module, arm, ` (${probe}, `, ')');

  const onBody = choice<Node & { body: Node }>(
    (node) => node,
    ({ body }, arm) => inStatement(body, arm(body)),
  );
  const onFunction = (node: Node, _: unknown, ancestors: Node[]): void => {
    if (!isAuthors(module, node)) return;
    const entry = entryOf(node);
    const outer = ancestors.findLast((other) => other !== node && isFunction(other));
    if (outer && isAuthors(module, outer)) use(entryOf(outer), [entry]);
    module.startWith(node, `${take(entry)};`);
  };

  return {
    IfStatement: choice(
      ({ test }) => test,
      (node, arm) => {
        inStatement(node.consequent, arm(node.consequent));
        if (node.alternate) inStatement(node.alternate, arm(node.alternate));
        else module.text.appendLeft(node.end, `else ${arm(node)};`);
      },
    ),
    ConditionalExpression: choice(
      ({ test }) => test,
      ({ consequent, alternate }, arm) => {
        for (const one of [consequent, alternate]) inExpression(one, arm(one));
      },
    ),
    LogicalExpression: choice(
      ({ left }) => left,
      ({ right }, arm) => inExpression(right, arm(right)),
    ),
    SwitchStatement: choice(
      ({ discriminant }) => discriminant,
      ({ cases }, arm) => {
        for (const one of cases) {
          if (one.consequent.length > 0) module.text.prependRight(one.consequent[0].start, `${arm(one)};`);
        }
      },
    ),
    CatchClause: onBody,
    ForStatement: onBody,
    ForInStatement: onBody,
    ForOfStatement: onBody,
    WhileStatement: onBody,
    FunctionDeclaration: onFunction,
    FunctionExpression: onFunction,
    ArrowFunctionExpression: onFunction,
    Program: (program) => {
      if (table.length === 0) return;
      for (const [entry, used] of findUses(program, entries)) use(entry, used);
      const text = JSON.stringify(JSON.stringify(table));
      module.startWith(program, `var ${FIRST} = ${PROBES}.registerBranches(${text}, ${table.length});`);
    },
  };
};

/** For each function, those that it can reach by the names of the module's top level, directly or in a table. */
function findUses(program: Program, entries: ReadonlyMap<Node, number>): Map<number, number[]> {
  const [names, functions] = [new Map<Node, Set<string>>(), new Map<Node, number[]>()];
  const declarations = new Map<string, Node>();
  const declarationOf = (ancestors: Node[]): Node =>
    ancestors.find(({ type }) => /^(VariableDeclarator|(Function|Class)Declaration)$/.test(type)) ?? program;
  const visit = (node: Node, _: unknown, ancestors: Node[]): void => {
    if (ancestors.some((other) => other !== node && isFunction(other))) return;
    const declaration = declarationOf(ancestors);
    const { id } = declaration as { id?: AnyNode };
    if (id?.type === 'Identifier') declarations.set(id.name, declaration);
    const entry = entries.get(node);
    if (entry !== undefined) functions.set(declaration, [...(functions.get(declaration) ?? []), entry]);
  };
  ancestor(program, {
    Function: visit,
    VariableDeclarator: visit,
    Identifier: ({ name }, _, ancestors) => {
      const user = ancestors.findLast(isFunction) ?? declarationOf(ancestors);
      names.set(user, (names.get(user) ?? new Set<string>()).add(name));
    },
  });

  const usesOf = (user: Node): number[] => {
    const reached = new Set<Node>();
    const follow = (from: Node): void => {
      for (const name of names.get(from) ?? []) {
        const declaration = declarations.get(name);
        if (declaration === undefined || reached.has(declaration)) continue;
        reached.add(declaration);
        if (!isFunction(declaration)) follow(declaration);
      }
    };
    follow(user);
    return [...reached].flatMap((declaration) => functions.get(declaration) ?? []);
  };
  return new Map([...entries].map(([node, entry]) => [entry, usesOf(node)]));
}
