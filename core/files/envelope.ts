import * as v from 'valibot';
import type { Engine } from '../engine/engine.js';
import { InputError, quote } from '../errors.js';
import { LIMITS } from '../limits.js';
import type { OptionValue } from '../options.js';
import { normalizeSeed, type Seed } from '../random.js';

/** The newest file format. Every earlier one must keep opening. */
const FORMAT = 2;

export type FileKind = 'save' | 'replay';

/** What both saves and replays say about their run. */
export interface Header {
  readonly game: string;
  /** The version of the game's rules. */
  readonly version: number;
  readonly options: Readonly<Record<string, OptionValue>>;
  readonly seed: Seed;
}

export function headerOf({ game, options, seed }: Engine): Header {
  return { game: game.name, version: game.version ?? 1, options, seed };
}

/** A file has format 2 only if it holds an axis or a value that is no number, so that earlier releases read the rest. */
export function envelopeOf(kind: FileKind, { game, version, options, seed }: Header, needsFormat2: boolean): object {
  return { format: needsFormat2 ? 2 : 1, kind, game, version, options, seed };
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Any JSON object, kept whole: valibot's own `record` would let a list pass and drop keys such as "constructor". */
export const anyObject = v.custom<Record<string, unknown>>(isObject, 'an object');

export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  const isWhole = (value: unknown): boolean =>
    Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  return v.custom<number>(isWhole, `a whole number from ${min} to ${max}`);
}

const isOptionValue = (value: unknown): boolean => ['number', 'string', 'boolean'].includes(typeof value);

export const headerEntries = {
  format: v.unknown(),
  kind: v.unknown(),
  game: v.string('a text'),
  version: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  options: v.custom<Header['options']>(
    (value) => isObject(value) && Object.values(value).every(isOptionValue),
    'an object of numbers, texts and booleans',
  ),
  seed: v.pipe(
    v.custom<Seed>(
      (value) =>
        Number.isFinite(value) || (typeof value === 'string' && value !== '' && value.length <= LIMITS.seedLength),
      `a number or a text of 1 to ${LIMITS.seedLength} characters`,
    ),
    v.transform((seed: Seed) => normalizeSeed(seed)),
  ),
};

/** Whether a parsed file is a save or a replay, in a format that this version reads. */
export function kindOf(document: unknown, source: string): FileKind {
  if (!isObject(document) || !Number.isInteger(document.format) || (document.format as number) < 1) {
    throw new InputError('this is not a tickproof save or replay: it has no "format" number', { source });
  }
  if ((document.format as number) > FORMAT) {
    throw new InputError(
      `the file has format ${document.format}, and this tickproof reads up to ${FORMAT}; upgrade it`,
      { source },
    );
  }
  if (document.kind !== 'save' && document.kind !== 'replay') {
    throw new InputError(`kind must be "save" or "replay", not ${quote(document.kind)}`, { source });
  }
  return document.kind;
}

/** Checks a parsed file against its shape. The shape's messages each name what is expected, as "a text". */
export function readDocument<Shape extends v.GenericSchema>(
  document: unknown,
  kind: FileKind,
  shape: Shape,
  source: string,
): v.InferOutput<Shape> {
  const found = kindOf(document, source);
  if (found !== kind) throw new InputError(`this is a ${found}, not a ${kind}`, { source });
  const result = v.safeParse(shape, document, { abortEarly: true });
  if (result.success) return result.output;
  const [{ path = [], input, expected, message }] = result.issues;
  const name = path
    .map(({ key }, depth) => (typeof key === 'number' ? `[${key}]` : `${depth ? '.' : ''}${key}`))
    .join('');
  if (expected === 'never') throw new InputError(`${quote(name)} does not belong in a ${kind}`, { source });
  throw new InputError(input === undefined ? `${name} is missing` : `${name} must be ${message}, not ${quote(input)}`, {
    source,
  });
}

export function requireGame(header: Header, game: { readonly name: string }, source: FileKind): void {
  if (header.game !== game.name) {
    throw new InputError(`this is a ${source} of ${quote(header.game)}, not of ${quote(game.name)}`, { source });
  }
}

/** What to tell the user about a file made under other rules, if it was. */
export function versionWarning(header: Header, game: { readonly version?: number }): string | undefined {
  const { version = 1 } = game;
  if (header.version === version) return undefined;
  return `made with version ${header.version} of the rules of ${quote(header.game)}, and this is version ${version}`;
}

/** Runs a step of opening a file, and puts the file in front of any bad input that it finds. */
export function within<Result>(source: string, open: () => Result): Result {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof InputError) || error.place.source === source) throw error;
    throw new InputError(error.message, { source }, { cause: error });
  }
}
