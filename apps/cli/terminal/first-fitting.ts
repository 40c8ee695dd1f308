import stringWidth from 'string-width';

/** The first line that fits, or else the last. A line is its parts that are not empty. */
export function firstFitting(columns: number, lines: readonly (readonly string[])[]): string {
  const texts = lines.map((parts) => parts.filter((part) => part !== '').join('  '));
  return texts.find((text) => stringWidth(text) <= columns) ?? texts[texts.length - 1];
}
