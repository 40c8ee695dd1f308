export const ADVICE = {
  chance: 'differs from run to run; use the random that it is given',
  clock: 'reads a clock; count ticks',
  inexact: 'differs between JavaScript engines; use tickproof/math',
  locale: "depends on the machine's locale or time zone; compare with < and count in UTC",
  deferred: 'puts work off until after the tick; count ticks in the world',
  order: 'each JavaScript engine sorts differently; return 0 for ties, and shuffle with random.shuffle',
} as const;

export type Kind = keyof typeof ADVICE;

const members = (owner: string, names: string): string[] => names.split(' ').map((name) => `${owner}.${name}`);

const LOCAL_PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes'].map((part) => `get${part} set${part}`).join(' ');

/** These start something that would run later, so a trapped call of one does not go through. */
export const TIMERS = [
  'setTimeout',
  'setInterval',
  'setImmediate',
  'queueMicrotask',
  'requestAnimationFrame',
  'requestIdleCallback',
  'process.nextTick',
  'Promise.reject',
];

export const INTL = members(
  'Intl',
  'Collator DateTimeFormat DisplayNames ListFormat NumberFormat PluralRules RelativeTimeFormat Segmenter',
);

/** By path from `globalThis`, since core may not name these. Those that this engine lacks are passed over. */
export const TRAPPED: Readonly<Partial<Record<Kind, readonly string[]>>> = {
  chance: ['Math.random', 'crypto.getRandomValues', 'crypto.randomUUID'],
  clock: ['Date.now', 'performance.now', 'process.hrtime.bigint', 'process.hrtime', 'process.uptime'],
  // The language leaves the last bits of these functions' results to each engine.
  inexact: members(
    'Math',
    'acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot log log10 log1p log2 pow sin sinh tan tanh',
  ),
  locale: [
    ...members('String.prototype', 'localeCompare toLocaleLowerCase toLocaleUpperCase'),
    ...['Number', 'BigInt', 'Date'].map((type) => `${type}.prototype.toLocaleString`),
    ...members('Date.prototype', `${LOCAL_PARTS} getDay getYear getTimezoneOffset toString toDateString toTimeString`),
    ...members('Date.prototype', 'toLocaleDateString toLocaleTimeString'),
  ],
  deferred: ['Promise.prototype.then'],
};

export const SORTS = [
  'Array.prototype.sort',
  'Array.prototype.toSorted',
  'Uint8Array.prototype.__proto__.sort',
  'Uint8Array.prototype.__proto__.toSorted',
];

/** Streams and test runners stamp a logged line with the time and flush it later, which is not the doing of the system that logs. */
export const EXCUSED = [
  ...members('console', 'log info warn error debug dir table trace assert count group groupEnd time timeEnd timeLog'),
  'process.stdout.write',
  'process.stderr.write',
];

/** Whether `new Date(…)` or `Date.parse` reads these arguments in the machine's time zone. */
export function isLocalTime(parameters: readonly unknown[]): boolean {
  const [text] = parameters;
  return (
    parameters.length > 1 ||
    (typeof text === 'string' && !/^\d{4}(-\d\d){0,2}$|(Z|GMT|UTC|:\d\d.*[+-]\d\d:?\d\d)$/.test(text))
  );
}

/** Whether every engine gives one result for this power, which it does when the true result needs no rounding. */
export function isExactPower(base: number, exponent: number, result: number): boolean {
  if (typeof result !== 'number' || Number.isNaN(result)) return true;
  if (base === 0 || base === 1 || exponent === 0 || exponent === 1) return true;
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) return true;
  // Engines square by multiplying.
  if (exponent === 2) return true;
  if (exponent === 0.5) return result * result === base && Math.fround(result) === result;
  if (!Number.isInteger(exponent)) return false;
  if (Number.isInteger(base) && exponent > 0 && Number.isSafeInteger(result)) return true;
  // The base is an odd number times a power of two, and only the odd number can need rounding.
  let odd = Math.abs(base);
  while (!Number.isInteger(odd)) odd *= 2;
  while (odd % 2 === 0) odd /= 2;
  if (odd === 1) return true;
  let product = 1;
  for (let left = exponent; left > 0 && Number.isSafeInteger(product); left--) product *= odd;
  return exponent > 0 && Number.isSafeInteger(product) && Math.abs(result) > 1e-290;
}

export type Comparator = (one: unknown, other: unknown) => number;

/**
 * Whether a comparator agrees with itself about a list that it has sorted. Neighbours are asked both ways round and, if
 * `isThorough`, so are items further apart, which shows a comparator that is not transitive.
 */
export function isConsistent(sorted: ArrayLike<unknown>, compare: Comparator, isThorough: boolean): boolean {
  const sign = (one: number, other: number): number => Math.sign(Number(compare(sorted[one], sorted[other]))) || 0;
  let { length } = sorted;
  // A sort puts these last without asking.
  while (length > 0 && sorted[length - 1] === undefined) length--;
  const ranks = [0];
  for (let index = 1; index < length; index++) {
    // Which of two equal values comes first makes no difference.
    const isSame = Object.is(sorted[index - 1], sorted[index]);
    const order = isSame ? 0 : sign(index - 1, index);
    if (order > 0 || (!isSame && sign(index, index - 1) !== -order)) return false;
    ranks.push(ranks[index - 1] - order);
  }
  for (let gap = 2; isThorough && gap < length; gap += Math.ceil(gap / 4)) {
    for (let index = gap; index < length; index++) {
      if (Object.is(sorted[index - gap], sorted[index])) continue;
      if (sign(index, index - gap) !== Math.sign(ranks[index] - ranks[index - gap])) return false;
    }
  }
  return true;
}
