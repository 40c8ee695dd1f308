import type { Boxes } from '../../library/overlap.js';
import type { Column } from '../../world.js';

// How far a condition is from being true: the branch distance of search-based testing.

/** The distance of a condition that gives no sign of how near it came. */
export const UNKNOWN = 0x100_0000_0000;

/** Of a longer text or list, no more is read. */
const LONGEST = 256;

/** How much of the start of `wanted` the end of `text` has, which is what counts in a record of the latest keys. */
function overlapOf(text: string, wanted: string): number {
  let length = Math.min(text.length, wanted.length);
  while (length > 0 && !text.endsWith(wanted.slice(0, length))) length--;
  return length;
}

const longerOverlapOf = (one: string, other: string): number => Math.max(overlapOf(one, other), overlapOf(other, one));

function differencesOf(one: string, other: string): number {
  let count = Math.abs(one.length - other.length);
  for (let i = Math.min(one.length, other.length) - 1; i >= 0; i--) if (one[i] !== other[i]) count++;
  return count;
}

/** About how many characters must be added to one text, or changed, to make the other. */
export function textDistance(one: string, other: string): number {
  const longer = Math.max(one.length, other.length);
  if (longer > LONGEST) return UNKNOWN;
  const shared = longerOverlapOf(one, other);
  // Of two texts with as many right characters, the one without wrong ones comes first.
  return Math.min(longer - shared, differencesOf(one, other)) + (Math.min(one.length, other.length) - shared) / LONGEST;
}

const NUMBERS = /-?\d+(?:\.\d+)?/g;

/**
 * A second measure of two texts, for where counting characters misleads. Keys such as `3,-12` are as far apart as their
 * numbers, and a record of the latest keys is the nearer the more of the other text it ends with.
 */
export function partsDistance(one: string, other: string): number {
  if (Math.max(one.length, other.length) > LONGEST) return UNKNOWN;
  const [ones, others] = [one.match(NUMBERS), other.match(NUMBERS)];
  if (ones && others && one.replace(NUMBERS, '0') === other.replace(NUMBERS, '0'))
    return Math.min(
      UNKNOWN,
      ones.reduce((sum, text, at) => sum + Math.abs(Number(text) - Number(others[at])), 0),
    );
  const shared = longerOverlapOf(one, other);
  // One character is shared by chance.
  return shared > 1 ? LONGEST - shared : UNKNOWN;
}

function missingPart(text: unknown, wanted: unknown, found: (text: string, wanted: string) => number): number {
  const areTexts = typeof text === 'string' && typeof wanted === 'string' && wanted.length <= LONGEST;
  return areTexts ? wanted.length - found(text, wanted) : UNKNOWN;
}

function nearestOf(list: unknown, distanceOf: (item: number) => number): number {
  let nearest = UNKNOWN;
  for (let i = 0; Array.isArray(list) && i < list.length && i < LONGEST; i++) {
    if (typeof list[i] === 'number') nearest = Math.min(nearest, distanceOf(list[i]));
  }
  return nearest;
}

/** A call is known only by its name, so its world may be anything. */
const has = (world: unknown, component: keyof Boxes, field: string): world is Boxes =>
  ArrayBuffer.isView((world as Record<string, Record<string, unknown>> | undefined)?.[component]?.[field]);

type Measure = (a: unknown, b: unknown, c: unknown, d: unknown) => number;

const METHODS: Readonly<Record<string, Measure>> = {
  endsWith: (text, wanted) => missingPart(text, wanted, overlapOf),
  startsWith: (text, wanted) =>
    missingPart(text, wanted, (one, other) => other.split('').findIndex((letter, at) => one[at] !== letter)),
  includes: (whole, wanted) =>
    typeof wanted === 'number'
      ? nearestOf(whole, (item) => Math.abs(item - wanted))
      : missingPart(whole, wanted, overlapOf),
};

/** tickproof's own functions have no probes, so that a game pays nothing for them outside a check. */
const FUNCTIONS: Readonly<Record<string, Measure>> = {
  overlaps: (world, a, b) => {
    if (!has(world, 'Position', 'y') || !has(world, 'Hitbox', 'height')) return UNKNOWN;
    const [one, other] = [a, b] as number[];
    const gap = (places: Readonly<Column>, sizes: Readonly<Column>): number =>
      Math.max(0, Math.abs(places[one] - places[other]) - (sizes[one] + sizes[other]) / 2);
    return gap(world.Position.x, world.Hitbox.width) + gap(world.Position.y, world.Hitbox.height);
  },
  findAt: (world, entities, x, y) => {
    if (!has(world, 'Position', 'y') || typeof x !== 'number' || typeof y !== 'number') return UNKNOWN;
    const { Position } = world;
    return nearestOf(entities, (entity) => Math.abs(Position.x[entity] - x) + Math.abs(Position.y[entity] - y));
  },
};

export const MEASURES: Readonly<Record<string, Measure>> = { ...METHODS, ...FUNCTIONS };
export const MEASURED_METHODS: readonly string[] = Object.keys(METHODS);
/** With the number of arguments that each takes. */
export const MEASURED_FUNCTIONS: ReadonlyMap<string, number> = new Map(
  Object.entries(FUNCTIONS).map(([name, { length }]) => [name, length]),
);
