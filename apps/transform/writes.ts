import type { AnyNode, AssignmentExpression, MemberExpression, Node, UpdateExpression } from 'acorn';
import { type Module, type Pass, PROBES, sourceOf, wrap } from './pass.js';

type Write = AssignmentExpression | UpdateExpression;

const NO_NUMBER = /^(Array|ArrowFunction|Class|Function|New|Object)Expression$|^TemplateLiteral$/;
const VALUE = '__tickproofValue';

export const isField = (node: AnyNode): node is MemberExpression =>
  node.type === 'MemberExpression' && node.object.type !== 'Super' && node.property.type !== 'PrivateIdentifier';

/** Whether it only reads variables and fields, and does arithmetic, so that it can be evaluated twice. */
function isPure(node: AnyNode): boolean {
  if (node.type === 'ParenthesizedExpression') return isPure(node.expression);
  if (node.type === 'BinaryExpression') return node.operator !== '**' && isPure(node.left) && isPure(node.right);
  if (isField(node)) return isPure(node.object) && isPure(node.property);
  return ['Identifier', 'Literal', 'ThisExpression'].includes(node.type);
}

/** Such as `Position.x[entity]`. A call on the right of a deeper one might take away a step of its path. */
const isShallow = ({ object, property }: MemberExpression): boolean =>
  !isField(property) && (!isField(object) || !isField(object.object));

/** The field that `hold` has just been given. */
export const heldField = (module: Module, { computed, property }: MemberExpression): string =>
  `${PROBES}.object${computed ? `[${PROBES}.key]` : `.${sourceOf(module, property)}`}`;

/**
 * The quick way, for most writes: `a[i] += 1;` becomes `{ const v = a[i] += 1; if (a?.[i] !== v) wrote(site, a, i, v); }`.
 * There is no call unless the field fails to hold the value.
 */
function readBack(module: Module, statement: Node, write: Write, field: MemberExpression): void {
  const [object, property] = [field.object, field.property].map((part) => sourceOf(module, part));
  const key = field.computed ? property : `"${property}"`;
  // A postfix operator would give the old value.
  if (write.type === 'UpdateExpression' && !write.prefix) {
    module.text.update(field.end, write.end, ' ').prependRight(write.start, write.operator);
  }
  const report = `${PROBES}.wrote(${module.siteOf(write)}, ${object}, ${key}, ${VALUE})`;
  wrap(module, statement, `{const ${VALUE} = `, `;if (${object}?.[${key}] !== ${VALUE}) ${report};}`);
}

/** The way for any write: `f()[i++] += 1` becomes `wrote(site, hold(f(), i++), key, object[key] += 1)`. */
function passParts(module: Module, write: Write, field: MemberExpression): void {
  const { text } = module;
  const { object, property, computed } = field;
  const isUpdate = write.type === 'UpdateExpression';
  const lead = isUpdate && write.prefix ? write.operator : '';
  const step = isUpdate && !write.prefix ? `, ${write.operator[0]}1` : '';
  const store = `, ${PROBES}.key, ${lead}${heldField(module, field)}`;
  if (computed) text.update(object.end, property.start, ', (').update(property.end, field.end, `))${store}`);
  else text.update(object.end, field.end, `, "${sourceOf(module, property)}")${store}`);
  if (lead) text.update(write.start, field.start, ' ');
  wrap(module, write, ` ${PROBES}.wrote(${module.siteOf(write)}, ${PROBES}.hold(`, `${step})`);
}

/** Shows each value that is stored in a field, before a typed array has wrapped it. */
export const writes: Pass = (module) => {
  const visit = (write: Write, field: AnyNode, ancestors: Node[]): void => {
    if (!isField(field)) return;
    const parent = ancestors[ancestors.length - 2];
    const isPlain =
      parent.type === 'ExpressionStatement' &&
      write.operator !== '**=' &&
      isPure(field) &&
      (isShallow(field) || write.type === 'UpdateExpression' || isPure(write.right));
    if (isPlain) readBack(module, parent, write, field);
    else passParts(module, write, field);
  };
  return {
    AssignmentExpression: (node, _, ancestors) => {
      if (node.operator === '**=' || !NO_NUMBER.test(node.right.type)) visit(node, node.left, ancestors);
    },
    UpdateExpression: (node, _, ancestors) => visit(node, node.argument, ancestors),
  };
};
