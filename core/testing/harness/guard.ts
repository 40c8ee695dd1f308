import { describeEndless, OUT_OF_MEMORY, TICK_SECONDS } from '../../play/stall.js';
import type { Probes } from '../traps/probes.js';
import type { Host } from './host.js';

/** A call of the game's code that did not end. */
export interface Stall {
  readonly caller: string;
  readonly reason: string;
  /** The loop that was stopped. Without one, the call killed its thread, and cannot be made again. */
  readonly site: string | undefined;
}

/** How many turns of loops lie between two looks at the clock. */
const TURNS = 1024;
/** A longer wait between two looks is taken for a suspended process. */
const LONGEST_WAIT_MS = 1000;
const MOST_GROWTH_BYTES = 512 * 1024 * 1024;
/** While a stall is shrunk, its loop counts as endless after so many turns. */
const HASTY_TURNS = 64 * TURNS;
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
  private longCall = { call: -1, turns: 0, ms: 0, lastMs: 0, heapBytes: 0 };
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
    const { machine } = probes;
    const { longCall } = this;
    if (longCall.call !== this.calls[0]) {
      this.unfollow(probes);
      this.longCall = { call: this.calls[0], turns: 0, ms: 0, lastMs: 0, heapBytes: 0 };
    } else if (this.followed) {
      this.follow(probes, site);
      return;
    } else if (++longCall.turns % 4 === 1) {
      const [nowMs, heapBytes] = [machine.now(), machine.heapBytes()];
      if (longCall.turns === 1) longCall.heapBytes = heapBytes;
      else longCall.ms += Math.min(LONGEST_WAIT_MS, nowMs - longCall.lastMs);
      longCall.lastMs = nowMs;
      const seconds = this.host.timeoutSeconds ?? TICK_SECONDS;
      if (heapBytes - longCall.heapBytes > MOST_GROWTH_BYTES) this.startFollowing(probes, OUT_OF_MEMORY, TURNS);
      else if (longCall.ms > 1000 * seconds) this.startFollowing(probes, describeEndless(seconds), FOLLOWED_TURNS);
    } else if (longCall.turns * TURNS >= HASTY_TURNS && site === this.expected?.site) this.stop(this.expected);
    this.turns += TURNS;
    // An uneven count, or the looks might always fall in the same one of some nested loops.
    if (!this.followed) probes.turnsLeft = TURNS - (longCall.turns % 7);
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
    this.stop({ caller, reason: followed.reason, site: endless ?? site });
  }
}
