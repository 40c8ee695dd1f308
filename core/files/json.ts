import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../errors.js';
import { checkLength, plainText, positionOf } from './text.js';

/** Far deeper than any save or replay, and shallow enough for every parser's stack. */
const DEEPEST = 64;

/** JSON as any editor saved it, or an error with the line where it breaks. */
export function parseJson(text: string, source: string): unknown {
  const plain = plainText(text, source);
  const refuse = (reason: string, offset: number, cause?: unknown): never => {
    throw new InputError(reason, { source, ...positionOf(plain, offset) }, { cause });
  };
  if (plain.trim() === '') throw new InputError('the file is empty', { source });
  const tooDeep = findTooDeep(plain);
  if (tooDeep >= 0) refuse(`the JSON is nested over ${DEEPEST} deep`, tooDeep);
  try {
    return JSON.parse(plain);
  } catch (cause) {
    // Engines word their errors differently, and some give no position.
    const onError: JSONVisitor['onError'] = (error, offset, length) => {
      const end = printParseErrorCode(error) === 'UnexpectedEndOfString' ? offset + length : offset;
      if (end < plain.trimEnd().length) refuse('this is not valid JSON', offset, cause);
      refuse('the JSON ends too early; the file is cut short', end, cause);
    };
    visit(plain, { onError }, { disallowComments: true });
    throw new InputError('the file is not valid JSON', { source }, { cause });
  }
}

/** The offset of the first bracket past the limit, or -1. `JSON.parse` would run out of memory before it refused. */
function findTooDeep(text: string): number {
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      for (at++; at < text.length && text[at] !== '"'; at++) if (text[at] === '\\') at++;
    } else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > DEEPEST) return at;
  }
  return -1;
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
