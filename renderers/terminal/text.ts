import stringWidth from 'string-width';

/** Control characters, those that reorder text, and halves of a pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;
const graphemes = new Intl.Segmenter();

/** Text as terminal cells, with nothing that could steer the terminal. A wide character is followed by `''`. */
export function cellsOf(text: string): string[] {
  if (/^[ -~]*$/.test(text)) return text.split('');
  const safe = String(text)
    .replace(/\r\n|[\t\n\r]/g, ' ')
    .replace(UNPRINTABLE, '\ufffd');
  return [...graphemes.segment(safe)].flatMap(({ segment }) => {
    const width = stringWidth(segment);
    return width === 0 ? [] : [segment, ...Array<string>(width - 1).fill('')];
  });
}

/** At most this many cells, with an ellipsis where some are cut off. */
export function shorten(cells: readonly string[], width: number): readonly string[] {
  if (cells.length <= width) return cells;
  let end = width - 1;
  while (cells[end] === '') end--;
  return end < 0 ? [] : [...cells.slice(0, end), '…'];
}

/** Breaks cells into at most so many lines, at spaces where it can. */
export function wrap(cells: readonly string[], width: number, mostLines: number): (readonly string[])[] {
  const lines: (readonly string[])[] = [];
  let start = 0;
  while (cells.length - start > width && lines.length < mostLines - 1) {
    let end = cells.lastIndexOf(' ', start + width);
    if (end <= start) end = start + width - (cells[start + width] === '' ? 1 : 0);
    lines.push(cells.slice(start, end));
    for (start = end; cells[start] === ' '; ) start++;
  }
  return [...lines, shorten(cells.slice(start), width)];
}
