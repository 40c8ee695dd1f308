/** Hands out the lowest id not in use, from 1. */
export class IdPool {
  /** A bit for each id. It grows with the ids in use, and always ends in a word that has a free one. */
  private readonly taken = [1, 0];
  /** Every id in the words below this one is taken. */
  private firstOpenWord = 0;

  lowestFree(): number {
    const { taken } = this;
    let word = this.firstOpenWord;
    while (taken[word] === -1) word++;
    this.firstOpenWord = word;
    const bits = taken[word];
    return (word << 5) + 31 - Math.clz32(~bits & ((bits + 1) | 0));
  }

  take(id: number): void {
    const word = id >> 5;
    while (word + 1 >= this.taken.length) this.taken.push(0);
    this.taken[word] |= 1 << (id & 31);
  }

  release(id: number): void {
    const word = id >> 5;
    this.taken[word] &= ~(1 << (id & 31));
    if (word < this.firstOpenWord) this.firstOpenWord = word;
  }

  /** Releases every `stride`th of some ids, with one write for those that follow each other in a word. */
  releaseAll(ids: readonly number[], start: number, end: number, stride: number): void {
    for (let i = start; i < end; ) {
      const word = ids[i] >> 5;
      let bits = 0;
      for (; i < end && ids[i] >> 5 === word; i += stride) bits |= 1 << (ids[i] & 31);
      this.taken[word] &= ~bits;
      if (word < this.firstOpenWord) this.firstOpenWord = word;
    }
  }
}
