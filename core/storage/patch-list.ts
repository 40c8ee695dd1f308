/** The first index from this one on whose item is not below the id. It looks close by first, where it mostly is. */
function seek(list: readonly number[], id: number, from: number): number {
  let low = from;
  let reach = 1;
  while (low + reach <= list.length && list[low + reach - 1] < id) {
    low += reach;
    reach <<= 1;
  }
  let high = Math.min(list.length, low + reach - 1);
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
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

/** Sorts the first ids, and drops each pair of equal ones. Returns how many are left. */
export function cancelPairs(ids: number[], count: number, scratch: number[]): number {
  sortStart(ids, count, scratch);
  let left = 0;
  for (let i = 0; i < count; i++) {
    if (left > 0 && ids[left - 1] === ids[i]) left--;
    else ids[left++] = ids[i];
  }
  return left;
}

const indexAt = (place: number): number => (place < 0 ? ~place : place);
const startAfter = (place: number): number => (place < 0 ? ~place + 1 : place);

/**
 * Takes each of the first ids, which ascend, out of an ascending list if it is there, and otherwise puts it in. Each
 * stretch between two changes moves at most once, and not at all where as many have come in before it as have gone out.
 * `places` is scratch memory.
 */
export function toggleAll(list: number[], ids: readonly number[], count: number, places: number[]): void {
  const { length } = list;
  let shift = 0;
  let at = 0;
  // Each change's index in the old list, or its complement for an id that goes out.
  for (let i = 0; i < count; i++) {
    at = seek(list, ids[i], at);
    places[i] = at < length && list[at] === ids[i] ? ~at : at;
  }
  places[count] = length;

  // Stretches that move down go first to last, and then those that move up go last to first.
  for (let i = 0; i < count; i++) {
    shift += places[i] < 0 ? -1 : 1;
    if (shift < 0)
      for (let from = startAfter(places[i]), end = indexAt(places[i + 1]); from < end; from++)
        list[from + shift] = list[from];
  }
  const newLength = length + shift;
  while (list.length < newLength) list.push(0);
  for (let i = count - 1; i >= 0; i--) {
    if (shift > 0)
      for (let from = indexAt(places[i + 1]) - 1, start = startAfter(places[i]); from >= start; from--)
        list[from + shift] = list[from];
    shift -= places[i] < 0 ? -1 : 1;
  }
  for (let i = 0; i < count; i++) {
    if (places[i] >= 0) list[places[i] + shift] = ids[i];
    shift += places[i] < 0 ? -1 : 1;
  }
  // Assigning `length` is a slow call that may also give the memory back; `pop` is inlined.
  while (list.length > newLength) list.pop();
}
