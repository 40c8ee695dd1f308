import type { Memory } from './memory.js';
import { NO_NODE } from './state-graph.js';
import type { PackedWorld } from './world-packer.js';

/** Entries of one cost: each a length, a node, its boxed bytes, its words, and the length again. */
interface Page {
  readonly words: Int32Array;
  start: number;
  end: number;
  readonly boxed: PackedWorld['boxed'][];
  /** How many entries were taken from its start. */
  taken: number;
}

interface Bucket {
  readonly cost: number;
  readonly pages: Page[];
}

const ENTRY_WORDS = 4;
/** A reference in a page's list, with room for the list to grow. */
const ENTRY_BYTES = 12;
const PAGE_BYTES = 512;
/** A bucket's pages double, so that neither a great many small buckets nor one large one wastes memory. */
const [FIRST_PAGE_WORDS, PAGE_WORDS] = [16, 1 << 14];

/** The worlds that wait to be expanded, in a bucket for each cost. */
export class Frontier {
  /** The cost and the world of the node that was last taken. */
  cost = 0;
  readonly world: PackedWorld = { words: new Int32Array(0), length: 0, boxed: [], boxedBytes: 0 };
  /** Dearest first. */
  private readonly buckets: Bucket[] = [];

  constructor(
    private readonly memory: Memory,
    /** Whether of equal costs the latest goes first, as the one nearest the goal. */
    private readonly isLatestFirst: boolean,
  ) {}

  add(cost: number, node: number, { words, length, boxed, boxedBytes }: PackedWorld): void {
    const page = this.pageWithRoom(this.bucketOf(cost).pages, length + ENTRY_WORDS);
    this.memory.claim(ENTRY_BYTES + boxedBytes);
    const into = page.words;
    let { end } = page;
    into[end++] = length;
    into[end++] = node;
    into[end++] = boxedBytes;
    for (let i = 0; i < length; i++) into[end++] = words[i];
    into[end++] = length;
    page.end = end;
    page.boxed.push(boxed);
  }

  /** The node of the least cost, or `NO_NODE`. */
  take(): number {
    const { buckets, world, memory, isLatestFirst } = this;
    if (buckets.length === 0) return NO_NODE;
    const { cost, pages } = buckets[buckets.length - 1];
    const page = pages[isLatestFirst ? pages.length - 1 : 0];
    const { words, boxed } = page;
    const length = words[isLatestFirst ? page.end - 1 : page.start];
    const start = isLatestFirst ? page.end - length - ENTRY_WORDS : page.start;
    if (world.words.length < length) world.words = new Int32Array(2 * length);
    for (let i = 0; i < length; i++) world.words[i] = words[start + 3 + i];
    world.length = length;
    this.cost = cost;
    memory.release(ENTRY_BYTES + words[start + 2]);
    if (isLatestFirst) {
      world.boxed = boxed.pop() as PackedWorld['boxed'];
      page.end = start;
    } else {
      world.boxed = boxed[page.taken++];
      page.start += length + ENTRY_WORDS;
    }
    if (page.start === page.end) {
      memory.release(PAGE_BYTES + words.byteLength);
      if (isLatestFirst) pages.pop();
      else pages.shift();
      if (pages.length === 0) buckets.pop();
    }
    return words[start + 1];
  }

  private bucketOf(cost: number): Bucket {
    const { buckets } = this;
    let low = 0;
    let high = buckets.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (buckets[middle].cost === cost) return buckets[middle];
      if (buckets[middle].cost > cost) low = middle + 1;
      else high = middle;
    }
    buckets.splice(low, 0, { cost, pages: [] });
    return buckets[low];
  }

  private pageWithRoom(pages: Page[], room: number): Page {
    const last = pages.at(-1);
    if (last && last.end + room <= last.words.length) return last;
    const size = last ? Math.min(PAGE_WORDS, 2 * last.words.length) : FIRST_PAGE_WORDS;
    this.memory.claim(PAGE_BYTES);
    const page = { words: this.memory.allocate(Math.max(size, room)), start: 0, end: 0, boxed: [], taken: 0 };
    pages.push(page);
    return page;
  }
}
