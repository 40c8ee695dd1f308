import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import { InputError } from 'tickproof';
import { formatSource, messageOf, sourceOf } from '../../core/internal.js';

/** Control characters, and those that reorder text. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Text from a user or a game as one line that cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\r?\n\s*/g, ' ').replace(UNPRINTABLE, escaped);
}

type Write = (stream: 'stdout' | 'stderr', text: string) => void;

let write: Write = (stream, text) => void process[stream].write(text);

/** A thread's own streams hold text back until it is idle, so it sends its output another way. */
export function redirectOutput(to: Write): void {
  write = to;
}

/** Drops all output until the function that it returns is called. */
export function withoutLogs(): () => void {
  const earlier = write;
  write = () => {};
  return () => redirectOutput(earlier);
}

/** What a game on another thread has logged. */
export const passOn = (text: string): void => write('stderr', text);

/** Results, to stdout. Each argument is one line. */
export function print(...lines: readonly string[]): void {
  write('stdout', lines.map((line) => `${printable(line)}\n`).join(''));
}

/** Progress, warnings and errors, to stderr. */
export function warn(line: string): void {
  // A queue's URL that is typed in the wrong place is quoted by an error, whole or cut short.
  write('stderr', `${printable(line).replace(/(rediss?:\/\/)\S+([@…])/gi, '$1***$2')}\n`);
}

/** One line of JSON. Numbers that JSON lacks become the texts "NaN", "Infinity" and "-Infinity". */
export function jsonLine(value: unknown): string {
  const keep = (_key: string, item: unknown): unknown =>
    typeof item === 'number' && !Number.isFinite(item) ? String(item) : item;
  return `${JSON.stringify(value, keep).replace(UNPRINTABLE, escaped)}\n`;
}

export function printJson(value: unknown): void {
  write('stdout', jsonLine(value));
}

/** Loading string-width would add a quarter to the time of a short command, so that waits for a text that needs it. */
function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : createRequire(import.meta.url)('string-width').default(text);
}

/** Rows as aligned columns. Those named by index are aligned to the right. */
export function table(rows: readonly (readonly string[])[], rightAligned: readonly number[] = []): string[] {
  // Measured as they will be printed.
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, widthOf(row[column])), 0));
  const pad = (cell: string, column: number): string => {
    const space = ' '.repeat(widths[column] - widthOf(cell));
    return rightAligned.includes(column) ? space + cell : cell + space;
  };
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

export const wholeNumberText = (value: number): string => Math.round(value).toLocaleString('en-US');

/** A word as a POSIX shell needs it, on one line, for commands that are printed to be pasted. */
export function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  if (word.search(UNPRINTABLE) < 0) return `'${word.replaceAll("'", "'\\''")}'`;
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  const text = word.replaceAll('\\', '\\\\').replaceAll('%', '%%').replaceAll('\n', '\\n').replace(UNPRINTABLE, octal);
  // Every shell has printf, but drops the newlines that end its output. Only newer ones have $'…', which keeps them.
  const ending = /(\\n)*$/.exec(word.replaceAll('\\', '').replaceAll('\n', '\\n'))?.[0] ?? '';
  return `"$(printf -- ${shellWord(text.slice(0, text.length - ending.length))})"${ending && `$'${ending}'`}`;
}

/** An error's message, with the place in the user's code that threw it. */
export function describeError(error: unknown): string {
  return `${messageOf(error)}${formatSource(sourceOf(error))}`;
}

/** Prints the error that ended a command, and returns the exit status for it. */
export function reportError(error: unknown): number {
  warn(`tickproof: ${error instanceof InputError ? error.message : describeError(error)}`);
  return error instanceof InputError ? 2 : 1;
}

let isDiverted = false;

/** Sends what a game logs to stderr, since stdout is for results. */
export function divertConsole(): void {
  if (isDiverted) return;
  isDiverted = true;
  const pass = (text: string, _encoding: unknown, done: () => void): void => {
    write('stderr', text);
    done();
  };
  globalThis.console = new Console(new Writable({ decodeStrings: false, write: pass }));
}
