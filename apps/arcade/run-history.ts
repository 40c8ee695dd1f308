import type { KeptRun } from './prepare.js';
import type { Typed } from './setup-form.js';

/** What an entry of the browser's history held when it was left. */
export interface Kept {
  readonly run?: KeptRun;
  /**
   * The entry's address, if that starts the same run, so that a reload can let edited bots play it anew. A reload may
   * still load an older one, if it began just before the address was last written.
   */
  readonly address?: string;
  readonly typed?: Typed;
}

interface Entry {
  readonly id: string;
  readonly canUndo: boolean;
}

const STORAGE_PREFIX = 'tickproof run ';
const LEFT_ENTRY_KEY = 'tickproof entry';
/** Browsers refuse a page that rewrites its address many times a second, as a dragged timeline would. */
const ADDRESS_REST_MS = 350;
/** Web hosts refuse long queries, as a map can make. A longer one goes after the #, which is not sent to them. */
const LONGEST_QUERY = 2000;

const newEntry = (canUndo: boolean): Entry => ({ id: String(Math.random()), canUndo });

/** Gives each run an entry in the browser's history, so that Back undoes whatever replaced it, and Forward redoes that. */
export class RunHistory {
  /** The entry of the run on the screen. After Back, the browser is at another until that one's run is ready. */
  private shown: Entry | undefined;
  private query: string | undefined;
  private dueMs = 0;
  private readonly kept = new Map<string, Kept>();

  /** Chromium drops an entry's state if the address is written while a reload is under way, so storage has a copy. */
  constructor() {
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    inStorage(() => {
      const left = sessionStorage.getItem(LEFT_ENTRY_KEY);
      sessionStorage.removeItem(LEFT_ENTRY_KEY);
      if (left && navigation.type === 'reload' && !history.state) history.replaceState(JSON.parse(left), '');
    });
  }

  get canUndo(): boolean {
    return this.shown?.canUndo ?? false;
  }

  undo(): void {
    if (this.canUndo && this.isAtShown) history.back();
  }

  /** What was kept for the entry that the browser is at. */
  recall(): Kept {
    const id = history.state?.id;
    return this.kept.get(id) ?? JSON.parse(inStorage(() => sessionStorage.getItem(STORAGE_PREFIX + id)) ?? '{}');
  }

  /** Keeps these for the entry on the screen, also through a reload. */
  keep(parts: Kept): void {
    if (!this.shown) return;
    const { id } = this.shown;
    const kept = { ...this.kept.get(id), ...parts };
    this.kept.set(id, kept);
    const store = (): boolean => {
      sessionStorage.setItem(STORAGE_PREFIX + id, JSON.stringify(kept));
      sessionStorage.setItem(LEFT_ENTRY_KEY, this.isAtShown ? JSON.stringify(this.shown) : '');
      return true;
    };
    if (inStorage(store)) return;
    // The storage is full. The older runs are still in memory.
    inStorage(() => {
      for (const key of Object.keys(sessionStorage)) if (key.startsWith(STORAGE_PREFIX)) sessionStorage.removeItem(key);
      store();
    });
  }

  /** The run on the screen is now that of the browser's entry. If a query is given, the address counts as saying it. */
  adopt(query?: string): void {
    // Storage outlives the page, and holds what this entry had before a reload.
    if (history.state?.id) this.kept.set(history.state.id, this.recall());
    else history.replaceState(newEntry(this.shown !== undefined), '');
    this.showEntry(query);
  }

  /** The run on the screen is now a new one, after the browser's entry. */
  push(): void {
    history.pushState(newEntry(this.shown !== undefined), '');
    this.showEntry(undefined);
  }

  says(query: string): boolean {
    return query === this.query;
  }

  /** Puts a query in the address. That may have to wait for a later call. */
  write(query: string): void {
    if (this.says(query) || !this.isAtShown || performance.now() < this.dueMs) return;
    const isLong = query.length > LONGEST_QUERY;
    const address = Object.assign(new URL(location.href), { search: isLong ? '' : query, hash: isLong ? query : '' });
    history.replaceState(this.shown, '', address);
    this.query = query;
    this.dueMs = performance.now() + ADDRESS_REST_MS;
  }

  private get isAtShown(): boolean {
    return this.shown !== undefined && history.state?.id === this.shown.id;
  }

  private showEntry(query: string | undefined): void {
    this.shown = history.state;
    this.query = query;
    this.dueMs = 0;
  }
}

/** Storage can be full or forbidden, and the arcade must play on without it. */
function inStorage<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
