import type { Random } from '../../random.js';
import type { BranchPoint } from './archive.js';
import type { Explorer } from './explorer.js';
import { endOf, holdsAfter, type LoggedRun } from './input-log.js';

const MOST_CHECKPOINTS = 32;
const MOST_BYTES = 32 * 1024 * 1024;
/** Fewer ticks are played again for less than a snapshot costs. */
const LEAST_GAP = 4;

/** Snapshots along the run that a climb is changing, so that a trial plays only what follows its change. */
export class Checkpoints {
  /** By tick. */
  private points: BranchPoint[] = [];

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

  /** Drops those that a change after this tick has made wrong. */
  keepUpTo(tick: number): void {
    this.points = this.points.filter(({ lastHold }) => endOf(lastHold) <= tick);
  }

  private add(): void {
    const { points, explorer } = this;
    const isFull = points.length >= Math.min(MOST_CHECKPOINTS, MOST_BYTES / explorer.engine.byteLength);
    const [dropped] = isFull ? points.splice(this.random.int(0, points.length - 1), 1) : [];
    points.push(explorer.mark(dropped?.snapshot));
    points.sort((one, other) => endOf(one.lastHold) - endOf(other.lastHold));
  }
}
