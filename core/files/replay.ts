import * as v from 'valibot';
import { InputError, wrongValue } from '../errors.js';
import { type Hold, HoldPool, ticksOf } from '../holds.js';
import { isAxisSetting } from '../input.js';
import { LIMITS } from '../limits.js';
import { anyObject, envelopeOf, type Header, headerEntries, readDocument, wholeNumber, within } from './envelope.js';
import { formatJson } from './format-json.js';
import { LongList, parseJson } from './json.js';
import { needsFormat2, readSave, type Save, saveToDocument } from './save.js';
import { checkTotal, formatHolds, parseHold } from './script.js';

/** A simulation's hash after one tick. */
export interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
}

/** A recorded run, as plain data. */
export interface Replay extends Header {
  /** The state that the run began from, if that was not the game's setup. */
  readonly start?: Save;
  readonly inputs: readonly Hold[];
  /** At the start, at intervals and at the end. */
  readonly hashes: readonly Checkpoint[];
  /** The message, if a system threw in the last tick. That tick then has no hash. */
  readonly error?: string;
}

/** Writes a replay as JSON text, for `parseReplay`. */
export function formatReplay(replay: Replay): string {
  const { start, inputs, hashes, error } = replay;
  checkTotal(ticksOf(inputs), { source: 'replay' });
  const lines = formatHolds(inputs);
  const hasAxes = lines.some(isAxisSetting);
  const document = {
    ...envelopeOf('replay', replay, hasAxes || (start !== undefined && needsFormat2(start))),
    ...(start && { start: saveToDocument(start) }),
    inputs: lines,
    hashes,
    ...(error !== undefined && { error }),
  };
  return formatJson(document, ['inputs', 'hashes', 'entities'], 'replay');
}

/** Reads the text of a replay file. */
export function parseReplay(text: string): Replay {
  return readReplay(parseJson(text, 'replay'), 'replay');
}

const checkpointShape = v.strictObject(
  {
    tick: wholeNumber(0, Number.MAX_SAFE_INTEGER),
    hash: v.pipe(v.string('16 hexadecimal digits'), v.regex(/^[0-9a-f]{16}$/, '16 hexadecimal digits')),
  },
  'an object',
);

const replayShape = v.strictObject(
  {
    ...headerEntries,
    start: v.optional(anyObject),
    inputs: v.custom<readonly unknown[] | LongList>(
      (value) => Array.isArray(value) || value instanceof LongList,
      'a list',
    ),
    hashes: v.pipe(v.array(checkpointShape, 'a list'), v.minLength(1, 'a list of at least one hash')),
    error: v.optional(v.string('a text')),
  },
  'an object',
);

function readInputs(lines: readonly unknown[] | LongList): Hold[] {
  // The counts alone first, so that a replay past the limit is refused before it has filled the memory.
  let total = 0;
  let count = 0;
  lines.forEach((line, index) => {
    count++;
    if (typeof line !== 'string')
      throw new InputError(wrongValue(`inputs[${index}]`, 'a script line such as "30 left"', line));
    total += Math.max(0, Number.parseInt(line, 10) || 0);
    if (total > LIMITS.ticks) checkTotal(total, { source: `inputs[${index}]` });
  });
  const holds: Hold[] = new Array(count);
  const pool = new HoldPool();
  lines.forEach((line, index) => {
    holds[index] = pool.holdFor(index, line as string, () => parseHold(line as string, { source: `inputs[${index}]` }));
  });
  return holds;
}

export function readReplay(document: unknown, source: string): Replay {
  const { game, version, options, seed, hashes, error, ...rest } = readDocument(
    document,
    'replay',
    replayShape,
    source,
  );
  return within(source, () => {
    const start = rest.start && readSave(rest.start, 'start');
    const sameOptions = (other: Header['options']): boolean =>
      Object.keys({ ...options, ...other }).every((name) => options[name] === other[name]);
    if (start && (start.game !== game || start.seed !== seed || !sameOptions(start.options))) {
      throw new InputError('start has another game, seed or options than the replay');
    }
    const inputs = readInputs(rest.inputs);
    for (const [index, { tick }] of hashes.entries()) {
      const least = index === 0 ? (start?.tick ?? 0) : hashes[index - 1].tick + 1;
      if (tick < least) throw new InputError(`hashes[${index}].tick must be ${least} or more, not ${tick}`);
    }
    return {
      game,
      version,
      options,
      seed,
      ...(start && { start }),
      inputs,
      hashes,
      ...(error !== undefined && { error }),
    };
  });
}
