/** The first index whose item is not below the id, given an index whose item is. */
function seek(list: readonly number[], id: number, below: number): number {
  let low = below;
  // Items differ by at least 1, so in a list without gaps this is the answer.
  let reach = Math.min(id - list[low], list.length - low);
  if (list[low + reach - 1] < id) return low + reach;
  while (reach > 1) {
    const half = reach >> 1;
    // No branch, since the processor would guess half of them wrong.
    low += half & ((list[low + half] - id) >> 31);
    reach -= half;
  }
  return low + 1;
}

/** Where the ascending run that starts here ends. */
function endOfRun(ids: readonly number[], start: number, count: number): number {
  let end = start + 1;
  while (end < count && ids[end - 1] <= ids[end]) end++;
  return end;
}

/** Sorts the first ids by merging their ascending runs, of which one tick's changes mostly have two. */
function sortStart(ids: number[], count: number, scratch: number[]): void {
  for (let isSorted = false; !isSorted; ) {
    isSorted = true;
    for (let start = 0, middle = endOfRun(ids, 0, count); middle < count; middle = endOfRun(ids, start, count)) {
      const end = endOfRun(ids, middle, count);
      const length = middle - start;
      for (let i = 0; i < length; i++) scratch[i] = ids[start + i];
      for (let left = 0, right = middle, to = start; left < length; to++) {
        ids[to] = right < end && ids[right] < scratch[left] ? ids[right++] : scratch[left++];
      }
      if (start > 0 || end < count) isSorted = false;
      start = end;
    }
  }
}

/** Four at a time, since V8 checks the array again in each round of a loop. */
function moveFour(list: number[], from: number, to: number): void {
  const a = list[from];
  const b = list[(from + 1) | 0];
  const c = list[(from + 2) | 0];
  const d = list[(from + 3) | 0];
  list[to] = a;
  list[(to + 1) | 0] = b;
  list[(to + 2) | 0] = c;
  list[(to + 3) | 0] = d;
}

/** Moves the items from `start` up to `end` by `shift` places. */
function moveDown(list: number[], start: number, end: number, shift: number): void {
  let from = start;
  for (; from + 4 <= end; from += 4) moveFour(list, from, from + shift);
  for (; from < end; from++) list[from + shift] = list[from];
}

function moveUp(list: number[], start: number, end: number, shift: number): void {
  let from = end;
  for (; from - 4 >= start; from -= 4) moveFour(list, from - 4, from - 4 + shift);
  for (; from > start; from--) list[from - 1 + shift] = list[from - 1];
}

/** Higher than any id. */
const PAST_ALL = 0x3fff_ffff;

/**
 * Takes each of the first ids out of an ascending list if it is there, and otherwise puts it in. Each stretch between
 * two changes moves at most once, and not at all where as many have come in before it as have gone out. It overwrites
 * the ids and the scratch memory.
 */
export function toggleAll(list: number[], ids: number[], count: number, scratch: number[]): void {
  sortStart(ids, count, scratch);
  ids[count] = PAST_ALL;
  const { length } = list;
  let shift = 0;
  let at = 0;
  let waiting = 0;
  for (let i = 0; i <= count; i++) {
    const id = ids[i];
    if (i < count && ids[i + 1] === id) {
      i++;
      continue;
    }
    const start = at;
    if (at < length && list[at] < id) at = i < count ? seek(list, id, at) : length;
    if (shift < 0) moveDown(list, start, at, shift);
    const isIn = at < length && list[at] === id;
    // What goes up or comes in would overwrite items that are yet to be read.
    if (!isIn || (shift > 0 && at > start)) {
      scratch[waiting] = shift > 0 ? start : at;
      scratch[waiting + 1] = at;
      scratch[waiting + 2] = shift;
      scratch[waiting + 3] = isIn || i === count ? 0 : id;
      waiting += 4;
    }
    if (isIn) at++;
    if (i < count) shift += isIn ? -1 : 1;
  }
  while (list.length < length + shift) list.push(0);
  for (let i = waiting - 4; i >= 0; i -= 4) {
    const end = scratch[i + 1];
    if (scratch[i + 3] !== 0) list[end + scratch[i + 2]] = scratch[i + 3];
    moveUp(list, scratch[i], end, scratch[i + 2]);
  }
  // Assigning `length` is a slow call that may also give the memory back; `pop` is inlined.
  while (list.length > length + shift) list.pop();
}
