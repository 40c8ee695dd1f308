import { quote } from '../../errors.js';

interface Contents {
  /** Undefined for a list. */
  readonly keys: readonly unknown[] | undefined;
  readonly values: ArrayLike<unknown>;
}

const isList = (object: object): object is unknown[] =>
  Array.isArray(object) || (ArrayBuffer.isView(object) && 'length' in object);

function contentsOf(object: object): Contents {
  if (isList(object)) return { keys: undefined, values: object };
  if (object instanceof Set) return { keys: undefined, values: [...object] };
  if (object instanceof Map) return { keys: [...object.keys()], values: [...object.values()] };
  const keys = Object.keys(object);
  // A getter is left unread: it may make a new object each time.
  return { keys, values: keys.map((key) => Object.getOwnPropertyDescriptor(object, key)?.value) };
}

function pathTo(path: string, { keys }: Contents, index: number): string {
  const key = keys ? keys[index] : index;
  return typeof key === 'string' && /^[A-Za-z_]\w*$/.test(key) ? `${path}.${key}` : `${path}[${quote(key)}]`;
}

/** A copy of a game's `data`, to notice writes. Freezing it could not be undone, and would miss maps and typed arrays. */
export class DataGuard {
  /** The cost of a comparison, in items of a list. */
  size = 0;
  private readonly copies = new Map<object, Contents & { readonly path: string }>();

  constructor(data: unknown) {
    this.copy(data, () => 'data');
    // A map's iterator goes on to what is added meanwhile, so this reaches every object, and each only once.
    for (const copy of this.copies.values()) {
      if (!Array.isArray(copy.values)) continue;
      for (const [index, value] of copy.values.entries()) this.copy(value, () => pathTo(copy.path, copy, index));
    }
  }

  /** The first change, such as `data.doors[2] from 0 to 1`. */
  change(): string | undefined {
    for (const [object, copy] of this.copies) {
      const now = contentsOf(object);
      const { length } = copy.values;
      if (now.values.length !== length) return `the size of ${copy.path} from ${length} to ${now.values.length}`;
      for (let index = 0; index < length; index++) {
        if (Object.is(copy.values[index], now.values[index])) continue;
        return `${pathTo(copy.path, copy, index)} from ${quote(copy.values[index])} to ${quote(now.values[index])}`;
      }
    }
    return undefined;
  }

  private copy(value: unknown, path: () => string): void {
    if (typeof value !== 'object' || value === null || this.copies.has(value)) return;
    const { keys, values } = contentsOf(value);
    const copied = ArrayBuffer.isView(values) ? (values as Uint8Array).map((item) => item) : Array.from(values);
    this.copies.set(value, { keys, values: copied, path: path() });
    this.size += keys ? 48 * (values.length + 1) : values.length + 4;
  }
}
