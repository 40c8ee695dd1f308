import { InvalidArgumentError } from 'commander';

/** Consecutive whole seeds. */
export interface SeedRange {
  readonly first: number;
  readonly count: number;
}

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

const MOST_SEEDS = 1e12;
const MOST_SHARDS = 1e6;

export function parseSeeds(text: string): SeedRange {
  const [, from, to = from] = /^(-?\d{1,15})(?:\.\.(-?\d{1,15}))?$/.exec(text) ?? [];
  const count = Number(to) - Number(from) + 1;
  if (count >= 1 && count <= MOST_SEEDS) return { first: Number(from), count };
  throw new InvalidArgumentError('Use FIRST..LAST, as in 1..1000, for at most 10^12 seeds.');
}

export function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError('Use I/N with I from 1 to N, as in 1/4.');
}

/** Shards are consecutive, so their files joined in order hold the rows of the whole batch. */
export function shardOf(seeds: SeedRange, { index, count }: Shard): SeedRange {
  const before = (part: number): number => part * Math.floor(seeds.count / count) + Math.min(part, seeds.count % count);
  return { first: seeds.first + before(index - 1), count: before(index) - before(index - 1) };
}
