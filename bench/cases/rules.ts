/*
 * The five cases that ECS libraries are usually compared on. Every component is one number, which starts at its
 * letter's place in the alphabet.
 */

/** One system: add 1 to each A, swap each A and B, spawn a B per A, despawn each B, give each A a B, or take it away. */
export type Pass = readonly ['count' | 'swap' | 'spawn' | 'despawn' | 'add' | 'remove', a: string, b?: string];

export interface Case {
  /** Each entity's components. */
  readonly entities: readonly (readonly string[])[];
  readonly passes: readonly Pass[];
  /** Whether tickproof uses `definePrefab` in place of a bundle. The others do the same either way. */
  readonly usesPrefab?: boolean;
}

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
export const NAMES = [...LETTERS, 'Data'];
export const CAPACITY = 4000;
export const startOf = (name: string): number => NAMES.indexOf(name) + 1;

const many = (count: number, components: Iterable<string>): string[][] =>
  Array.from({ length: count }, () => [...components]);

const PLAIN_CASES: Readonly<Record<string, Case>> = {
  'packed iteration': { entities: many(1000, 'ABCDE'), passes: [...'ABCDE'].map((name) => ['count', name]) },
  'simple iteration': {
    entities: ['AB', 'ABC', 'ABCD', 'ABCE'].flatMap((components) => many(1000, components)),
    passes: [
      ['swap', 'A', 'B'],
      ['swap', 'C', 'D'],
      ['swap', 'C', 'E'],
    ],
  },
  'fragmented iteration': {
    entities: LETTERS.flatMap((letter) => many(100, [letter, 'Data'])),
    passes: [
      ['count', 'Data'],
      ['count', 'Z'],
    ],
  },
  'entity cycle': {
    entities: many(1000, 'A'),
    passes: [
      ['despawn', 'B'],
      ['spawn', 'A', 'B'],
    ],
  },
  'add and remove': {
    entities: many(1000, 'A'),
    passes: [
      ['remove', 'B'],
      ['add', 'A', 'B'],
    ],
  },
};

export const CASES: Readonly<Record<string, Case>> = {
  ...PLAIN_CASES,
  'entity cycle, prefab': { ...PLAIN_CASES['entity cycle'], usesPrefab: true },
  'add and remove, prefab': { ...PLAIN_CASES['add and remove'], usesPrefab: true },
};

/** Weighs each component's values apart, so that a missed swap shows. */
export function checksumOf(valuesOf: (name: string) => Iterable<number>): number {
  return NAMES.reduce(
    (sum, name) => sum + startOf(name) * [...valuesOf(name)].reduce((all, value) => all + value + 1, 0),
    0,
  );
}
