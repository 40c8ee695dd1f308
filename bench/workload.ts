/** Work that can be repeated for ever at a steady cost. */
export interface Workload {
  step(): void;
  /** The same for every contestant after the same number of steps. */
  checksum(): number;
}

/** A sum that does not depend on the order of its items. */
export function total<Item>(items: Iterable<Item>, value: (item: Item) => number): number {
  let sum = 0;
  for (const item of items) sum += Math.round(value(item) * 1024);
  return sum;
}
