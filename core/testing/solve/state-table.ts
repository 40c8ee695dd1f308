import type { Key } from '../../engine/hash-sum.js';
import type { Memory } from './memory.js';
import { NO_NODE } from './state-graph.js';

/** The two lanes of a fingerprint, and its node plus one, so that an empty slot is all zeros. */
const SLOT_WORDS = 3;
const FIRST_SLOTS = 1024;
const MOST_LOAD = 0.75;

/** Finds a state's node by its fingerprint. A `Map` would take five times the memory, and ends at 2^24 entries. */
export class StateTable {
  size = 0;
  private slots: Int32Array;
  private mask = FIRST_SLOTS - 1;

  constructor(private readonly memory: Memory) {
    this.slots = memory.allocate(SLOT_WORDS * FIRST_SLOTS);
  }

  get({ a, b }: Key): number {
    return this.slots[placeIn(this.slots, this.mask, a, b) + 2] + NO_NODE;
  }

  set({ a, b }: Key, node: number): void {
    if (this.size > MOST_LOAD * this.mask) this.grow();
    const { slots } = this;
    const place = placeIn(slots, this.mask, a, b);
    if (slots[place + 2] === 0) this.size++;
    slots[place] = a;
    slots[place + 1] = b;
    slots[place + 2] = node - NO_NODE;
  }

  private grow(): void {
    const { slots: old, memory } = this;
    const slots = memory.allocate(2 * old.length);
    const mask = 2 * this.mask + 1;
    for (let from = 0; from < old.length; from += SLOT_WORDS) {
      if (old[from + 2] === 0) continue;
      const to = placeIn(slots, mask, old[from], old[from + 1]);
      for (let word = 0; word < SLOT_WORDS; word++) slots[to + word] = old[from + word];
    }
    this.slots = slots;
    this.mask = mask;
    memory.release(old.byteLength);
  }
}

/** Where this fingerprint is, or the empty slot where it belongs. */
function placeIn(slots: Int32Array, mask: number, a: number, b: number): number {
  for (let slot = a & mask; ; slot = (slot + 1) & mask) {
    const place = SLOT_WORDS * slot;
    if (slots[place + 2] === 0 || (slots[place] === a && slots[place + 1] === b)) return place;
  }
}
