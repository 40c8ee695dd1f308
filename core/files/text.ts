import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';

export function checkLength(text: string, source: string): void {
  if (text.length > LIMITS.fileLength) {
    throw new InputError(`has ${text.length} characters; the limit is ${LIMITS.fileLength}`, { source });
  }
}

/** A file's text without a byte-order mark, refused at once if it is no text or too long. */
export function plainText(text: string, source: string): string {
  if (typeof text !== 'string') throw new InputError('must be given as text; decode the file first', { source });
  checkLength(text, source);
  return text.replace(/^\ufeff+/, '');
}

/** The lines of a text, whichever system wrote their ends. Lazy, so that a refusal need not wait for the whole file. */
export function* linesOf(text: string): Generator<{ readonly line: number; readonly content: string }> {
  const lineEnd = /\r{0,2}\n|\r/g;
  let from = 0;
  for (let line = 1; from <= text.length; line++) {
    const end = lineEnd.exec(text);
    yield { line, content: text.slice(from, end?.index) };
    from = end ? lineEnd.lastIndex : Number.POSITIVE_INFINITY;
  }
}

/** The line and column of an offset into a text. */
export function positionOf(text: string, offset: number): { readonly line: number; readonly column: number } {
  let position = { line: 1, column: 1 };
  for (const { line, content } of linesOf(text.slice(0, offset))) position = { line, column: content.length + 1 };
  return position;
}
