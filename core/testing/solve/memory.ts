/** Thrown when a search would take more memory than it may. */
export const MEMORY_FULL = Symbol('memory is full');

/** Counts what a search holds, and refuses to go past its limit. */
export class Memory {
  bytes = 0;

  constructor(private readonly limitBytes: number) {}

  claim(bytes: number): void {
    if (this.bytes + bytes > this.limitBytes) throw MEMORY_FULL;
    this.bytes += bytes;
  }

  release(bytes: number): void {
    this.bytes -= bytes;
  }

  allocate(words: number): Int32Array {
    this.claim(4 * words);
    try {
      return new Int32Array(words);
    } catch {
      // The machine has less than the limit.
      throw MEMORY_FULL;
    }
  }
}

const PAGE_BITS = 12;
const PAGE_MASK = (1 << PAGE_BITS) - 1;

/** Rows of 32-bit fields. It grows a page at a time, so it is never copied and never half empty. */
export class Rows {
  length = 0;
  private readonly pages: Int32Array[] = [];

  constructor(
    private readonly memory: Memory,
    private readonly width: number,
  ) {}

  /** Adds a row of zeros, and returns its index. */
  add(): number {
    if (this.length === 0x7fffffff) throw MEMORY_FULL;
    if ((this.length & PAGE_MASK) === 0) this.pages.push(this.memory.allocate(this.width << PAGE_BITS));
    return this.length++;
  }

  get(row: number, field: number): number {
    return this.pages[row >> PAGE_BITS][(row & PAGE_MASK) * this.width + field];
  }

  set(row: number, field: number, value: number): void {
    this.pages[row >> PAGE_BITS][(row & PAGE_MASK) * this.width + field] = value;
  }
}
