import { type Filter, type Matcher, VACANT } from './archetypes.js';
import { cancelPairs, toggleAll } from './patch-list.js';

function refuseReordering(): never {
  throw new TypeError('a query list is read-only; copy it first, as in [...query(Position)].sort()');
}

/** `sort` and `reverse` look like reads, but would reorder the list for every other system. */
function createList(): number[] {
  const guard = { value: refuseReordering };
  return Object.defineProperties([], { sort: guard, reverse: guard });
}

/** What a set needs of the others and of the store. */
export interface SetHost {
  /** The bits of the components that have come or gone since the sets were last told. */
  readonly changedBits: number;
  /** Tells the sets. */
  flush(): void;
  readonly highestId: number;
  readonly archetypeIds: Int32Array;
  /** Scratch memory. */
  readonly places: number[];
}

/** The entities that match one query, as an ascending list. It is brought up to date only when it is asked for. */
export class EntitySet {
  /** Differs after each change of the list. */
  version = 0;
  /** Set where listing the entities anew is cheaper than patching. Until then, the set ignores all changes. */
  needsScan = true;
  private list: number[] = createList();
  /** Tells if a system has shortened or lengthened the list, as with `pop`. It is then made anew. */
  private length = 0;
  /** The same, or -1 while the list is out of date, so that one comparison tells of both. */
  private freshLength = -1;
  private readonly signature: number;
  /** The entities that have come in or gone out since the list was right, once for each time. */
  private readonly toggled: number[] = [];
  private toggledCount = 0;
  private lentInTurn = -1;
  private spare: number[] | undefined = undefined;
  private spareLentInTurn = -1;
  /** Bound, so that V8 calls it and does not copy all of it into each system, where it would crowd out the loop. */
  private readonly refreshApart = this.refresh.bind(this);

  constructor(
    readonly filter: Filter,
    public matcher: Matcher,
    private readonly host: SetHost,
  ) {
    this.signature = matcher.signature;
  }

  /** The list, which is then left alone until another turn (one run of one system) has begun. */
  lend(turn: number): readonly number[] {
    const list = this.peek(turn);
    this.lentInTurn = turn;
    return list;
  }

  /** The list, for a caller that is done with it before anything can change. */
  peek(turn: number): readonly number[] {
    if (this.list.length !== this.freshLength || (this.host.changedBits & this.signature) !== 0)
      this.refreshApart(turn);
    return this.list;
  }

  /** Takes note of changes, each an entity and the ids of the archetypes that it left and joined. */
  note(journal: readonly number[], end: number, mostToggles: number): void {
    const { matches } = this.matcher;
    const { toggled } = this;
    let count = this.toggledCount;
    for (let i = 0; i < end; i += 3)
      if (matches[journal[i + 1]] !== matches[journal[i + 2]]) toggled[count++] = journal[i];
    this.toggledCount = count;
    if (count > 0) this.freshLength = -1;
    if (count > mostToggles) this.invalidate();
  }

  invalidate(): void {
    this.needsScan = true;
    this.freshLength = -1;
  }

  private refresh(turn: number): void {
    this.host.flush();
    if (this.list.length !== this.length) {
      this.list = createList();
      this.lentInTurn = -1;
      this.needsScan = true;
    }
    const toggles = this.needsScan ? 0 : cancelPairs(this.toggled, this.toggledCount, this.host.places);
    if (this.needsScan || toggles > 0) {
      if (this.lentInTurn === turn) this.takeSpare(turn);
      if (this.needsScan) this.scan();
      else toggleAll(this.list, this.toggled, toggles, this.host.places);
      this.version++;
    }
    this.length = this.list.length;
    this.toggledCount = 0;
    this.needsScan = false;
    this.freshLength = this.length;
  }

  /** Leaves the lent list to its holder, and goes on with a copy. */
  private takeSpare(turn: number): void {
    const { list: lent } = this;
    const list = this.spare === undefined || this.spareLentInTurn === turn ? createList() : this.spare;
    if (!this.needsScan) {
      for (let i = 0; i < lent.length; i++) list[i] = lent[i];
      while (list.length > lent.length) list.pop();
    }
    this.spare = lent;
    this.spareLentInTurn = turn;
    this.list = list;
    this.lentInTurn = -1;
  }

  private scan(): void {
    const { list } = this;
    const { matches } = this.matcher;
    const { archetypeIds, highestId } = this.host;
    let length = 0;
    let last = VACANT | 0;
    let isIn = 0;
    for (let entity = 1; entity <= (highestId | 0); entity++) {
      const archetype = archetypeIds[entity];
      if (archetype !== last) {
        last = archetype;
        isIn = matches[archetype] | 0;
      }
      if (isIn !== 0) list[length++] = entity;
    }
    while (list.length > length) list.pop();
  }
}
