// A spatial hash, built anew in each call. It only proposes pairs: `overlaps` has the last word on every one.
import type { Entity } from '../world.js';
import { type Boxes, overlaps } from './overlap.js';

type Pair = [one: Entity, other: Entity];
type Column = Boxes['Hitbox']['width'];

/** Up to this many boxes in a list, two loops cost less than a table. */
const FEW = 4;
const SAMPLES = 15;
/** A probe wider than this many cells, or a target that reaches across more than `TARGET_CELLS`, waits for larger cells. */
const PROBE_CELLS = 2;
const TARGET_CELLS = 6;

/**
 * The pairs `[one, other]` for which `overlaps` holds, ascending by `one` and then by `other`. An entity that is in both
 * lists is paired with itself too, as it would be by two loops.
 */
export function overlappingPairs(
  { Position, Hitbox }: Boxes,
  ones: readonly Entity[],
  others: readonly Entity[],
): [one: Entity, other: Entity][] {
  const pairs: Pair[] = [];
  // A look-up costs less than an entry, so the shorter list goes into the table.
  if (ones.length >= others.length) collect({ Position, Hitbox }, ones, others, pairs);
  else {
    collect({ Position, Hitbox }, others, ones, pairs);
    for (const pair of pairs) pair.reverse();
  }
  for (let i = 1; i < pairs.length; i++) if (compare(pairs[i - 1], pairs[i]) > 0) return pairs.sort(compare);
  return pairs;
}

const compare = (a: Pair, b: Pair): number => a[0] - b[0] || a[1] - b[1];

function collectByLoops(boxes: Boxes, probes: readonly Entity[], targets: readonly Entity[], pairs: Pair[]): void {
  for (let i = 0; i < probes.length; i++) {
    for (let j = 0; j < targets.length; j++) {
      if (overlaps(boxes, probes[i], targets[j])) pairs.push([probes[i], targets[j]]);
    }
  }
}

/** The median of a sample, so that a few huge boxes do not set the size of a cell. */
function typicalSize(sizes: Column, entities: readonly Entity[]): number {
  const sample: number[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const size = Math.max(0, sizes[entities[Math.floor((i * entities.length) / SAMPLES)]] || 0);
    let at = i;
    for (; at > 0 && sample[at - 1] > size; at--) sample[at] = sample[at - 1];
    sample[at] = size;
  }
  return sample[SAMPLES >> 1];
}

/** Cells are hashed, so the table's size depends on how many boxes there are and not on how far apart they lie. */
function bucketOf(column: number, row: number, shift: number): number {
  return (Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x6a09e667)) >>> shift;
}

/**
 * Enters each target in every cell where the centre of a probe could touch it, so a probe looks in one cell only.
 * Rounding keeps the order of numbers, so it cannot move such a centre out of those cells.
 */
function collect(boxes: Boxes, probes: readonly Entity[], targets: readonly Entity[], pairs: Pair[]): void {
  if (probes.length <= FEW || targets.length <= FEW) {
    collectByLoops(boxes, probes, targets, pairs);
    return;
  }
  const { x, y } = boxes.Position;
  const { width, height } = boxes.Hitbox;
  const cellWidth = typicalSize(width, probes) + typicalSize(width, targets);
  const cellHeight = typicalSize(height, probes) + typicalSize(height, targets);
  const scaleX = 1 / (cellWidth || 1);
  const scaleY = 1 / (cellHeight || 1);
  const mostWidth = PROBE_CELLS * cellWidth;
  const mostHeight = PROBE_CELLS * cellHeight;

  const largeProbes: Entity[] = [];
  let widest = 0;
  let tallest = 0;
  for (let i = 0; i < probes.length; i++) {
    const probe = probes[i];
    if (width[probe] > mostWidth || height[probe] > mostHeight) largeProbes.push(probe);
    else {
      if (width[probe] > widest) widest = width[probe];
      if (height[probe] > tallest) tallest = height[probe];
    }
  }

  const shift = Math.clz32(16 * targets.length) - 1;
  const firstEntry = new Int32Array(1 << (32 - shift));
  // Each bucket is a linked list. An entry is a target and the index of the next entry, and index 0 ends the list.
  const entries: number[] = [0, 0];
  const entered: Entity[] = [];
  const largeTargets: Entity[] = [];
  // Backwards, so that a bucket lists its targets in their own order, and the result seldom needs sorting.
  for (let i = targets.length - 1; i >= 0; i--) {
    const target = targets[i];
    const reachX = (width[target] + widest) / 2;
    const reachY = (height[target] + tallest) / 2;
    const left = Math.floor((x[target] - reachX) * scaleX);
    const top = Math.floor((y[target] - reachY) * scaleY);
    const across = Math.floor((x[target] + reachX) * scaleX) - left;
    const down = Math.floor((y[target] + reachY) * scaleY) - top;
    // Written so that NaN counts as large.
    if (!(Math.abs(across) <= TARGET_CELLS && Math.abs(down) <= TARGET_CELLS)) {
      largeTargets.push(target);
      continue;
    }
    entered.push(target);
    const ownEntries = entries.length;
    for (let row = 0; row <= down; row++) {
      for (let column = 0; column <= across; column++) {
        const bucket = bucketOf((left | 0) + column, (top | 0) + row, shift);
        if (firstEntry[bucket] >= ownEntries) continue;
        entries.push(target, firstEntry[bucket]);
        firstEntry[bucket] = entries.length - 2;
      }
    }
  }
  if (entered.length === 0) {
    collectByLoops(boxes, probes, targets, pairs);
    return;
  }

  for (let i = 0; i < probes.length; i++) {
    const probe = probes[i];
    let entry = firstEntry[bucketOf(Math.floor(x[probe] * scaleX), Math.floor(y[probe] * scaleY), shift)];
    if (entry === 0 || width[probe] > mostWidth || height[probe] > mostHeight) continue;
    for (; entry !== 0; entry = entries[entry + 1]) {
      if (overlaps(boxes, probe, entries[entry])) pairs.push([probe, entries[entry]]);
    }
  }
  collect(boxes, largeProbes, entered, pairs);
  collect(boxes, probes, largeTargets, pairs);
}
