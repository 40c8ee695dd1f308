import type { Machine } from '../traps/probes.js';
import type { Host } from './host.js';

const TIME_UP = Symbol('time is up');

/** Cuts a phase of a check short, between two ticks, when its time is up or the user interrupts. */
export class Deadline {
  private readonly startMs: number;
  /** The share of the time at which the present phase ends, if it may be cut. */
  private share: number | undefined = undefined;
  private hasTicked = false;

  constructor(
    private readonly host: Host,
    private readonly machine: Machine | undefined,
  ) {
    this.startMs = machine?.now() ?? 0;
  }

  get elapsedMs(): number {
    return (this.machine?.now() ?? 0) - this.startMs;
  }

  get isInterrupted(): boolean {
    return this.host.isInterrupted?.() === true;
  }

  isPast(share: number): boolean {
    const { seconds, death } = this.host;
    // A second try has to come as far as the first did.
    return this.isInterrupted || (seconds !== undefined && !death && this.elapsedMs > 1000 * seconds * share);
  }

  /** The result of some work, unless it is cut short. It always gets one tick. */
  within<Result>(share: number, work: () => Result): Result | undefined {
    this.share = share;
    this.hasTicked = false;
    try {
      return work();
    } catch (thrown) {
      if (thrown !== TIME_UP) throw thrown;
      return undefined;
    } finally {
      this.share = undefined;
    }
  }

  /** Lets the present phase run to its end, since it has seen something wrong that must not be lost. */
  lift(): void {
    this.share = undefined;
  }

  beforeTick(): void {
    if (this.share !== undefined && this.hasTicked && this.isPast(this.share)) throw TIME_UP;
    this.hasTicked = true;
  }
}
