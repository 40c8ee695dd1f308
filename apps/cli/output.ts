import { Console } from 'node:console';
import { fileURLToPath } from 'node:url';
import stringWidth from 'string-width';
import { messageOf } from '../../core/internal.js';

/** Control characters, and those that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from a user or a game as one line that cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\r?\n\s*/g, ' ').replace(UNPRINTABLE, escaped);
}

/** Results, to stdout. Each argument is one line. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** Progress, warnings and errors, to stderr. */
export function warn(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** One line of JSON. Numbers that JSON lacks become the texts "NaN", "Infinity" and "-Infinity". */
export function jsonLine(value: unknown): string {
  const keep = (_key: string, item: unknown): unknown =>
    typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;
  return `${JSON.stringify(value, keep).replace(UNPRINTABLE, escaped)}\n`;
}

export function printJson(value: unknown): void {
  process.stdout.write(jsonLine(value));
}

/** Rows as aligned columns. Those named by index are aligned to the right. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  // Measured as they will be printed.
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, stringWidth(row[column])), 0));
  const pad = (cell: string, column: number): string => {
    const space = ' '.repeat(widths[column] - stringWidth(cell));
    return rightAligned.includes(column) ? space + cell : cell + space;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

export const wholeNumberText = (value: number): string => Math.round(value).toLocaleString('en-US');

/** A word as a POSIX shell needs it, for commands that are printed to be pasted. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** An error's message, with the place in the user's code that threw it. */
export function describeError(error: unknown): string {
  let origin = error;
  while (origin instanceof Error && origin.cause instanceof Error) origin = origin.cause;
  const ownFolder = fileURLToPath(new URL('.', import.meta.url));
  const frames =
    origin instanceof Error ? [...(origin.stack ?? '').matchAll(/^ +at (?:.*? \()?(.+?:\d+):\d+\)?$/gm)] : [];
  const place = frames
    .map(([, path]) => (path.startsWith('file:') ? fileURLToPath(path) : path))
    .find((path) => !path.startsWith(ownFolder) && !/^node:|node_modules/.test(path));
  return place ? `${messageOf(error)} (${place})` : messageOf(error);
}

/** Sends what a game logs to stderr, since stdout is for results. */
export function divertConsole(): void {
  globalThis.console = new Console(process.stderr);
}
