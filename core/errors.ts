/** Where bad input was found. Lines and columns count from 1. */
export interface Place {
  /** The option or file that held the input. */
  readonly source?: string;
  readonly line?: number;
  readonly column?: number;
}

/** Bad input from a person: an unknown name, a value out of range, a broken file. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
  /** The message without its place. */
  readonly reason: string;
  readonly place: Place;

  constructor(reason: string, place: Place = {}, options?: { cause?: unknown }) {
    const { source, line, column } = place;
    const position = line === undefined ? '' : `line ${line}${column === undefined ? '' : `, column ${column}`}`;
    const where = `${source ?? ''} ${position}`.trim();
    super(where ? `${where}: ${reason}` : reason, options);
    this.reason = reason;
    this.place = place;
  }
}

/** A system, `setup` or `outcome` threw. What it threw is the `cause`. */
export class SystemError extends Error {
  override readonly name: string = 'SystemError';
  readonly game: string;
  readonly tick: number;
  readonly system: string;

  constructor(game: string, tick: number, system: string, cause: unknown) {
    super(`${game}, tick ${tick}, system ${system}: ${messageOf(cause)}`, { cause });
    this.game = game;
    this.tick = tick;
    this.system = system;
  }
}

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  if (thrown instanceof Error) return thrown.message;
  return typeof thrown === 'string' ? thrown : quote(thrown);
}

/** The last error in a chain of causes, or what was thrown if it has none. */
export function rootCauseOf(thrown: unknown): unknown {
  let origin = thrown;
  while (origin instanceof Error && origin.cause instanceof Error) origin = origin.cause;
  return origin;
}

const LONGEST_QUOTE = 60;

/** A value as it appears in a message: short, on one line, with no control characters. */
export function quote(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  const short = value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value;
  return JSON.stringify(short).replace(
    /[\u007f-\u00a0\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g,
    (hidden) => `\\u${hidden.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The sentence for a name that is not among the known ones. */
export function unknownName(noun: string, name: unknown, known: readonly string[]): string {
  const advice = known.length > 0 ? `use one of ${known.join(', ')}` : 'there are none';
  return `unknown ${noun} ${quote(name)}; ${advice}`;
}

/** Refuses settings with a misspelt name, which would otherwise be passed over in silence. */
export function checkNames(noun: string, given: object, known: readonly string[]): void {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new InputError(`expected an object with any of ${known.join(', ')}, not ${quote(given)}`);
  }
  for (const name of Object.keys(given)) {
    if (!known.includes(name)) throw new InputError(unknownName(noun, name, known));
  }
}

export function checkCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 0 && value <= most) return;
  throw new InputError(`${name} must be a whole number from 0 to ${most}, not ${quote(value)}`);
}

const MOST_ITEMS_SHOWN = 8;
/** A text that reads as itself without quotes. */
const PLAIN_WORD = /^(?!(true|false|NaN|Infinity|nothing)$)[A-Za-z][\w-]{0,59}$/;

/** A field's value as its author would write it, cut short to fit one line. */
export function formatValue(value: unknown): string {
  if (typeof value === 'string' && PLAIN_WORD.test(value)) return value;
  if (Array.isArray(value)) {
    const more = value.length > MOST_ITEMS_SHOWN ? [`and ${value.length - MOST_ITEMS_SHOWN} more`] : [];
    const items = value
      .slice(0, MOST_ITEMS_SHOWN)
      .map((item) => (Array.isArray(item) ? quote(item) : formatValue(item)));
    return `[${[...items, ...more].join(', ')}]`;
  }
  const { width, height, cells } = Object(value);
  if (cells !== undefined) return `${width}×${height} grid`;
  return Object.is(value, -0) ? '-0' : quote(value);
}

/** The sentence for a value that a field cannot hold. */
export function wrongValue(place: string, expected: string, value: unknown): string {
  const isLong = typeof value === 'string' && value.length > LONGEST_QUOTE;
  return `${place} must be ${expected}, not ${isLong ? `a text of ${value.length} characters` : quote(value)}`;
}
