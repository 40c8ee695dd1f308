// The limit: each component's values lie side by side, and having one is being within its range.
import type { Workload } from '../workload.js';
import { CAPACITY, type Case, checksumOf, NAMES, type Pass, startOf } from './rules.js';

export function createCase({ entities, passes }: Case): Workload {
  const columns = Object.fromEntries(
    NAMES.map((name) => {
      const from = Math.max(
        0,
        entities.findIndex((names) => names.includes(name)),
      );
      const to = entities.findLastIndex((names) => names.includes(name)) + 1;
      return [name, { from, to, values: new Float64Array(CAPACITY).fill(startOf(name), from, to) }];
    }),
  );

  const systems = passes.map(([kind, a, b = a]) => {
    const [A, B] = [columns[a], columns[b]];
    const [ones, others] = [A.values, B.values];
    const copy = (): void => {
      for (let i = A.from; i < A.to; i++) others[B.to++] = ones[i];
    };
    const clear = (): void => {
      while (A.to > A.from) ones[--A.to] = 0;
    };
    const count = (): void => {
      for (let i = A.from, { to } = A; i < to; i++) ones[i] += 1;
    };
    const swap = (): void => {
      for (let i = Math.max(A.from, B.from), to = Math.min(A.to, B.to); i < to; i++) {
        const value = ones[i];
        ones[i] = others[i];
        others[i] = value;
      }
    };
    const byKind: Record<Pass[0], () => void> = { count, swap, spawn: copy, add: copy, despawn: clear, remove: clear };
    return byKind[kind];
  });
  return {
    step: () => {
      for (const system of systems) system();
    },
    checksum: () => checksumOf((name) => columns[name].values.subarray(columns[name].from, columns[name].to)),
  };
}
