/*
 * The hash is a sum of terms in two 32-bit lanes. A term mixes a name, an index (entity or player) and a value, so the
 * sum knows nothing of memory layout or the order of declarations, and a value of 0 can be left out.
 * Stored replays depend on every constant here. docs/formats.md states the definition.
 */

export interface Key {
  readonly a: number;
  readonly b: number;
}

export function hashKey(name: string): Key {
  let a = 0x811c9dc5 | 0;
  let b = 0x2545f491;
  for (let i = 0; i < name.length; i++) {
    a = Math.imul(a ^ name.charCodeAt(i), 0x9e3779b1);
    a ^= a >>> 15;
    b = Math.imul(b ^ a, 0x85ebca77);
    b ^= b >>> 13;
  }
  return { a, b };
}

const NAN_HIGH_WORD = 0x7ff80000;

// Scratch memory that turns a number into its two words.
const double = Float64Array.of(1);
const words = new Int32Array(double.buffer);
const LOW = words[0] === 0 ? 0 : 1;
const HIGH = 1 - LOW;

const digit = (word: number, shift: number): number => '0123456789abcdef'.charCodeAt((word >>> shift) & 15);

/** One call gives one flat string, where joining pieces would give a tree of them. */
export function formatHash(a: number, b: number): string {
  // biome-ignore format: four digits to a line
  return String.fromCharCode(
      digit(a, 28), digit(a, 24), digit(a, 20), digit(a, 16),
      digit(a, 12), digit(a, 8), digit(a, 4), digit(a, 0),
      digit(b, 28), digit(b, 24), digit(b, 20), digit(b, 16),
      digit(b, 12), digit(b, 8), digit(b, 4), digit(b, 0),
    );
}

/** A sum of terms. */
export class HashSum {
  a = 0;
  b = 0;

  clear(): void {
    this.a = 0;
    this.b = 0;
  }

  add(key: Key, index: number, low: number, high: number): void {
    let a = (Math.imul(low ^ key.a, 0x9e3779b1) + Math.imul(index, 0x27d4eb2f)) | 0;
    let b = Math.imul(high ^ key.b ^ a ^ (a >>> 15), 0x85ebca77);
    a = Math.imul(a ^ b ^ (b >>> 16), 0xc2b2ae3d);
    a ^= a >>> 15;
    b = Math.imul(b ^ a, 0x165667b1);
    this.a = (this.a + a) | 0;
    this.b = (this.b + (b ^ (b >>> 16))) | 0;
  }

  addSum({ a, b }: HashSum): void {
    this.a = (this.a + a) | 0;
    this.b = (this.b + b) | 0;
  }

  /** Every value counts as its 64-bit float, so widening a field's type changes no hash. */
  addNumber(key: Key, index: number, value: number): void {
    double[0] = value;
    if (Number.isNaN(value)) this.add(key, index, 0, NAN_HIGH_WORD);
    else if ((words[0] | words[1]) !== 0) this.add(key, index, words[LOW], words[HIGH]);
  }

  /** `addNumber` for each of these entities. `halves` is the memory of a column of 64-bit floats, as words. */
  addFloats(key: Key, halves: Int32Array, entities: readonly number[]): void {
    const lowAt = LOW | 0;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i] | 0;
      const low = halves[(entity << 1) | lowAt];
      const high = halves[((entity << 1) | lowAt) ^ 1];
      const isNotANumber = (high & 0x7ff00000) === 0x7ff00000 && (low | (high & 0xfffff)) !== 0;
      if (isNotANumber) this.addNumber(key, entity, Number.NaN);
      else if ((low | high) !== 0) this.add(key, entity, low, high);
    }
  }

  /** The same for whole numbers, whose two words are worked out in registers. */
  addIntegers(key: Key, column: Int32Array | Uint8Array, entities: readonly number[]): void {
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i] | 0;
      const value = column[entity] | 0;
      if (value === 0) continue;
      const sign = value >> 31;
      const size = ((value ^ sign) - sign) | 0;
      const zeros = Math.clz32(size);
      const fraction = (size << zeros) << 1;
      this.add(key, entity, fraction << 20, (sign << 31) | ((1054 - zeros) << 20) | (fraction >>> 12));
    }
  }

  toString(): string {
    return formatHash(this.a, this.b);
  }
}
