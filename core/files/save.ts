import * as v from 'valibot';
import { engineOf } from '../engine/create-simulation.js';
import { InputError, quote } from '../errors.js';
import { type Input, isAxisSetting } from '../input.js';
import { LIMITS } from '../limits.js';
import type { Schema } from '../schema.js';
import type { Simulation } from '../simulation.js';
import type { Inspection } from '../world.js';
import { anyObject, envelopeOf, type Header, headerEntries, headerOf, readDocument, wholeNumber } from './envelope.js';
import { formatJson } from './format-json.js';
import { decodeValues, encodeValues } from './values.js';

/** A simulation's whole state, by name, as a save file holds it. */
export interface Save extends Header, Readonly<Inspection> {
  readonly outcome: string | undefined;
  /** The generator's four words. */
  readonly random: readonly number[];
  /** The input of the last tick. */
  readonly held: Input;
}

/** Writes a simulation's whole state as JSON text, for `loadSave`. */
export function formatSave<S extends Schema>(simulation: Simulation<S>): string {
  const engine = engineOf(simulation);
  engine.requireWhole('save');
  const { numberNames, members } = engine.state;
  const odd = numberNames.find((name) => typeof members[name] !== 'number');
  if (odd !== undefined) throw new TypeError(`cannot save: state.${odd} is ${quote(members[odd])}, not a number`);
  return formatJson(saveToDocument(captureSave(engine)), ['entities'], 'save');
}

export function captureSave(simulation: Simulation): Save {
  const engine = engineOf(simulation);
  const { a, b, c, d } = engine.stream.words();
  const { outcome, inputState } = engine;
  return { ...headerOf(engine), ...engine.inspect(), outcome, random: [a, b, c, d], held: inputState.names() };
}

/** Whether a save holds what format 1 cannot. */
export function needsFormat2({ held, state, entities }: Save): boolean {
  const hasOthers = (values: unknown): boolean =>
    Object.values(values ?? {}).some((value) => typeof value !== 'number');
  return (
    held.flat().some(isAxisSetting) ||
    hasOthers(state) ||
    entities.some((entity) => Object.values(entity).some(hasOthers))
  );
}

export function saveToDocument(save: Save): object {
  const { tick, outcome = null, random, held } = save;
  const entities = save.entities.map(({ id, ...components }) => ({
    id,
    ...Object.fromEntries(Object.entries(components).map(([name, values]) => [name, encodeValues(values ?? {})])),
  }));
  return {
    ...envelopeOf('save', save, needsFormat2(save)),
    tick,
    outcome,
    random,
    held,
    state: encodeValues(save.state),
    entities,
  };
}

const saveShape = v.strictObject(
  {
    ...headerEntries,
    tick: wholeNumber(0, Number.MAX_SAFE_INTEGER - LIMITS.ticks),
    outcome: v.nullable(v.string('a text or null')),
    random: v.pipe(
      v.array(wholeNumber(-0x8000_0000, 0x7fff_ffff), 'four whole numbers'),
      v.check(
        (words) => words.length === 4 && words.some((word) => word !== 0),
        'four whole numbers that are not all 0',
      ),
    ),
    held: v.array(v.array(v.string('an action'), 'a list of actions'), 'a list for each player'),
    state: anyObject,
    entities: v.array(anyObject, 'a list'),
  },
  'an object',
);

/** Checks a parsed save as far as that can be done without its game. */
export function readSave(document: unknown, source: string): Save {
  const { format, kind: _kind, ...save } = readDocument(document, 'save', saveShape, source);
  const seen = new Set<unknown>();
  const entities = save.entities.map(({ id, ...components }, index) => {
    if (typeof id !== 'number' || !Number.isInteger(id) || id < 1 || id > LIMITS.capacity) {
      throw new InputError(
        `entities[${index}].id must be a whole number from 1 to ${LIMITS.capacity}, not ${quote(id)}`,
        { source },
      );
    }
    if (seen.has(id)) throw new InputError(`entities[${index}] repeats the id ${id}`, { source });
    seen.add(id);
    const decoded = Object.entries(components).map(([name, values]) => [
      name,
      decodeValues(values, format, `entity ${id}'s ${quote(name)}`, source),
    ]);
    return { id, ...Object.fromEntries(decoded) } as Save['entities'][number];
  });
  entities.sort((first, second) => first.id - second.id);
  return {
    ...save,
    outcome: save.outcome ?? undefined,
    state: decodeValues(save.state, format, 'state', source),
    entities,
  };
}
