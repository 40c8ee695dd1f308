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
  /** Every character that may appear. A space cannot be one, and A to Z match in either case. */
  readonly marks: string;
  /** Set where a mark's column matters. A tab, whose width is anyone's guess, is then refused. */
  readonly aligned?: boolean;
}

/** Only A to Z, since engines know different versions of Unicode's cases. */
const foldCase = (character: string): string => (/[a-z]/.test(character) ? character.toUpperCase() : character);

/**
 * Reads a grid drawn as text into its rows of marks, top first. Letter case, spaces, `//` comments, blank lines, line
 * endings and a byte-order mark are passed over; each mark keeps its line and column.
 */
export function readGrid(text: string, { source, marks, aligned = false }: GridSettings): GridMark[][] {
  const known = new Map([...marks].map((mark) => [foldCase(mark), mark]));
  if (known.size < new Set(marks).size || /\s/.test(marks)) {
    throw new RangeError(
      `readGrid passes over spaces and letter case, so it cannot tell the marks ${quote(marks)} apart`,
    );
  }
  const rows: GridMark[][] = [];
  for (const { line, content } of linesOf(plainText(text, source))) {
    const row: GridMark[] = [];
    let column = 0;
    for (const character of content.split('//', 1)[0].trimEnd()) {
      column++;
      if (aligned && character === '\t')
        throw new InputError('a tab has no fixed width; use spaces', { source, line, column });
      if (character.trim() === '') continue;
      const mark = known.get(foldCase(character));
      if (mark === undefined) {
        const advice = `use one of ${[...known.values()].join(' ')}, or start a comment with //`;
        throw new InputError(`unknown tile ${quote(character)}; ${advice}`, { source, line, column });
      }
      row.push({ mark, source, line, column });
    }
    if (row.length > 0) rows.push(row);
  }
  return rows;
}
