function refuseReordering(): never {
  throw new TypeError('a query list is read-only; copy it first, as in [...query(Position)].sort()');
}

/** `sort` and `reverse` look like reads, but would reorder the list for every other system. */
function createList(): number[] {
  const guard = { value: refuseReordering };
  return Object.defineProperties([], { sort: guard, reverse: guard });
}

/**
 * The entities that match one query. A change flips a bit, and the ascending list is written again when it is next
 * asked for, so its order never depends on history.
 */
export class EntitySet {
  readonly bits: Int32Array;
  private isStale = false;
  /** No bit is set in this word or above. */
  private wordCount = 0;
  private list: number[] = createList();
  /** Tells if a system has shortened or lengthened the list, as with `pop`. It is then made anew. */
  private length = 0;
  private lentInTurn = -1;
  private spare: number[] | undefined = undefined;
  private spareLentInTurn = -1;

  constructor(
    /** This set's place among the world's sets. */
    readonly index: number,
    capacity: number,
  ) {
    this.bits = new Int32Array((capacity >> 5) + 1);
  }

  add(entity: number): void {
    const word = entity >> 5;
    this.bits[word] |= 1 << (entity & 31);
    if (word >= this.wordCount) this.wordCount = word + 1;
    this.isStale = true;
  }

  delete(entity: number): void {
    this.bits[entity >> 5] &= ~(1 << (entity & 31));
    this.isStale = true;
  }

  /** The list, which is then left alone until another turn (one run of one system) has begun. */
  lend(turn: number): readonly number[] {
    if (this.isStale || this.list.length !== this.length) this.refresh(turn);
    this.lentInTurn = turn;
    return this.list;
  }

  /** The list, for a caller that is done with it before anything can change. */
  peek(turn: number): readonly number[] {
    if (this.isStale || this.list.length !== this.length) this.refresh(turn);
    return this.list;
  }

  private refresh(turn: number): void {
    if (this.list.length !== this.length) {
      this.list = createList();
    } else if (this.lentInTurn === turn) {
      const next = this.spare === undefined || this.spareLentInTurn === turn ? createList() : this.spare;
      this.spare = this.list;
      this.spareLentInTurn = turn;
      this.list = next;
      this.lentInTurn = -1;
    }
    const { bits, list, wordCount } = this;
    let length = 0;
    for (let word = 0; word < wordCount; word++) {
      const last = (word << 5) + 31;
      if (bits[word] === -1) {
        // 32 ids in a row. What is not yet overwritten still ascends, so if both ends are in place, all between are.
        if (length + 31 < list.length && list[length] === last - 31 && list[length + 31] === last) length += 32;
        else for (let entity = last - 31; entity <= last; entity++) list[length++] = entity;
        continue;
      }
      for (let rest = bits[word]; rest !== 0; rest &= (rest - 1) | 0) {
        list[length++] = last - Math.clz32(rest & ~((rest - 1) | 0));
      }
    }
    // Assigning `length` is a slow call that may also give the memory back; `pop` is inlined.
    while (list.length > length) list.pop();
    this.length = length;
    this.isStale = false;
  }
}
