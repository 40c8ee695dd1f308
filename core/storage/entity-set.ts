import type { Filter, Matcher } from './archetypes.js';
import { EntityList, type ListHost } from './entity-list.js';

/** The entities that match one filter. Sets that no entity has yet told apart share one list. */
export class EntitySet {
  list: EntityList;
  /** Bound, so that V8 calls it and does not copy all of it into each system, where it would crowd out the loop. */
  private readonly refreshApart = this.refresh.bind(this);

  constructor(
    readonly filter: Filter,
    public matcher: Matcher,
    private readonly host: ListHost,
    shared: EntityList | undefined,
  ) {
    this.list = shared ?? new EntityList(host);
    this.list.join(this);
  }

  /** Differs after each change of the set. */
  get version(): number {
    return this.list.version;
  }

  /** The ascending ids, which are then left alone until another turn (one run of one system) has begun. */
  lend(turn: number): readonly number[] {
    if (!this.list.isFresh()) this.refreshApart(turn);
    const { list } = this;
    list.lentInTurn = turn;
    return list.ids;
  }

  /** The same, for a caller that is done with them before anything can change. */
  peek(turn: number): readonly number[] {
    if (!this.list.isFresh()) this.refreshApart(turn);
    return this.list.ids;
  }

  private refresh(turn: number): void {
    // This may give the set another list.
    this.host.flush();
    this.list.refresh(turn);
  }
}
