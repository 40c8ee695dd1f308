import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../errors.js';
import { plainText, positionOf } from './text.js';

/** Far deeper than any save or replay, and shallow enough for every parser's stack. */
const DEEPEST = 64;

/** The one member of a file that can have millions of items, and how many of them are parsed at a time. */
const LONG_MEMBER = 'inputs';
const ITEMS_AT_ONCE = 4096;

/** A very long list, which is parsed a part at a time, since all of its texts at once might not fit in memory. */
export class LongList {
  constructor(
    private readonly parse: (from: number, to: number) => unknown[],
    /** The offsets of its two brackets, and of the commas between parts. */
    private readonly cuts: readonly number[],
  ) {}

  forEach(visitor: (item: unknown, index: number) => void): void {
    let index = 0;
    for (let part = 1; part < this.cuts.length; part++) {
      for (const item of this.parse(this.cuts[part - 1] + 1, this.cuts[part])) visitor(item, index++);
    }
  }
}

/** JSON as any editor saved it, or an error with the line where it breaks. A replay's `inputs` may come as a `LongList`. */
export function parseJson(text: string, source: string): unknown {
  const plain = plainText(text, source);
  if (plain.trim() === '') throw new InputError('the file is empty', { source });
  const cuts = scan(plain, source);
  const parse = (json: string): unknown => {
    try {
      return JSON.parse(json);
    } catch (cause) {
      throw syntaxError(plain, source, cause);
    }
  };
  if (cuts.length <= 2) return parse(plain);
  const document = parse(plain.slice(0, cuts[0] + 1) + plain.slice(cuts[cuts.length - 1]));
  // A part is never empty, and with a filler one that is fails as it should.
  const parsePart = (from: number, to: number): unknown[] =>
    (parse(`[0,${plain.slice(from, to)}]`) as unknown[]).slice(1);
  return { ...(document as object), [LONG_MEMBER]: new LongList(parsePart, cuts) };
}

/** Engines word their errors differently, and some give no position. */
function syntaxError(text: string, source: string, cause: unknown): InputError {
  const onError: JSONVisitor['onError'] = (error, offset, length) => {
    const end = printParseErrorCode(error) === 'UnexpectedEndOfString' ? offset + length : offset;
    const isCut = end >= text.trimEnd().length;
    const reason = isCut ? 'the JSON ends too early; the file is cut short' : 'this is not valid JSON';
    throw new InputError(reason, { source, ...positionOf(text, isCut ? end : offset) }, { cause });
  };
  visit(text, { onError }, { disallowComments: true });
  return new InputError('the file is not valid JSON', { source }, { cause });
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}'].map((mark) =>
  mark.charCodeAt(0),
);

/** Refuses nesting that `JSON.parse` would run out of memory on, and finds where to cut the long member. */
function scan(text: string, source: string): number[] {
  let depth = 0;
  let lastText = 0;
  let cuts: number[] = [];
  /** How many commas the long member has had, while it lasts. */
  let commas = -1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      lastText = at;
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COMMA) {
      if (commas >= 0 && depth === 2 && ++commas % ITEMS_AT_ONCE === 0) cuts.push(at);
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > DEEPEST)
        throw new InputError(`the JSON is nested over ${DEEPEST} deep`, { source, ...positionOf(text, at) });
      if (depth === 2 && code === OPEN_LIST && text.startsWith(`"${LONG_MEMBER}"`, lastText))
        [cuts, commas] = [[at], 0];
    } else if ((code === CLOSE_LIST || code === CLOSE_OBJECT) && --depth === 1 && commas >= 0) {
      cuts.push(at);
      commas = -1;
    }
  }
  // Cut short in the middle of that member, so that `JSON.parse` would fill the memory before it found out.
  if (commas >= ITEMS_AT_ONCE) throw syntaxError(text, source, undefined);
  return cuts;
}
