import { InvalidArgumentError } from 'commander';

/** Ticks, both included. An end that is not given is the replay's. */
export interface Span {
  readonly from?: number;
  readonly to?: number;
}

export function parseSpan(text: string): Span {
  const [, from, to = from] = /^\s*(\d*)(?:\s*\.\.\s*(\d*))?\s*$/.exec(text) ?? [];
  if (!(from || to) || (from && to && Number(from) > Number(to)))
    throw new InvalidArgumentError('Give ticks in order, such as 100..400, 100.., ..400 or 100.');
  return { from: from ? Number(from) : undefined, to: to ? Number(to) : undefined };
}
