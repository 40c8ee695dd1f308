import { checkLength } from './text.js';

/** A text for each item of a very long list would take several times the memory of the file. */
const ITEMS_AT_ONCE = 4096;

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
    let items = '';
    for (let from = 0; from < value.length; from += ITEMS_AT_ONCE) {
      const lines = value.slice(from, from + ITEMS_AT_ONCE).map((item: unknown) => `${inner}  ${JSON.stringify(item)}`);
      items += `${from > 0 ? ',\n' : ''}${lines.join(',\n')}`;
    }
    return `${inner}"${name}": [\n${items}\n${inner}]`;
  });
  // Unlike `join`, adding copies no text.
  return `{\n${members.reduce((all, member) => `${all},\n${member}`)}\n${indent}}`;
}
