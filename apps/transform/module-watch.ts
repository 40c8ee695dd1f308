import { FirstResults, LOADING, type LoadListener, Traps } from '../../core/testing/internal.js';
import { MODULES } from './pass.js';

/**
 * Sets the traps while a user's module runs, and not while its loader does. A module that keeps a function, as in
 * `const { sin } = Math`, then keeps its trap.
 */
export class ModuleWatch {
  readonly traps = new Traps();
  /** Whether some module has made a trapped call. */
  hasSeenCall = false;
  /** The ids that modules have ended with. */
  readonly gameModules = new Set<string>();
  /** Whether a module that runs again gets the chance and the clock readings that it first did. */
  isRepeating = false;
  private readonly firstResults = new FirstResults();
  private id = '';
  private calls = 0;
  private listener: LoadListener | undefined = undefined;
  private removeTraps: (() => void) | undefined = undefined;

  constructor() {
    Reflect.set(globalThis, MODULES, this);
    this.traps.onLoad = (deed, kind, given, site) => {
      const result = this.isRepeating
        ? this.firstResults.settle(`${this.id} ${this.calls++} ${deed}`, kind, given)
        : given;
      this.hasSeenCall ||= kind !== 'deferred';
      return this.listener ? this.listener(deed, kind, result, site) : result;
    };
  }

  /** Imports modules while this listener decides the results of their trapped calls. */
  async load<Loaded>(listener: LoadListener, importing: () => Promise<Loaded>): Promise<Loaded> {
    this.listener = listener;
    try {
      return await importing();
    } finally {
      this.listener = undefined;
      this.end();
    }
  }

  /** A module's first statement. */
  begin(id = ''): void {
    this.id = id;
    this.calls = 0;
    this.removeTraps ??= this.traps.set();
    this.traps.caller = LOADING;
  }

  /** Its last, which gives its id if it defines a game. */
  end(id?: string): void {
    this.traps.caller = undefined;
    this.removeTraps?.();
    this.removeTraps = undefined;
    if (id !== undefined) this.gameModules.add(id);
  }
}
