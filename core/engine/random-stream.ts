import tychei from 'seedrandom/lib/tychei.js';
import { quote } from '../errors.js';
import type { Random, Seed } from '../random.js';

/** The generator's whole state. */
export interface RandomWords {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
}

const WORD_VALUES = 0x1_0000_0000;

/**
 * A position in a stream of seedrandom's Tyche-i. Of its generators this one is fast, has four words of state, and
 * gives unrelated streams for adjacent seeds. It is built at the first draw, since most restores and most bots'
 * turns are followed by none.
 */
export class RandomStream {
  private origin: Seed | RandomWords;
  private generator: { int32(): number; state(): RandomWords } | undefined = undefined;

  constructor(origin: Seed | RandomWords) {
    this.origin = origin;
  }

  moveTo(origin: Seed | RandomWords): void {
    this.origin = origin;
    this.generator = undefined;
  }

  words(): RandomWords {
    if (this.generator === undefined && typeof this.origin === 'object') return this.origin;
    return (this.generator ?? this.start()).state();
  }

  /** Signed, since an unsigned word would have to be boxed on its way out. */
  next(): number {
    return (this.generator ?? this.start()).int32();
  }

  private start(): NonNullable<RandomStream['generator']> {
    const { origin } = this;
    this.generator = typeof origin === 'object' ? tychei('', { state: origin }) : tychei(`${origin}`, { state: true });
    return this.generator;
  }
}

export function drawFrom(stream: RandomStream): Random {
  const float = (): number => (stream.next() >>> 0) / WORD_VALUES;

  const int = (min: number, max: number): number => {
    const span = max - min + 1;
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || span < 1 || span > WORD_VALUES) {
      throw new RangeError(`random.int(${min}, ${max}) needs whole numbers with min <= max, under 2^32 apart`);
    }
    // Draws past the last whole bucket are thrown away, so every value is equally likely.
    const bucket = Math.floor(WORD_VALUES / span);
    for (;;) {
      const offset = Math.floor((stream.next() >>> 0) / bucket);
      if (offset < span) return min + offset;
    }
  };

  const chance = (probability: number): boolean => {
    if (typeof probability !== 'number' || Number.isNaN(probability)) {
      throw new RangeError(`random.chance needs a probability from 0 to 1, not ${quote(probability)}`);
    }
    return stream.next() >>> 0 < probability * WORD_VALUES;
  };

  const pick = <Item>(list: readonly Item[]): Item => {
    if (list.length === 0) throw new RangeError('random.pick needs a list that is not empty');
    return list[int(0, list.length - 1)];
  };

  const shuffle = <Item>(list: readonly Item[]): Item[] => {
    if (!Array.isArray(list)) throw new TypeError(`random.shuffle needs a list, not ${quote(list)}`);
    const shuffled = [...list];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  };

  return { float, int, chance, pick, shuffle };
}
