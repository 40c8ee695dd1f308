import { type Archetype, type Archetypes, type Filter, keyOfFilter } from './archetypes.js';
import type { EntityList, ListHost } from './entity-list.js';
import { EntitySet } from './entity-set.js';

/** Patching a list costs about as much for each change as scanning this many ids does. */
const IDS_PER_CHANGE = 8;
const LEAST_CHANGES = 4;

/** Told of one structural change. It must not touch the world. */
export type Watcher = (entity: number, from: Archetype, to: Archetype) => void;

/** While something watches, the journal has to hold every change. */
const NO_LIMIT = 0x3fff_ffff;

/**
 * A world's kept queries. A structural change is only written in a journal, whatever the number of queries, and the
 * sets read that when one of them is next asked for.
 */
export class QuerySets implements ListHost {
  changedBits = 0;
  version = 0;
  /** No entity has a higher id, nor had in this tick. */
  highestId = 0;
  readonly scratch: number[] = [];
  private readonly lists: EntityList[] = [];
  /** The sets that share a list agree about this many of the inhabited archetypes. */
  private agreedCount: number;
  private readonly byKey = new Map<string, EntitySet>();
  /** Three numbers for each change. Past its limit changes are only counted, and the lists are scanned anew. */
  private readonly journal: number[] = [];
  private journalEnd = 0;
  private journalLimit = 0;
  private watchers: readonly Watcher[] = [];

  constructor(
    private archetypes: Archetypes,
    readonly archetypeIds: Int32Array,
  ) {
    this.agreedCount = archetypes.inhabited.length;
  }

  /** The kept set for a filter, whatever the order of its terms. */
  setOf(filter: Filter): EntitySet {
    const key = keyOfFilter(filter);
    let set = this.byKey.get(key);
    if (set === undefined) {
      const matcher = this.archetypes.matcherOf(filter);
      const { inhabited } = this.archetypes;
      const shared = this.lists.find(({ matches }) => inhabited.every((id) => matches[id] === matcher.matches[id]));
      set = new EntitySet(filter, matcher, this, shared);
      this.byKey.set(key, set);
      if (shared === undefined) this.lists.push(set.list);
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
    const { lists, changedBits, journalEnd } = this;
    if (this.agreedCount < this.archetypes.inhabited.length) this.splitLists();
    const mostChanges = LEAST_CHANGES + ((this.highestId / IDS_PER_CHANGE) | 0);
    for (let i = 0; i < lists.length && changedBits !== 0; i++) {
      const list = lists[i];
      if (list.needsScan || (list.signature & changedBits) === 0) continue;
      if (journalEnd > this.journalLimit) list.invalidate();
      else list.note(this.journal, journalEnd, mostChanges);
    }
    if (this.watchers.length > 0) this.tellWatchers();
    this.changedBits = 0;
    this.journalEnd = 0;
    this.journalLimit = this.watchers.length > 0 ? NO_LIMIT : 3 * mostChanges;
  }

  /** From now on, each `flush` tells the watcher of the changes since the last, in order. Returns the way to stop. */
  watch(watcher: Watcher): () => void {
    this.flush();
    this.watchers = [...this.watchers, watcher];
    this.journalLimit = NO_LIMIT;
    return () => {
      this.watchers = this.watchers.filter((other) => other !== watcher);
    };
  }

  /** Goes on with other archetypes, whose ids the entities already have. */
  rebase(archetypes: Archetypes): void {
    this.flush();
    this.archetypes = archetypes;
    this.agreedCount = 0;
    for (const set of this.byKey.values()) {
      set.matcher = archetypes.matcherOf(set.filter);
      set.list.invalidate();
    }
  }

  private splitLists(): void {
    const { inhabited } = this.archetypes;
    for (const archetype of inhabited.slice(this.agreedCount))
      this.lists.push(...this.lists.flatMap((list) => list.splitBy(archetype) ?? []));
    this.agreedCount = inhabited.length;
  }

  private tellWatchers(): void {
    const { journal } = this;
    const { byId } = this.archetypes;
    for (let i = 0; i < this.journalEnd; i += 3) {
      for (const watcher of this.watchers) watcher(journal[i], byId[journal[i + 1]], byId[journal[i + 2]]);
    }
  }
}
