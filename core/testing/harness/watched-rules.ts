import { type Game, type System, systemName } from '../../game.js';
import type { World } from '../../world.js';
import type { Probes } from '../traps/probes.js';
import type { Traps } from '../traps/traps.js';
import type { Guard } from './guard.js';
import type { WorldMonitor } from './world-monitor.js';

/** Those who need to know which part of the rules is running. */
interface Watchers {
  readonly traps: Traps;
  readonly guard: Guard;
  readonly probes: Probes | undefined;
  readonly afterSystem: ((name: string) => void) | undefined;
}

/** Makes games whose `data`, `setup`, systems and `outcome` say when they are called. */
export class WatchedRules {
  private readonly games = new Map<Game, Game>();

  constructor(
    private readonly watchers: Watchers,
    private readonly monitor: WorldMonitor,
  ) {}

  of(game: Game): Game {
    const watched = this.games.get(game) ?? this.watchGame(game);
    this.games.set(game, watched);
    return watched;
  }

  /** Notes that no part of the rules is running. */
  leave(): void {
    const { traps, probes } = this.watchers;
    traps.caller = this.monitor.system = undefined;
    probes?.countFor(false);
  }

  private enter(name: string): void {
    const { traps, guard } = this.watchers;
    traps.caller = name;
    guard.enter(name);
  }

  /** Enters a part that is given a world, and gives the world that it is to have. */
  private enterWith(world: World, name: string, index: number): World {
    this.watchers.probes?.countFor(true);
    this.monitor.system = name;
    this.monitor.index = index;
    this.enter(name);
    return this.monitor.faceOf(world);
  }

  private watchGame(game: Game): Game {
    const { schema, setup, systems, outcome } = game;
    const data: typeof schema.data = (options) => {
      this.enter('data');
      return schema.data(options);
    };
    return {
      ...game,
      schema: { ...schema, data },
      setup: this.watchSystem('setup', -1, setup),
      systems: systems.map((system, index) => this.watchSystem(systemName(systems, index), index, system)),
      outcome:
        outcome &&
        ((world) => outcome(this.enterWith(world as unknown as World, 'outcome', -1) as unknown as typeof world)),
    };
  }

  private watchSystem(name: string, index: number, system: System): System {
    const { watchers } = this;
    const { traps, guard, probes } = watchers;
    const watched: System = (world) => {
      const result: unknown = system(this.enterWith(world, name, index));
      guard.leave();
      // Without probes, this is the only sign of an `await`.
      if (result instanceof Promise && !probes) traps.notice('returned a promise', 'deferred', result);
      if (watchers.afterSystem === undefined) return;
      traps.caller = undefined;
      watchers.afterSystem(name);
    };
    return Object.defineProperty(watched, 'name', { value: name });
  }
}
