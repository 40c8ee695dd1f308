/** Thrown by a reader at the first byte that makes no sense. It is no `Error`, since junk may come by the thousand. */
export const MALFORMED = Symbol('malformed');

const CHECKSUM_BYTES = 4;

/** FNV-1a, started from a number that both sides know. It tells junk from messages, and is no defence against forgery. */
function checksumOf(bytes: ArrayLike<number>, length: number, salt: number): number {
  let sum = 0x811c9dc5 ^ salt;
  for (let i = 0; i < length; i++) sum = Math.imul(sum ^ bytes[i], 0x01000193);
  return sum;
}

/** Writes whole numbers in as few bytes as they need, seven bits to a byte. */
export class ByteWriter {
  private readonly bytes: number[] = [];

  count(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.bytes.push((rest % 128) + 128);
    this.bytes.push(rest);
  }

  /** A signed 32-bit number. Those near 0 are short. */
  word(value: number): void {
    this.count(((value << 1) ^ (value >> 31)) >>> 0);
  }

  text(value: string): void {
    this.count(value.length);
    for (let i = 0; i < value.length; i++) this.count(value.charCodeAt(i));
  }

  list<Item>(items: readonly Item[], write: (item: Item) => void): void {
    this.count(items.length);
    for (const item of items) write(item);
  }

  finish(salt: number): Uint8Array {
    const sum = checksumOf(this.bytes, this.bytes.length, salt);
    return Uint8Array.from([...this.bytes, sum, sum >> 8, sum >> 16, sum >> 24]);
  }
}

/** Reads what a `ByteWriter` wrote. Every read has a bound, and throws `MALFORMED` past it. */
export class ByteReader {
  private at = 0;
  private readonly end: number;

  constructor(
    private readonly bytes: Uint8Array,
    salt: number,
  ) {
    const end = bytes.length - CHECKSUM_BYTES;
    const sum = bytes[end] | (bytes[end + 1] << 8) | (bytes[end + 2] << 16) | (bytes[end + 3] << 24);
    if (end < 1 || sum !== checksumOf(bytes, end, salt)) throw MALFORMED;
    this.end = end;
  }

  count(most = Number.MAX_SAFE_INTEGER): number {
    let value = 0;
    for (let scale = 1; this.at < this.end && scale <= Number.MAX_SAFE_INTEGER; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (value > most) break;
      if (byte < 128) return value;
    }
    throw MALFORMED;
  }

  word(): number {
    const folded = this.count(0xffff_ffff);
    return (folded >>> 1) ^ -(folded & 1);
  }

  text(mostCharacters: number): string {
    return this.list(mostCharacters, () => String.fromCharCode(this.count(0xffff))).join('');
  }

  list<Item>(mostItems: number, read: () => Item): Item[] {
    return Array.from({ length: this.count(Math.min(mostItems, this.end - this.at)) }, read);
  }

  finish(): void {
    if (this.at !== this.end) throw MALFORMED;
  }
}
