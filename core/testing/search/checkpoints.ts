import type { Random, Seed } from '../../random.js';
import { endOf, holdsAfter, type LoggedRun, sharedTicks } from '../inputs/input-log.js';
import type { BranchPoint } from './archive.js';
import type { Explorer } from './explorer.js';

const MOST_CHECKPOINTS = 32;
const MOST_BYTES = 8 * 1024 * 1024;
/** Fewer ticks are played again for less than a snapshot costs. */
const LEAST_GAP = 4;

/** Snapshots along the run that a climb is changing, so that a trial plays only what follows its change. */
export class Checkpoints {
  /** By tick. */
  private points: BranchPoint[] = [];
  private seed: Seed | undefined = undefined;

  constructor(
    private readonly explorer: Explorer,
    private readonly random: Random,
  ) {}

  /** Puts the explorer at a tick of the run. Checkpoints lie closer together near it, since the next change will too. */
  moveTo({ seed, lastHold }: LoggedRun, tick: number): void {
    const { explorer } = this;
    const nearest = this.points.filter((point) => endOf(point.lastHold) <= tick).at(-1);
    explorer.rewind(nearest ?? seed);
    let now = endOf(nearest?.lastHold);
    const holds = holdsAfter(lastHold, now);
    if (nearest === undefined) this.add();
    for (let index = 0, used = 0; now < tick; ) {
      const stop = tick - (tick - now < 16 * LEAST_GAP ? 0 : (tick - now) >> 2);
      const isFar = stop - now >= LEAST_GAP;
      for (; now < stop; now++) {
        explorer.skip(holds[index].actions);
        if (++used === holds[index].ticks) [index, used] = [index + 1, 0];
      }
      if (isFar) this.add();
    }
  }

  /** The last tick at which one of them lies on a run. */
  reachOn(explorer: Explorer, { seed, lastHold }: LoggedRun): number {
    if (explorer !== this.explorer || seed !== this.seed) return 0;
    const shared = sharedTicks(holdsAfter(this.points.at(-1)?.lastHold, 0), holdsAfter(lastHold, 0));
    return endOf(this.points.filter((point) => endOf(point.lastHold) <= shared).at(-1)?.lastHold);
  }

  /** Shares another's, up to a tick. */
  adopt({ points, seed }: Checkpoints, tick: number): void {
    [this.points, this.seed] = [points, seed];
    this.keepUpTo(tick);
  }

  /** Drops those that a change after this tick has made wrong. */
  keepUpTo(tick: number): void {
    this.points = this.points.filter(({ lastHold }) => endOf(lastHold) <= tick);
  }

  /** Keeps the explorer's present tick. */
  add(): void {
    const { points, explorer } = this;
    this.seed = explorer.engine.seed;
    const isFull = points.length >= Math.min(MOST_CHECKPOINTS, MOST_BYTES / explorer.engine.byteLength);
    if (isFull) points.splice(this.random.int(0, Math.max(0, points.length - 1)), 1);
    points.push(explorer.mark());
    points.sort((one, other) => endOf(one.lastHold) - endOf(other.lastHold));
  }
}

/** So many runs keep their checkpoints between climbs, since a long run costs more to play again than to climb from. */
const MOST_RUNS = 8;

export class CheckpointCache {
  /** The last used first. */
  private runs: Checkpoints[] = [];

  constructor(private readonly random: Random) {}

  /** New ones for a run, which start with the kept ones that go furthest along it. */
  checkpointsFor(explorer: Explorer, run: LoggedRun): Checkpoints {
    const reaches = this.runs.map((checkpoints) => checkpoints.reachOn(explorer, run));
    const reach = Math.max(0, ...reaches);
    const checkpoints = new Checkpoints(explorer, this.random);
    if (reach > 0) checkpoints.adopt(this.runs[reaches.indexOf(reach)], reach);
    this.runs = [checkpoints, ...this.runs].slice(0, MOST_RUNS);
    return checkpoints;
  }
}
