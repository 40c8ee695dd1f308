import { parse } from 'acorn';
import MagicString from 'magic-string';
import { keyOf } from './bindings.js';
import { REACH, SWITCH } from './rewrite.js';

/**
 * Turns a bundle into a module whose default export runs it again at each call, and returns its game. A mutant in a
 * module's constants needs that. A new import would do it too, but is never freed, and starts with cold code.
 */
export function asLoader(bundle: string): string {
  const text = new MagicString(bundle);
  const imports: string[] = [];
  let game = 'undefined';
  for (const node of parse(bundle, { ecmaVersion: 'latest', sourceType: 'module' }).body) {
    if (!/^(Import|Export)/.test(node.type)) continue;
    text.remove(node.start, node.end);
    if (node.type === 'ImportDeclaration') imports.push(bundle.slice(node.start, node.end));
    if (node.type === 'ExportDefaultDeclaration') game = bundle.slice(node.declaration.start, node.declaration.end);
    if (node.type !== 'ExportNamedDeclaration') continue;
    for (const { exported, local } of node.specifiers)
      if (keyOf(exported, false) === 'default') game = keyOf(local, false);
  }
  return `${imports.join('\n')}\nexport default async function (${SWITCH}, ${REACH}) {\n${text}\nreturn ${game};\n}\n`;
}
