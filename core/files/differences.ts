import type { Inspection } from '../world.js';
import type { Save } from './save.js';
import { valueDifferences } from './value-differences.js';
import type { PlainValues } from './values.js';

/** One place where two states differ. */
export interface Difference {
  /** The entity's id, or undefined for what belongs to the whole world. */
  readonly entity: number | undefined;
  /** Such as `Position.x`, `Shot`, `exists`, `state.deck[3]` or `random`. */
  readonly field: string;
  readonly first: string;
  readonly second: string;
}

type Components = Readonly<Record<string, PlainValues | undefined>>;

const namesOf = (first: object, second: object): string[] => [
  ...new Set([...Object.keys(first), ...Object.keys(second)]),
];
const own = <Value>(record: Readonly<Record<string, Value>>, name: string): Value | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

function* differ(entity: number | undefined, field: string, first: unknown, second: unknown): Generator<Difference> {
  if (!Object.is(first, second)) yield { entity, field, first: String(first), second: String(second) };
}

/** A missing value counts as the starting value of its type, as it does in the hash. */
function* differingValues(
  entity: number | undefined,
  owner: string,
  first: PlainValues,
  second: PlainValues,
): Generator<Difference> {
  for (const name of namesOf(first, second)) {
    for (const [part, one, other] of valueDifferences(own(first, name), own(second, name))) {
      yield { entity, field: `${owner}.${name}${part}`, first: one, second: other };
    }
  }
}

/** Where two worlds' state and entities differ, state first and then by ascending id. */
export function* worldDifferences(first: Readonly<Inspection>, second: Readonly<Inspection>): Generator<Difference> {
  yield* differingValues(undefined, 'state', first.state, second.state);
  const [ones, others] = [first, second].map(
    ({ entities }) => new Map<number, Components>(entities.map(({ id, ...components }) => [id, components])),
  );
  for (const id of [...new Set([...ones.keys(), ...others.keys()])].sort((a, b) => a - b)) {
    const [one, other] = [ones.get(id), others.get(id)];
    if (!one || !other) {
      const describe = (components?: Components): string =>
        components ? `yes (${Object.keys(components).join(', ')})` : 'no';
      yield* differ(id, 'exists', describe(one), describe(other));
      continue;
    }
    for (const name of namesOf(one, other)) {
      const [values, otherValues] = [own(one, name), own(other, name)];
      if (values && otherValues) yield* differingValues(id, name, values, otherValues);
      else yield* differ(id, name, values ? 'present' : 'absent', otherValues ? 'present' : 'absent');
    }
  }
}

/** Where two saves differ in anything that the hash covers, or in their outcome. */
export function* saveDifferences(first: Save, second: Save): Generator<Difference> {
  const held = (save: Save): string =>
    save.held
      .flatMap((actions, player) => actions.map((action) => `${player + 1}:${action}`))
      .sort()
      .join(' ') || 'nothing';
  yield* differ(undefined, 'tick', first.tick, second.tick);
  yield* worldDifferences(first, second);
  yield* differ(undefined, 'input', held(first), held(second));
  yield* differ(undefined, 'random', first.random.join(' '), second.random.join(' '));
  yield* differ(undefined, 'outcome', first.outcome ?? 'none', second.outcome ?? 'none');
}

/** Such as `entity 3 Position.x`. */
export const placeOf = ({ entity, field }: Difference): string =>
  entity === undefined ? field : `entity ${entity} ${field}`;
