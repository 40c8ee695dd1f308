import type { AnyNode, CallExpression, LogicalExpression, Node } from 'acorn';
import { MEASURED_FUNCTIONS, MEASURED_METHODS } from '../../core/testing/internal.js';
import { type JoinedComparison, joinedComparisons } from './joint-conditions.js';
import { isAuthors, isFunction, type Module, type Pass, PROBES, scopeOf, unparenthesized, wrap } from './pass.js';
import { pathCondition } from './path-conditions.js';

/** Holds the number that the probes have given to a module's first condition. */
const FIRST = '__tickproofCondition';
/** In each function, the log of conditions if they are being read, and otherwise undefined. */
const LOG = `${PROBES}Log`;

const PROBE_OF_OPERATOR: Readonly<Record<string, string>> = {
  ...Object.fromEntries(['<', '<=', '>', '>='].map((operator) => [operator, 'order'])),
  ...Object.fromEntries(['===', '!==', '==', '!='].map((operator) => [operator, 'equality'])),
};

/** An operand that is no nearer to one value than to another. */
const hasNoDistance = (node: AnyNode): boolean =>
  (node.type === 'Literal' && typeof node.value !== 'number' && typeof node.value !== 'string') ||
  (node.type === 'Identifier' && node.name === 'undefined') ||
  (node.type === 'UnaryExpression' && ['typeof', 'void', '!'].includes(node.operator));

/** The conditions that an expression joins with `&&`, `||` and `!`. */
function partsOf(expression: AnyNode): AnyNode[] {
  const node = unparenthesized(expression);
  if (node.type === 'UnaryExpression' && node.operator === '!') return partsOf(node.argument);
  return node.type === 'LogicalExpression' && node.operator !== '??'
    ? [node.left, node.right].flatMap(partsOf)
    : [node];
}

/** The name and the operands of a call whose distance from true the probes can measure. */
function measuredCall({ callee, arguments: given }: CallExpression): [name: string, operands: Node[]] | undefined {
  if (given.some(({ type }) => type === 'SpreadElement')) return undefined;
  const isMethod = callee.type === 'MemberExpression' && !callee.computed && callee.object.type !== 'Super';
  const id = isMethod ? callee.property : callee;
  // A bundler numbers a name that two modules import.
  const name = id.type === 'Identifier' ? id.name.replace(/\d+$/, '') : '';
  if (isMethod && MEASURED_METHODS.includes(name) && given.length === 1) return [name, [callee.object, given[0]]];
  return MEASURED_FUNCTIONS.get(name) === given.length ? [name, given] : undefined;
}

/** The code for the probes of one place in a function. Values wait in local variables, which cost nothing once compiled. */
class Place {
  private readonly depth: number;

  constructor(
    private readonly module: Module,
    readonly scope: Node,
    ancestors: readonly Node[],
  ) {
    const within = ancestors.slice(ancestors.indexOf(scope), -1);
    this.depth = within.filter(({ type }) => /^(Binary|Call)Expression$|^SwitchStatement$/.test(type)).length;
  }

  open(): void {
    this.module.startWith(this.scope, `var ${LOG} = ${PROBES}.reading;`);
  }

  declare(name: string): string {
    this.open();
    this.module.startWith(this.scope, `var ${PROBES}${name};`);
    return `${PROBES}${name}`;
  }

  /** Keeps the values of some operands, in variables that no probe inside them uses. */
  keep(operands: readonly Node[]): string[] {
    return operands.map((operand, index) => {
      const variable = this.declare(`${this.depth}_${index}`);
      wrap(this.module, operand, ` (${variable} = (`, '))');
      return variable;
    });
  }

  /** Makes `(start = comparisons, value = node, isOn && report(value, start), value)`, with a start if it is asked for. */
  report(node: Node, report: (value: string, start: string) => string, hasStart = false): void {
    const [value, start] = [this.declare('Result'), hasStart ? this.declare(`${this.depth}_start`) : ''];
    const lead = hasStart ? `${start} = ${LOG}?.comparisons, ` : '';
    wrap(this.module, node, ` (${lead}${value} = (`, `), ${LOG} && ${report(value, start)}, ${value})`);
  }
}

/** Tells the probes which way each condition went, and how near it came to going the other. */
export const conditions: Pass = (module) => {
  let count = 0;
  const nextId = (probe?: string): string => {
    const id = `${FIRST} + ${count}`;
    count += probe === 'equality' ? 2 : 1;
    return id;
  };
  const probed = new Set<Node>();
  const starts = new Set<number>();
  /** By block and name, the variables that are set to a condition, and where each then keeps its distance. */
  const flags = new Map<Node, Map<string, () => string>>();

  const at =
    <Visited extends Node>(visit: (node: Visited, place: Place, ancestors: Node[]) => void) =>
    (node: Visited, _: unknown, ancestors: Node[]): void => {
      const scope = scopeOf(ancestors);
      if (scope && isAuthors(module, node) && isAuthors(module, scope))
        visit(node, new Place(module, scope, ancestors), ancestors);
    };

  const compare = (node: Node, place: Place, probe: string, operands: readonly Node[], lead = ''): void => {
    const values = place.keep(operands).join(', ');
    place.report(node, (value) => `${LOG}.${probe}(${nextId(probe)}, ${value}, ${lead}${values})`);
    probed.add(node);
    starts.add(node.start);
  };

  /** Probes the parts of a condition that are no comparisons. A call or a variable is as near as its last comparison. */
  const test = (condition: AnyNode | null | undefined, place: Place, ancestors: Node[]): void => {
    for (const part of condition ? partsOf(condition) : []) {
      const isValue = isFunction(part) || /^(Literal|(Class|Object|Array)Expression)$/.test(part.type);
      if (isValue || probed.has(part) || !isAuthors(module, part)) continue;
      const name = part.type === 'Identifier' ? part.name : '';
      const flag = ancestors.map((block) => flags.get(block)?.get(name)).findLast(Boolean);
      const isCall = part.type === 'CallExpression';
      const distance = (start: string): string =>
        isCall ? `, ${LOG}.distanceSince(${start})` : flag ? `, ${flag()}` : '';
      place.report(part, (value, start) => `${LOG}.test(${nextId()}, ${value}${distance(start)})`, isCall);
      probed.add(part);
      starts.add(part.start);
    }
  };
  /** Code that asks some comparisons at once, so that the search can give up a little of one for more of another. */
  const jointOf = (parts: readonly JoinedComparison[], place: Place): string => {
    const [a, b] = [place.declare('Left'), place.declare('Right')];
    const misses = parts.map(({ left, operator, right, passes }) => {
      const result = `(${a} = ${left}) ${operator} (${b} = ${right})`;
      return `${LOG}.miss(${nextId()}, ${passes ? result : `!(${result})`}, ${a}, ${b})`;
    });
    return `${LOG}?.joint(${nextId()}, ${misses.join(' + ')})`;
  };
  const join = (chain: LogicalExpression, place: Place): void => {
    const parts = joinedComparisons(module, chain, chain.operator === '&&');
    if (parts.length < 2) return;
    wrap(module, chain, ` (${jointOf(parts, place)}, `, ')');
    starts.add(chain.start);
  };
  const onLoop = at<Node & { body: Node }>(({ body }, place) => {
    place.open();
    wrap(module, body, `{${LOG}?.test(${nextId()}, true);`, '}');
  });

  return {
    BinaryExpression: at((node, place, ancestors) => {
      const { operator, left, right } = node;
      // The turns of a counting loop are probed, and say as much.
      if (!Object.hasOwn(PROBE_OF_OPERATOR, operator) || ancestors.at(-2)?.type === 'ForStatement') return;
      if (!hasNoDistance(left) && !hasNoDistance(right))
        compare(node, place, PROBE_OF_OPERATOR[operator], [left, right]);
    }),
    CallExpression: at((node, place, ancestors) => {
      const call = ancestors.some(({ type }) => type === 'ChainExpression') ? undefined : measuredCall(node);
      if (call) compare(node, place, 'call', call[1], `"${call[0]}", `);
    }),
    SwitchStatement: at(({ discriminant, cases }, place) => {
      const [value] = place.keep([discriminant]);
      for (const { test: label } of cases) {
        if (label)
          place.report(label, (own) => `${LOG}.equality(${nextId('equality')}, ${value} === ${own}, ${value}, ${own})`);
      }
    }),
    VariableDeclarator: at(({ id, init }, place, ancestors) => {
      const isCondition = (part: AnyNode): boolean => probed.has(part) || part.type === 'CallExpression';
      if (id.type !== 'Identifier' || !init || !partsOf(init).some(isCondition)) return;
      let distance: string | undefined;
      // Most such variables are never tested, and get no probe.
      const distanceOf = (): string => {
        if (distance) return distance;
        const [own, start] = [place.declare(`Flag${init.start}`), place.declare(`Start${init.start}`)];
        const value = place.declare('Result');
        const measure = `${LOG} && (${own} = ${LOG}.distanceSince(${start}))`;
        wrap(module, init, ` (${start} = ${LOG}?.comparisons, ${value} = `, `, ${measure}, ${value})`);
        distance = own;
        return own;
      };
      const block = ancestors[ancestors.length - 3];
      if (block.type === 'BlockStatement') flags.set(block, (flags.get(block) ?? new Map()).set(id.name, distanceOf));
    }),
    LogicalExpression: at((node, place, ancestors) => {
      if (node.operator === '??') return;
      test(node, place, ancestors);
      const parent = ancestors.findLast((other) => other !== node && other.type !== 'ParenthesizedExpression');
      if ((parent as LogicalExpression).operator !== node.operator) join(node, place);
    }),
    IfStatement: at((node, place, ancestors) => {
      test(node.test, place, ancestors);
      for (const result of [true, false]) {
        const path = pathCondition(module, { ancestors: ancestors as AnyNode[], result });
        // To the left, it stays outside whatever is later put around that test.
        if (path) module.text.appendLeft(path.first.test.start, `${jointOf(path.comparisons, place)}, `);
      }
    }),
    ConditionalExpression: at((node, place, ancestors) => test(node.test, place, ancestors)),
    ForStatement: onLoop,
    ForInStatement: onLoop,
    ForOfStatement: onLoop,
    WhileStatement: onLoop,
    DoWhileStatement: onLoop,
    // After a line without a semicolon, a bracket would make a call.
    ExpressionStatement: ({ expression }) => starts.has(expression.start) && wrap(module, expression, '0,', ''),
    Program: (program) => {
      if (count > 0)
        module.startWith(program, `var ${FIRST} = ${PROBES}.conditions.register(${module.siteOf(program)}, ${count});`);
    },
  };
};
