/** Hands out the lowest id not in use, from 1. */
export class IdPool {
  private readonly taken: Int32Array;
  /** Every id in the words below this one is taken. */
  private firstOpenWord = 0;

  constructor(private readonly capacity: number) {
    // One spare word, so that the search ends even when every id is taken.
    this.taken = new Int32Array((capacity >> 5) + 2);
    this.taken[0] = 1;
  }

  /** The id that the next entity gets, or 0 if there is none. */
  lowestFree(): number {
    const { taken } = this;
    let word = this.firstOpenWord;
    while (taken[word] === -1) word++;
    this.firstOpenWord = word;
    const id = (word << 5) + 31 - Math.clz32(~taken[word] & (taken[word] + 1));
    return id <= this.capacity ? id : 0;
  }

  take(id: number): void {
    this.taken[id >> 5] |= 1 << (id & 31);
  }

  release(id: number): void {
    const word = id >> 5;
    this.taken[word] &= ~(1 << (id & 31));
    if (word < this.firstOpenWord) this.firstOpenWord = word;
  }
}
