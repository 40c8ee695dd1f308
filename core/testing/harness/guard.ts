import { describeEndless, OUT_OF_MEMORY, TICK_SECONDS } from '../../play/stall.js';
import type { Probes } from '../traps/probes.js';
import type { Stall } from './fault.js';
import type { Host } from './host.js';

/** How many turns of loops lie between two looks at which call is running. */
const TURNS = 1024;
/** A longer wait between two looks is taken for a suspended process. */
const LONGEST_WAIT_MS = 2000;
const MOST_GROWTH_BYTES = 512 * 1024 * 1024;
/** While a stall is shrunk, its loop counts as endless after so many turns or, if they are slow, this share of its own. */
const HASTY_TURNS = 64 * TURNS;
const HASTY_SHARE = 1 / 256;
/** In a long call, how many turns lie between two readings of the clock and the heap. */
const LOOK_TURNS = 4 * TURNS;
/** To tell the endless loop from those inside it, every turn is followed for so many, or so long. */
const FOLLOWED_TURNS = 100_000;
const FOLLOWED_MS = 250;
const PROFILED_CALLS = 100_000;

/** Counts the calls of a game's code, and stops one whose loops go on too long or fill memory. */
export class Guard {
  stall: Stall | undefined = undefined;
  /** If set, that stall's loop is stopped early. */
  expected: Stall | undefined = undefined;
  /** About how often loops have gone round. */
  turns = 0;
  /** Under a time limit, the milliseconds that each part of the game took in the first calls. */
  readonly profile = new Map<string, number>();
  private readonly calls: Float64Array;
  private readonly fatalCall: number;
  private caller = '';
  private enteredMs: number | undefined = undefined;
  private longCall = { call: -1, turns: 0, nextReading: 0, ms: 0, lastMs: 0, heapBytes: 0 };
  private followed: { reason: string; left: number; turned: Set<string>; entered: Set<string> } | undefined = undefined;

  constructor(
    private readonly host: Host,
    private readonly probes: Probes | undefined,
  ) {
    this.calls = host.calls ?? new Float64Array(2);
    this.fatalCall = host.death?.call ?? -1;
  }

  /** Starts watching, and returns the way to stop. */
  watch(): () => void {
    const { probes, calls } = this;
    calls[1] = 1;
    if (probes) probes.turnsLeft = TURNS;
    const stopListening = probes?.listen({ onTurns: (site) => this.look(probes, site) });
    return () => {
      if (calls[1] === 1) stopListening?.();
      calls[1] = 0;
    };
  }

  enter(caller: string): void {
    this.caller = caller;
    const call = ++this.calls[0];
    if (call === this.fatalCall) this.stop({ caller, reason: this.host.death?.reason ?? '', site: undefined });
    if (call < PROFILED_CALLS && this.host.seconds !== undefined) this.enteredMs = this.probes?.machine.now();
  }

  leave(): void {
    if (this.enteredMs === undefined) return;
    const ms = (this.probes?.machine.now() ?? 0) - this.enteredMs;
    this.profile.set(this.caller, (this.profile.get(this.caller) ?? 0) + ms);
    this.enteredMs = undefined;
  }

  private stop(stall: Stall): never {
    this.stall = stall;
    throw new Error(stall.reason);
  }

  private look(probes: Probes, site: string): void {
    probes.turnsLeft = 0;
    // The game has caught the error, and goes on.
    if (this.stall) this.stop(this.stall);
    const hasty = this.expected && Math.min(HASTY_TURNS, HASTY_SHARE * (this.expected.turns ?? 0));
    // An uneven count, or the looks might always fall in the same one of some nested loops.
    const turns = Math.min(TURNS, 8 + Math.floor(hasty ?? TURNS)) - (this.longCall.turns % 7);
    if (this.longCall.call !== this.calls[0]) {
      this.unfollow(probes);
      this.longCall = { call: this.calls[0], turns: 0, nextReading: 0, ms: 0, lastMs: 0, heapBytes: 0 };
    } else if (this.followed) this.follow(probes, site);
    else {
      this.longCall.turns += turns;
      if (hasty !== undefined && this.longCall.turns >= hasty && site === this.expected?.site) this.stop(this.expected);
      if (this.longCall.turns >= this.longCall.nextReading) this.takeReading(probes);
    }
    if (this.followed) return;
    this.turns += turns;
    probes.turnsLeft = turns;
  }

  private takeReading(probes: Probes): void {
    const { longCall } = this;
    const [nowMs, heapBytes] = [probes.machine.now(), probes.machine.heapBytes()];
    if (longCall.nextReading === 0) longCall.heapBytes = heapBytes;
    else longCall.ms += Math.min(LONGEST_WAIT_MS, nowMs - longCall.lastMs);
    longCall.lastMs = nowMs;
    longCall.nextReading = longCall.turns + Math.min(LOOK_TURNS, longCall.turns / 2);
    const seconds = this.host.timeoutSeconds ?? TICK_SECONDS;
    if (heapBytes - longCall.heapBytes > MOST_GROWTH_BYTES) this.startFollowing(probes, OUT_OF_MEMORY, TURNS / 4);
    else if (longCall.ms > 1000 * seconds) this.startFollowing(probes, describeEndless(seconds), FOLLOWED_TURNS);
  }

  private startFollowing(probes: Probes, reason: string, left: number): void {
    const entered = new Set<string>();
    this.followed = { reason, left, turned: new Set(), entered };
    probes.listeners.onEnterLoop = (site) => entered.add(site);
  }

  private unfollow(probes: Probes): void {
    this.followed = undefined;
    probes.listeners.onEnterLoop = undefined;
  }

  /** The endless loop is the one that turns without being entered again. */
  private follow(probes: Probes, site: string): void {
    const { followed, caller } = this;
    if (followed === undefined) return;
    followed.turned.add(site);
    if (--followed.left > 0 && probes.machine.now() - this.longCall.lastMs < FOLLOWED_MS) return;
    this.unfollow(probes);
    const endless = [...followed.turned].find((one) => !followed.entered.has(one));
    this.stop({ caller, reason: followed.reason, site: endless ?? site, turns: this.longCall.turns });
  }
}
