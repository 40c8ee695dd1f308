import { type Matcher, VACANT } from './archetypes.js';
import { toggleAll } from './patch-list.js';

function refuseReordering(): never {
  throw new TypeError('a query list is read-only; copy it first, as in [...query(Position)].sort()');
}

/** `sort` and `reverse` look like reads, but would reorder the list for every other system. */
function createIds(): number[] {
  const guard = { value: refuseReordering };
  return Object.defineProperties([], { sort: guard, reverse: guard });
}

/** What a list needs of the others and of the store. */
export interface ListHost {
  /** The bits of the components that have come or gone since the lists were last told. */
  readonly changedBits: number;
  /** Tells the lists. */
  flush(): void;
  readonly highestId: number;
  readonly archetypeIds: Int32Array;
  readonly scratch: number[];
  /** Counts the changes of all lists. */
  version: number;
}

/** A set, as its list sees it. */
interface Sharer {
  readonly matcher: Matcher;
  list: EntityList;
}

/** The entities of one or more equal sets, as ascending ids. They are brought up to date only when they are asked for. */
export class EntityList {
  ids: number[] = createIds();
  /** The host's, as of the last change. */
  version = 0;
  /** Set where listing the entities anew is cheaper than patching. Until then, the list ignores all changes. */
  needsScan = true;
  /** A change can matter only if it touches one of these bits of a signature. */
  signature = 0;
  /** The last turn (one run of one system) that was given `ids`, which are then left alone until another has begun. */
  lentInTurn = -1;
  private sharers: Sharer[] = [];
  /** Tells if a system has shortened or lengthened the ids, as with `pop`. They are then made anew. */
  private length = 0;
  /** The same, or -1 while the list is out of date, so that one comparison tells of both. */
  private freshLength = -1;
  /** The entities that have come in or gone out since the list was right, once for each time. */
  private readonly toggled: number[] = [];
  private toggledCount = 0;
  private spare: number[] | undefined = undefined;
  private spareLentInTurn = -1;

  constructor(private readonly host: ListHost) {}

  /** 1 or 0, by archetype id. */
  get matches(): readonly number[] {
    return this.sharers[0].matcher.matches;
  }

  join(sharer: Sharer): void {
    this.sharers.push(sharer);
    this.signature |= sharer.matcher.signature;
    sharer.list = this;
  }

  /** Gives a new list to the sets that disagree with the first about this archetype, if any do. */
  splitBy(archetype: number): EntityList | undefined {
    const agrees = ({ matcher }: Sharer): boolean => matcher.matches[archetype] === this.matches[archetype];
    if (this.sharers.every(agrees)) return undefined;
    const list = new EntityList(this.host);
    for (const sharer of this.sharers) if (!agrees(sharer)) list.join(sharer);
    this.sharers = this.sharers.filter(agrees);
    return list;
  }

  isFresh(): boolean {
    return this.ids.length === this.freshLength && (this.host.changedBits & this.signature) === 0;
  }

  /** Takes note of changes, each an entity and the ids of the archetypes that it left and joined. */
  note(journal: readonly number[], end: number, mostToggles: number): void {
    const { matches, toggled } = this;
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

  /** Applies the changes that it has been told of. */
  refresh(turn: number): void {
    if (this.ids.length !== this.length) {
      this.ids = createIds();
      this.lentInTurn = -1;
      this.needsScan = true;
    }
    if (this.needsScan || this.toggledCount > 0) {
      if (this.lentInTurn === turn) this.takeSpare(turn);
      if (this.needsScan) this.scan();
      else toggleAll(this.ids, this.toggled, this.toggledCount, this.host.scratch);
      this.version = ++this.host.version;
    }
    this.length = this.ids.length;
    this.toggledCount = 0;
    this.needsScan = false;
    this.freshLength = this.length;
  }

  /** Leaves the lent list to its holder, and goes on with a copy. */
  private takeSpare(turn: number): void {
    const { ids: lent } = this;
    const list = this.spare === undefined || this.spareLentInTurn === turn ? createIds() : this.spare;
    if (!this.needsScan) {
      for (let i = 0; i < lent.length; i++) list[i] = lent[i];
      while (list.length > lent.length) list.pop();
    }
    this.spare = lent;
    this.spareLentInTurn = turn;
    this.ids = list;
    this.lentInTurn = -1;
  }

  private scan(): void {
    const { ids: list, matches } = this;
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
