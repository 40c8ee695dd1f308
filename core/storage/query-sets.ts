import { type Archetypes, type Filter, keyOfFilter } from './archetypes.js';
import { EntitySet, type SetHost } from './entity-set.js';

/** Patching a list costs about as much for each change as scanning this many ids does. */
const IDS_PER_CHANGE = 8;
const LEAST_CHANGES = 4;

/**
 * A world's kept queries. A structural change is only written in a journal, whatever the number of queries, and the
 * sets read that when one of them is next asked for.
 */
export class QuerySets implements SetHost {
  changedBits = 0;
  /** No entity has a higher id, nor had in this tick. */
  highestId = 0;
  readonly places: number[] = [];
  private readonly sets: EntitySet[] = [];
  private readonly byKey = new Map<string, EntitySet>();
  /** Three numbers for each change. Past its limit changes are only counted, and the lists are scanned anew. */
  private readonly journal: number[] = [];
  private journalEnd = 0;
  private journalLimit = 0;

  constructor(
    private archetypes: Archetypes,
    readonly archetypeIds: Int32Array,
  ) {}

  /** The kept set for a filter, whatever the order of its terms. */
  setOf(filter: Filter): EntitySet {
    const key = keyOfFilter(filter);
    let set = this.byKey.get(key);
    if (set === undefined) {
      set = new EntitySet(filter, this.archetypes.matcherOf(filter), this);
      this.byKey.set(key, set);
      this.sets.push(set);
    }
    return set;
  }

  /** Notes that an entity has gone from one archetype to another, which differ in no bits of a signature but these. */
  record(entity: number, from: number, to: number, bits: number): void {
    const end = this.journalEnd;
    this.changedBits |= bits;
    if (end > this.journalLimit) return;
    const { journal } = this;
    journal[end] = entity;
    journal[end + 1] = from;
    journal[end + 2] = to;
    this.journalEnd = end + 3;
  }

  flush(): void {
    const { sets, changedBits, journalEnd } = this;
    const mostChanges = LEAST_CHANGES + ((this.highestId / IDS_PER_CHANGE) | 0);
    for (let i = 0; i < sets.length && changedBits !== 0; i++) {
      const set = sets[i];
      if (set.needsScan || (set.matcher.signature & changedBits) === 0) continue;
      if (journalEnd > this.journalLimit) set.invalidate();
      else set.note(this.journal, journalEnd, mostChanges);
    }
    this.changedBits = 0;
    this.journalEnd = 0;
    this.journalLimit = 3 * mostChanges;
  }

  /** Goes on with other archetypes, whose ids the entities already have. */
  rebase(archetypes: Archetypes): void {
    this.archetypes = archetypes;
    for (const set of this.sets) {
      set.matcher = archetypes.matcherOf(set.filter);
      set.invalidate();
    }
    this.flush();
  }
}
