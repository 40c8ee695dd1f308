import { InputError, type Place, quote } from '../errors.js';
import { linesOf, plainText } from '../files/text.js';

/** One character of a map or board, and where it was written. It serves as the place of an `InputError`. */
export interface GridMark extends Required<Place> {
  /** As `marks` spells it, whichever case it was written in. */
  readonly mark: string;
}

/** How to read a grid. */
export interface GridSettings {
  /** The name of the option that holds the text, for messages. */
  readonly source: string;
  /** Every character that may appear. */
  readonly marks: string;
  /** Set where a mark's column matters. A tab, whose width is anyone's guess, is then refused. */
  readonly aligned?: boolean;
  /** What starts a comment: `//` by default, or `''` for a format that has none. */
  readonly comment?: string;
  /** Makes a space the mark `' '`, except at the end of a row. It implies `aligned`. */
  readonly keepSpaces?: boolean;
  /** Tells marks apart by their case. Without it, A to Z match in either. */
  readonly matchCase?: boolean;
}

/** Reads single lines of one format. */
interface RowReader {
  /** The marks, for messages. */
  readonly legend: string;
  read(content: string, line: number): GridMark[];
  /** Whether a line is meant as a row. One with a wrong mark still is, so that `read` names the slip. */
  isRow(content: string): boolean;
  /** A line that is no row, without the comment signs that start it. */
  textOf(content: string): string;
}

/** Only A to Z, since engines know different versions of Unicode's cases. */
const foldCase = (character: string): string => (/[a-z]/.test(character) ? character.toUpperCase() : character);

export function createRowReader(settings: GridSettings): RowReader {
  const { source, comment = '//', keepSpaces = false, matchCase = false } = settings;
  const aligned = settings.aligned || keepSpaces;
  const marks = keepSpaces ? settings.marks.replaceAll(' ', '') : settings.marks;
  const keyOf = matchCase ? (character: string): string => character : foldCase;
  const known = new Map([...marks].map((mark) => [keyOf(mark), mark]));
  if (known.size < new Set(marks).size || /\s/.test(marks)) {
    const advice = /\s/.test(marks) ? 'a space needs keepSpaces, and no other blank can be one' : 'set matchCase';
    throw new RangeError(`readGrid cannot tell the marks ${quote(marks)} apart; ${advice}`);
  }
  if (known.has(comment)) throw new RangeError(`${quote(comment)} cannot be both a mark and the comment sign`);
  const legend = [...known.values()].join(' ');
  const withoutComment = (content: string): string => (comment ? content.split(comment, 1)[0] : content).trimEnd();

  const read = (content: string, line: number): GridMark[] => {
    const row: GridMark[] = [];
    let column = 0;
    for (const character of withoutComment(content)) {
      column++;
      if (aligned && character === '\t')
        throw new InputError('a tab has no fixed width; use spaces', { source, line, column });
      const isSpace = character.trim() === '';
      if (isSpace && !keepSpaces) continue;
      const mark = isSpace ? ' ' : known.get(keyOf(character));
      if (mark === undefined) {
        const advice = `use one of ${legend}${comment && `, or start a comment with ${comment}`}`;
        throw new InputError(`unknown tile ${quote(character)}; ${advice}`, { source, line, column });
      }
      row.push({ mark, source, line, column });
    }
    return row;
  };

  const isRow = (content: string): boolean => {
    const isMark = [...withoutComment(content).replace(/\s/g, '')].map((character) => known.has(keyOf(character)));
    // Prose is seldom mostly marks, and seldom has one at each end, as a row between two walls has.
    return 2 * isMark.filter(Boolean).length > isMark.length || (isMark[0] === true && isMark[isMark.length - 1]);
  };

  const textOf = (content: string): string => {
    let text = content.trim();
    while (comment && text.startsWith(comment)) text = text.slice(comment.length);
    return text.trim();
  };

  return { legend, read, isRow, textOf };
}

/**
 * Reads a grid drawn as text into its rows of marks, top first. Comments, blank lines, line endings and a byte-order
 * mark are passed over, and by default so are letter case and spaces; each mark keeps its line and column.
 */
export function readGrid(text: string, settings: GridSettings): GridMark[][] {
  const reader = createRowReader(settings);
  const rows: GridMark[][] = [];
  for (const { line, content } of linesOf(plainText(text, settings.source))) {
    const row = reader.read(content, line);
    if (row.length > 0) rows.push(row);
  }
  return rows;
}
