import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';

const LINE_END = /\r{0,2}\n|\r/g;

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
  const lineEnd = new RegExp(LINE_END);
  let from = 0;
  for (let line = 1; from <= text.length; line++) {
    const end = lineEnd.exec(text);
    yield { line, content: text.slice(from, end?.index) };
    from = end ? lineEnd.lastIndex : Number.POSITIVE_INFINITY;
  }
}

/** The line and column of an offset into a text. */
export function positionOf(text: string, offset: number): { readonly line: number; readonly column: number } {
  let line = 1;
  let start = 0;
  for (const lineEnd = new RegExp(LINE_END); lineEnd.test(text) && lineEnd.lastIndex <= offset; line++)
    start = lineEnd.lastIndex;
  return { line, column: offset - start + 1 };
}
