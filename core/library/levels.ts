import { InputError } from '../errors.js';
import { linesOf, plainText } from '../files/text.js';
import { createRowReader, type GridMark, type GridSettings } from './text-grid.js';

/** One level of a set. */
export interface Level {
  /** Empty if the file gives none. */
  readonly title: string;
  /** As `readGrid` gives them. There is at least one. */
  readonly rows: GridMark[][];
}

/** A level's rows, with the paragraphs of text that belong to it. */
interface Section {
  readonly above: readonly string[];
  readonly rows: GridMark[][];
  readonly below: string[];
}

const TITLE_KEY = /^title\s*:\s*/i;

function titleOf({ above, below }: Section): string {
  const named = [...below, ...above].find((text) => TITLE_KEY.test(text));
  return named?.replace(TITLE_KEY, '') ?? (above.join(' ') || (below[0] ?? ''));
}

/**
 * Reads a file of many levels. A level is a run of lines that are rows of marks; blank lines, comments and lines of
 * text come between levels, and give them their titles.
 */
export function readLevels(text: string, settings: GridSettings): Level[] {
  const { source } = settings;
  const reader = createRowReader(settings);
  const sections: Section[] = [];
  /** The level that no blank line has closed yet. */
  let open: Section | undefined;
  let paragraph: string[] = [];
  let previous: 'blank' | 'text' | 'row' = 'blank';

  for (const { line, content } of linesOf(plainText(text, source))) {
    const note = reader.textOf(content);
    if (content.trim() === '') {
      open = undefined;
      previous = 'blank';
    } else if (reader.isRow(content)) {
      if (!open || previous !== 'row') {
        // Text that touches two levels heads the second.
        open = { above: open ? open.below.splice(0) : paragraph, rows: [], below: [] };
        sections.push(open);
        paragraph = [];
      }
      open.rows.push(reader.read(content, line));
      previous = 'row';
    } else if (note === '') {
      if (previous === 'row') previous = 'text';
    } else {
      if (previous === 'blank') paragraph = [];
      (open?.below ?? paragraph).push(note);
      previous = 'text';
    }
  }
  if (sections.length === 0) {
    throw new InputError(`there are no levels; draw one in rows of ${reader.legend}`, { source, line: 1, column: 1 });
  }
  return sections.map((section) => ({ title: titleOf(section), rows: section.rows }));
}
