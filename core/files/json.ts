import { InputError, messageOf } from '../errors.js';
import { checkLength, plainText } from './text.js';

/** JSON as any editor saved it, or an error with the line where it breaks. */
export function parseJson(text: string, source: string): unknown {
  const plain = plainText(text, source);
  if (plain.trim() === '') throw new InputError('the file is empty', { source });
  try {
    return JSON.parse(plain);
  } catch (cause) {
    const at = findBreak(plain, messageOf(cause));
    if (at === undefined) throw new InputError('the file is not valid JSON', { source }, { cause });
    const lines = plain.slice(0, at).split(/\r\n|\r|\n/);
    const reason =
      at >= plain.trimEnd().length ? 'the JSON ends too early; the file is cut short' : 'this is not valid JSON';
    throw new InputError(reason, { source, line: lines.length, column: lines[lines.length - 1].length + 1 }, { cause });
  }
}

/** Engines word their errors differently, and some give no position; then the first stray token is looked for. */
function findBreak(text: string, message: string): number | undefined {
  const position = /position (\d+)/.exec(message);
  if (position) return Number(position[1]);
  const token =
    /\s*(?:"[^"\\]*(?:\\.[^"\\]*){0,1000}"|,(?!\s*[,\]}])|:(?!\s*[,:\]}])|[[\]{}]|-?\d[\d.eE+-]*|true|false|null)/y;
  let at = 0;
  while (token.test(text)) at = token.lastIndex;
  const stray = text.slice(at).search(/\S/);
  if (stray >= 0) return at + stray;
  return /[}\]]/.test(text.slice(at - 1, at)) && !/end of/i.test(message) ? undefined : text.length;
}

/** A document with one member per line, and one item per line in the lists of these names, so that diffs read well. */
export function formatJson(document: object, longLists: readonly string[], source: string): string {
  const text = `${layOut(document, longLists, '')}\n`;
  // What cannot be opened again is not written.
  checkLength(text, source);
  return text;
}

function layOut(document: object, longLists: readonly string[], indent: string): string {
  const inner = `${indent}  `;
  const members = Object.entries(document).map(([name, value]) => {
    if (name === 'start') return `${inner}"start": ${layOut(value, longLists, inner)}`;
    if (!longLists.includes(name) || value.length === 0) return `${inner}"${name}": ${JSON.stringify(value)}`;
    const items = value.map((item: unknown) => `${inner}  ${JSON.stringify(item)}`);
    return `${inner}"${name}": [\n${items.join(',\n')}\n${inner}]`;
  });
  return `{\n${members.join(',\n')}\n${indent}}`;
}
