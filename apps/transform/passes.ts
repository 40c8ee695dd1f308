import type { AnyNode, AssignmentExpression, Identifier, MemberExpression, Node, UpdateExpression } from 'acorn';
import { type Module, type Pass, PROBES, wrap } from './pass.js';

/** Counts the turns of every loop, so that one that never ends can be stopped and named. */
const loops: Pass = (module) => {
  const visit = (loop: Node & { body: Node }, _: unknown, ancestors: Node[]): void => {
    const site = module.siteOf(loop);
    wrap(module, loop.body, `{${PROBES}.loop(${site});`, '}');
    // A label must stay on its loop, for `continue`.
    let outermost = ancestors.length - 1;
    while (ancestors[outermost - 1].type === 'LabeledStatement') outermost--;
    wrap(module, ancestors[outermost], `{${PROBES}.enterLoop(${site});`, '}');
  };
  return {
    ForStatement: visit,
    ForInStatement: visit,
    ForOfStatement: visit,
    WhileStatement: visit,
    DoWhileStatement: visit,
  };
};

/** No global is called when an async function is put off, so no trap can see it. */
const awaits: Pass = (module) => {
  const mark = (node: Node, awaited: Node): void =>
    wrap(module, awaited, ` ${PROBES}.await(${module.siteOf(node)}, `, ')');
  return {
    AwaitExpression: (node) => mark(node, node.argument),
    ForOfStatement: (node) => node.await && mark(node, node.right),
  };
};

const isField = (node: AnyNode): node is MemberExpression =>
  node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';

const powers: Pass = (module) => ({
  BinaryExpression: (node) => {
    if (node.operator !== '**') return;
    module.text.update(node.left.end, node.right.start, ', ');
    wrap(module, node, ` ${PROBES}.power(${module.siteOf(node)}, `, ')');
  },
  AssignmentExpression: (node) => {
    const { operator, left, right } = node;
    if (operator !== '**=') return;
    const base = isField(left) ? heldField(module, left) : module.text.original.slice(left.start, left.end);
    module.text.update(left.end, right.start, ` = ${PROBES}.power(${module.siteOf(node)}, ${base}, `);
    module.text.appendLeft(node.end, ')');
  },
});

/** The field that `hold` has just been given. */
function heldField({ text }: Module, { computed, property }: MemberExpression): string {
  return `${PROBES}.object${computed ? `[${PROBES}.key]` : `.${text.original.slice(property.start, property.end)}`}`;
}

const NO_NUMBER = /^(Array|ArrowFunction|Class|Function|New|Object)Expression$|^TemplateLiteral$/;

/**
 * Shows each value that is stored in a field, before a typed array has wrapped it. `a[i] += 1` becomes
 * `wrote(site, hold(a, i), key, object[key] += 1)`: each part is evaluated once and in its order, and the store stays
 * in the game's own function, where the engine has learnt its types.
 */
const writes: Pass = (module) => {
  const { text } = module;
  const rewrite = (
    node: AssignmentExpression | UpdateExpression,
    field: MemberExpression,
    lead = '',
    step = '',
  ): void => {
    const { object, property, computed } = field;
    const store = `, ${PROBES}.key, ${lead}${heldField(module, field)}`;
    if (computed) text.update(object.end, property.start, ', (').update(property.end, field.end, `))${store}`);
    else text.update(object.end, field.end, `, "${text.original.slice(property.start, property.end)}")${store}`);
    if (lead) text.update(node.start, field.start, ' ');
    wrap(module, node, ` ${PROBES}.wrote(${module.siteOf(node)}, ${PROBES}.hold(`, `${step})`);
  };
  return {
    AssignmentExpression: (node) => {
      if (isField(node.left) && (node.operator === '**=' || !NO_NUMBER.test(node.right.type))) rewrite(node, node.left);
    },
    CallExpression: (node, _, ancestors) => {
      const { callee, arguments: given } = node;
      const isSet = isField(callee) && !callee.computed && (callee.property as Identifier).name === 'set';
      if (!isSet || given.length !== 3 || given.some(({ type }) => type === 'SpreadElement')) return;
      if (ancestors.some(({ type }) => type === 'ChainExpression')) return;
      text.update(callee.object.end, given[0].start, ', ');
      wrap(module, node, ` ${PROBES}.setCell(${module.siteOf(node)}, `, '');
    },
    UpdateExpression: (node) => {
      if (!isField(node.argument)) return;
      if (node.prefix) rewrite(node, node.argument, node.operator);
      else rewrite(node, node.argument, '', node.operator === '++' ? ', 1' : ', -1');
    },
  };
};

/** In the order in which they visit a node: the later one's text goes outside. */
export const PASSES: readonly Pass[] = [awaits, powers, writes, loops];
