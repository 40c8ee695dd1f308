import { formatValue } from '../errors.js';
import type { GridData, PlainValue, SingleValue } from '../field-types.js';
import { cellName } from './values.js';

/** A part of a value, such as `[3]`, `(3,4)` or nothing for the whole, and what each side has there. */
type PartDifference = readonly [part: string, first: string, second: string];

/** Past this many items or cells, the rest are summed up. */
const MOST_PARTS = 12;
/** How much of two long texts is shown before the character at which they part. */
const TEXT_LEAD = 20;

const isGrid = (value: unknown): value is GridData => Array.isArray(Object(value).cells);

function startLike(value: PlainValue | undefined): PlainValue {
  if (Array.isArray(value)) return [];
  if (isGrid(value)) return { width: 0, height: 0, cells: [] };
  return typeof value === 'string' ? '' : typeof value === 'boolean' ? false : 0;
}

/** What differs between two values of one field: of a list or grid, only the parts that do. */
export function valueDifferences(one: PlainValue | undefined, other: PlainValue | undefined): PartDifference[] {
  const [first, second] = [one ?? startLike(other), other ?? startLike(one)];
  if (Array.isArray(first) && Array.isArray(second)) return listDifferences(first, second);
  if (isGrid(first) && isGrid(second) && first.width === second.width && first.height === second.height) {
    return gridDifferences(first, second);
  }
  return Object.is(first, second) ? [] : [contrastAt('', first, second)];
}

function contrastAt(part: string, first: unknown, second: unknown): PartDifference {
  if (typeof first !== 'string' || typeof second !== 'string') return [part, formatValue(first), formatValue(second)];
  let same = 0;
  while (same < first.length && first[same] === second[same]) same++;
  const shown = (text: string): string => formatValue(same > 2 * TEXT_LEAD ? `…${text.slice(same - TEXT_LEAD)}` : text);
  return [part, shown(first), shown(second)];
}

/** The first indexes at which two lists of one length differ, and how many there are in all. */
function differingIndexes(first: readonly unknown[], second: readonly unknown[]): [shown: number[], count: number] {
  const shown: number[] = [];
  let count = 0;
  for (let index = 0; index < first.length; index++) {
    if (!Object.is(first[index], second[index]) && count++ < MOST_PARTS) shown.push(index);
  }
  return [shown, count];
}

function listDifferences(first: readonly SingleValue[], second: readonly SingleValue[]): PartDifference[] {
  if (first.length === second.length) {
    const [indexes, count] = differingIndexes(first, second);
    if (count <= MOST_PARTS / 4) return indexes.map((index) => contrastAt(`[${index}]`, first[index], second[index]));
  }
  const shorter = Math.min(first.length, second.length);
  let before = 0;
  let after = 0;
  while (before < shorter && Object.is(first[before], second[before])) before++;
  while (before + after < shorter && Object.is(first.at(-1 - after), second.at(-1 - after))) after++;
  const [one, other] = [first, second].map((list) => list.slice(before, list.length - after));
  const span = Math.max(one.length, other.length);
  const show = (items: readonly SingleValue[]): string =>
    items.length === 0 ? 'nothing' : formatValue(span === 1 ? items[0] : items);
  return [[span === 1 ? `[${before}]` : `[${before}..${before + span - 1}]`, show(one), show(other)]];
}

function gridDifferences({ width, cells: first }: GridData, { cells: second }: GridData): PartDifference[] {
  const [indexes, count] = differingIndexes(first, second);
  const cells = indexes.map((index) => contrastAt(cellName(index, width), first[index], second[index]));
  return count > indexes.length ? [...cells, [`, ${count - indexes.length} more cells`, '…', '…']] : cells;
}
