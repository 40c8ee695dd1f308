import { describeField, type FieldType, typeOfEntry } from '../../field-types.js';
import type { Fields, Schema } from '../../schema.js';

/** What two versions of a schema have in common. Each part is named as `Position`, `Position.x` or `event hit.by` is. */
export interface SharedParts {
  readonly names: ReadonlySet<string>;
  /** What only one of the two has, and so cannot be compared. */
  readonly onlyOld: readonly string[];
  readonly onlyNew: readonly string[];
}

/** A boolean can be compared with a number, and a `oneOf` with a text, so a field may change between those. */
function kindOf(type: FieldType): string {
  const { form, item } = describeField(type);
  return `${form} ${typeof item.start === 'string'}`;
}

function partsOf({ components, state, events }: Schema): Map<string, string> {
  const parts = new Map<string, string>();
  const add = (owner: string, fields: Fields): void => {
    parts.set(owner, '');
    for (const [name, type] of Object.entries(fields)) parts.set(`${owner}.${name}`, kindOf(type));
  };
  add('state', Object.fromEntries(Object.entries(state).map(([name, entry]) => [name, typeOfEntry(entry)])));
  for (const [name, fields] of Object.entries(components)) add(name, fields);
  for (const [name, fields] of Object.entries(events)) add(`event ${name}`, fields);
  return parts;
}

export function sharedParts(oldSchema: Schema, newSchema: Schema): SharedParts {
  const [olds, news] = [partsOf(oldSchema), partsOf(newSchema)];
  const names = new Set([...olds.keys()].filter((name) => olds.get(name) === news.get(name)));
  // The fields of a component that is missing as a whole go without saying.
  const rest = (parts: Map<string, string>): string[] =>
    [...parts.keys()].filter((name) => !names.has(name) && (!name.includes('.') || names.has(name.split('.')[0])));
  return { names, onlyOld: rest(olds), onlyNew: rest(news) };
}
