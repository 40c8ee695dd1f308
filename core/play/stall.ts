// A stall is a tick that does not end. A replay tells of one in its `error`, in these words.

/** How long a tick may take by default. */
export const TICK_SECONDS = 5;

export const OUT_OF_MEMORY = 'it did not end: it exhausted memory';

export const describeEndless = (seconds?: number): string =>
  seconds === undefined ? 'it did not end before an interrupt' : `it did not end within ${seconds} s`;

/** Whether this error of a replay says that its last tick did not end. */
export const isStall = (error: string | undefined): boolean => /: it did not end(:| within| before) /.test(error ?? '');
