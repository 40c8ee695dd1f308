import type { Node } from 'acorn';
import { branches } from './branches.js';
import { conditions } from './conditions.js';
import { type Pass, PROBES, sourceOf, wrap } from './pass.js';
import { heldField, isField, writes } from './writes.js';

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

const powers: Pass = (module) => ({
  BinaryExpression: (node) => {
    if (node.operator !== '**') return;
    module.text.update(node.left.end, node.right.start, ', ');
    wrap(module, node, ` ${PROBES}.power(${module.siteOf(node)}, `, ')');
  },
  AssignmentExpression: (node) => {
    const { operator, left, right } = node;
    if (operator !== '**=') return;
    const base = isField(left) ? heldField(module, left) : sourceOf(module, left);
    module.text.update(left.end, right.start, ` = ${PROBES}.power(${module.siteOf(node)}, ${base}, `);
    module.text.appendLeft(node.end, ')');
  },
});

/** In the order in which they visit a node: the later one's text goes outside. */
export const PASSES: readonly Pass[] = [awaits, powers, writes, conditions, branches, loops];
