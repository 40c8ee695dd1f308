// Tells the rules from the rest of a bundle, by following references from the game's rule parts. It follows keys too,
// so that of one object the rules' entries are taken and the view's are not. Where it cannot tell, it takes the whole.
import { type AnyNode, type CallExpression, type ObjectExpression, parse } from 'acorn';
import { ANY_KEY, type Binding, Bindings, isFunction, keyOf, type Path } from './bindings.js';
import { REACH } from './rewrite.js';
import { childrenOf } from './sites.js';

const SCHEMA_RULES: readonly Path[] = [['data'], ['state']];
const GAME_RULES: readonly Path[] = [
  ['setup'],
  ['systems'],
  ['outcome'],
  ...SCHEMA_RULES.map((path) => ['schema', ...path]),
];
const DEFINERS = new Map(Object.entries({ defineGame: GAME_RULES, defineSchema: SCHEMA_RULES }));
/** A loop such as `node = node.next` would make paths without end. */
const LONGEST_PATH = 6;

const matches = (key: string, other: string): boolean => key === other || key === ANY_KEY || other === ANY_KEY;

const isMemberOf = ({ callee }: CallExpression, name: string): boolean =>
  callee.type === 'MemberExpression' && callee.object.type === 'Identifier' && callee.object.name === name;

/** The name of a function that is called, without the number that the bundler may have given it. */
function nameOf(callee: AnyNode): string {
  if (callee.type === 'SequenceExpression') return nameOf(callee.expressions[callee.expressions.length - 1]);
  return keyOf(callee.type === 'MemberExpression' ? callee.property : callee, false).replace(/\d+$/, '');
}

/** Whether working it out does nothing else, so that it matters only if its value is used. */
function isInert(node: AnyNode): boolean {
  const acts =
    node.type === 'CallExpression'
      ? !isMemberOf(node, REACH)
      : /^(Assignment|Update|New|Yield|Await)Expression$/.test(node.type);
  return isFunction(node) || (!acts && childrenOf(node).every(isInert));
}

function resultsOf(node: AnyNode): AnyNode[] {
  if (node.type === 'ReturnStatement') return node.argument ? [node.argument] : [];
  return isFunction(node) ? [] : childrenOf(node).flatMap(resultsOf);
}

const usesThis = (node: AnyNode): boolean => node.type === 'ThisExpression' || childrenOf(node).some(usesThis);

class RuleFinder {
  readonly sites = new Set<number>();
  private readonly bindings: Bindings;
  private readonly asked = new Map<AnyNode | Binding, Map<string, Path>>();
  private readonly entered = new Set<AnyNode>();
  private readonly queue: (readonly [AnyNode, Path])[] = [];

  constructor(program: AnyNode) {
    this.bindings = new Bindings(program);
    for (const node of childrenOf(program)) {
      if (node.type === 'ExportDefaultDeclaration') this.needAll(node.declaration as AnyNode, GAME_RULES);
      if (node.type !== 'ExportNamedDeclaration') continue;
      for (const { exported, local } of node.specifiers)
        if (keyOf(exported, false) === 'default') this.needAll(local, GAME_RULES);
    }
    for (const [node, path] of this.queue) this.follow(node, path);
  }

  private isNew(subject: AnyNode | Binding, path: Path): boolean {
    const paths = this.asked.get(subject) ?? new Map<string, Path>();
    const { size } = paths;
    this.asked.set(subject, paths.set(JSON.stringify(path), path));
    return paths.size > size;
  }

  /** Notes that the rules use this part of a node's value. */
  private need(node: AnyNode, given: Path = []): void {
    const path = given.slice(0, LONGEST_PATH);
    if (this.isNew(node, path)) this.queue.push([node, path]);
  }

  private needAll(node: AnyNode, paths: readonly Path[]): void {
    for (const path of paths) this.need(node, path);
  }

  private needVariable({ values, writes }: Binding, path: Path): void {
    for (const value of values) this.need(value.node, [...value.path, ...path]);
    for (const write of writes)
      if (write.path.every((key, index) => matches(key, path[index] ?? key))) this.need(write.statement);
  }

  private follow(node: AnyNode, path: Path): void {
    const binding = this.bindings.of(node);
    if (binding) {
      if (this.isNew(binding, path)) this.needVariable(binding, path);
    } else if (node.type === 'MemberExpression') {
      this.need(node.object, [keyOf(node.property, node.computed), ...path]);
      if (node.computed) this.need(node.property);
    } else if (node.type === 'ObjectExpression') this.followObject(node, path);
    else if (node.type === 'CallExpression') this.followCall(node, path);
    else if (node.type === 'ArrayExpression' && /^(\*|\d+)$/.test(path[0])) {
      for (const item of childrenOf(node))
        item.type === 'SpreadElement' ? this.need(item.argument, path) : this.need(item, path.slice(1));
    } else if (node.type === 'ConditionalExpression') {
      this.need(node.test);
      for (const branch of [node.consequent, node.alternate]) this.need(branch, path);
    } else {
      const passesOn = /^(Logical|Sequence|Chain|Await)Expression$/.test(node.type);
      for (const child of childrenOf(node)) if (!this.waitsForUse(child, node)) this.need(child, passesOn ? path : []);
    }
  }

  private waitsForUse(node: AnyNode, parent: AnyNode): boolean {
    if ('computed' in parent && 'key' in parent && parent.key === node && !parent.computed) return true;
    return (
      node.type === 'FunctionDeclaration' || (node.type === 'VariableDeclarator' && (!node.init || isInert(node.init)))
    );
  }

  private followObject(node: ObjectExpression, path: Path): void {
    const keys = node.properties.map((part) => (part.type === 'Property' ? keyOf(part.key, part.computed) : undefined));
    if (path.length === 0 && keys.includes('systems') && keys.includes('schema')) {
      this.needAll(node, GAME_RULES);
      return;
    }
    for (const [index, part] of node.properties.entries()) {
      if (part.type === 'SpreadElement') {
        // An entry that is given again after the spread hides the one in it.
        if (path.length === 0 || path[0] === ANY_KEY || !keys.includes(path[0], index)) this.need(part.argument, path);
      } else if (matches(keys[index] as string, path[0] ?? ANY_KEY)) {
        if (part.computed) this.need(part.key);
        this.need(part.value, path.slice(1));
        if (usesThis(part.value)) this.need(node);
      }
    }
  }

  private followCall(node: CallExpression, path: Path): void {
    const [first] = node.arguments;
    if (isMemberOf(node, REACH) && first.type === 'Literal') this.sites.add(first.value as number);
    const callee = this.bindings.of(node.callee);
    const defined = DEFINERS.get(callee?.imported ?? nameOf(node.callee));
    if (defined && first) {
      this.needAll(first, path.length > 0 ? [path] : defined);
      return;
    }
    const maker = callee?.values.length === 1 ? callee.values[0].node : node.callee;
    if (path.length > 0 && isFunction(maker) && node.arguments.every(({ type }) => type !== 'SpreadElement')) {
      this.enter(maker.params, node);
      for (const result of maker.body.type === 'BlockStatement' ? resultsOf(maker.body) : [maker.body])
        this.need(result, path);
      return;
    }
    const isCopy = isMemberOf(node, 'Object') && /^(assign|freeze|seal)$/.test(nameOf(node.callee));
    this.need(node.callee);
    for (const argument of node.arguments) this.need(argument, isCopy ? path : []);
  }

  /** Gives a function's parameters the arguments of a call, so that a game which a function makes is followed too. */
  private enter(parameters: readonly AnyNode[], call: CallExpression): void {
    if (this.entered.has(call)) return;
    this.entered.add(call);
    for (const [index, argument] of call.arguments.entries()) {
      const parameter = parameters[Math.min(index, parameters.length - 1)];
      if (parameter?.type === 'RestElement' || index >= parameters.length) this.need(argument);
      else {
        for (const binding of this.bindings.bind(parameter, argument))
          for (const path of this.asked.get(binding)?.values() ?? []) this.needVariable(binding, path);
      }
    }
  }
}

/** Given a bundle whose files went through `withNotes`, the `first` of each site that lies in the game's rules. */
export function findRuleSites(bundle: string): ReadonlySet<number> {
  return new RuleFinder(parse(bundle, { ecmaVersion: 'latest', sourceType: 'module' })).sites;
}
