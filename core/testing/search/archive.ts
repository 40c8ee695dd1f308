import type { Engine } from '../../engine/engine.js';
import type { Random } from '../../random.js';
import type { Snapshot } from '../../simulation.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import type { LoggedHold } from '../inputs/input-log.js';

/** A moment to branch from, and the input that leads to it. */
export interface BranchPoint {
  readonly snapshot: Snapshot;
  readonly lastHold: LoggedHold | undefined;
}

interface Situation {
  readonly key: number | string;
  /** Undefined once it has made room for another. The situation stays known, so it is not taken for new. */
  branchPoint: BranchPoint | undefined;
  /** How often runs have come to it or started from it. */
  visits: number;
  /** How often runs have started from its present branch point. */
  tries: number;
}

/** One way of telling situations apart, such as the value of one state entry. */
export class Dimension {
  readonly known = new Map<number | string, Situation>();
  /** Those that have a branch point. */
  kept: Situation[] = [];

  constructor(
    /** Its share of the branches. */
    readonly weight: number,
    /** Its new situations are kept to branch from, but do not count as progress. */
    readonly isMinor: boolean,
  ) {}
}

const MOST_SNAPSHOTS = 4096;
const MOST_KNOWN = 16_384;
/** A branch point may be a moment from which the game is already lost, so after this many tries another takes its place. */
const STALE_TRIES = 12;

/** The situations seen under one set of options, with a bounded number of snapshots. */
export class Archive {
  /** How many situations were ever new. */
  situations = 0;
  /** Those of them that count as progress. */
  discoveries = 0;
  private freeSlots = MOST_SNAPSHOTS;
  private readonly dimensions: Dimension[] = [];

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly engine: Engine,
    private readonly random: Random,
    /** How many more bytes of snapshots fit. */
    private freeBytes: number,
    private readonly lastHoldNow: () => LoggedHold | undefined,
  ) {}

  addDimension(weight: number, isMinor = false): Dimension {
    const dimension = new Dimension(weight, isMinor);
    this.dimensions.push(dimension);
    return dimension;
  }

  /** Notes that the run has just come into a situation. */
  visit(dimension: Dimension, key: number | string): void {
    const situation = dimension.known.get(key);
    if (situation === undefined) {
      this.discover(dimension, key);
      return;
    }
    situation.visits++;
    const { branchPoint } = situation;
    if (branchPoint && (this.engine.tick < branchPoint.snapshot.tick || situation.tries >= STALE_TRIES)) {
      situation.branchPoint = this.mark(this.release(branchPoint));
      situation.tries = 0;
    }
  }

  /** A branch point of a rarely tried situation or, if `isLate`, of one far into the game. */
  choose(isLate: boolean): BranchPoint | undefined {
    const { random } = this;
    const filled = this.dimensions.filter(({ kept }) => kept.length > 0);
    let lot = random.float() * filled.reduce((total, { weight }) => total + weight, 0);
    const dimension = filled.find(({ weight }) => {
      lot -= weight;
      return lot < 0;
    });
    if (dimension === undefined) return undefined;
    const lateness = ({ branchPoint, visits }: Situation): number =>
      (branchPoint?.snapshot.tick ?? 0) / Math.sqrt(visits);
    const index = this.bestOf(dimension, 1 << random.int(1, 6), isLate ? lateness : ({ visits }) => -visits);
    const situation = dimension.kept[index];
    situation.visits++;
    situation.tries++;
    return situation.branchPoint;
  }

  /** Gives an dimension's situations new keys. Of those that then share one the first stays, and with no key none does. */
  regroup(dimension: Dimension, rekey: (key: number) => number | undefined): void {
    const situations = [...dimension.known.values()];
    dimension.known.clear();
    for (const situation of situations) {
      const key = rekey(situation.key as number);
      if (key !== undefined && !dimension.known.has(key)) dimension.known.set(key, { ...situation, key });
    }
    const kept = [...dimension.known.values()].filter(({ branchPoint }) => branchPoint);
    const staying = new Set(kept.map(({ branchPoint }) => branchPoint));
    for (const { branchPoint } of dimension.kept)
      if (branchPoint && !staying.has(branchPoint)) this.release(branchPoint);
    dimension.kept = kept;
  }

  private discover(dimension: Dimension, key: number | string): void {
    if (dimension.known.size >= MOST_KNOWN) {
      dimension.known.clear();
      for (const situation of dimension.kept) dimension.known.set(situation.key, situation);
    }
    const reuse = this.makeRoom();
    const situation = { key, branchPoint: this.hasRoom() ? this.mark(reuse) : undefined, visits: 1, tries: 0 };
    dimension.known.set(key, situation);
    if (situation.branchPoint) dimension.kept.push(situation);
    this.situations++;
    if (!dimension.isMinor) this.discoveries++;
  }

  private hasRoom(): boolean {
    return this.freeSlots > 0 && this.freeBytes >= this.engine.byteLength;
  }

  /** While all is full, drops much visited situations of the most crowded dimension. Gives a snapshot to reuse. */
  private makeRoom(): Snapshot | undefined {
    let freed: Snapshot | undefined;
    while (!this.hasRoom() && this.freeSlots < MOST_SNAPSHOTS) {
      const crowded = this.dimensions.reduce((most, other) => (other.kept.length > most.kept.length ? other : most));
      const index = this.bestOf(crowded, 4, ({ visits }) => visits);
      const situation = crowded.kept[index];
      crowded.kept[index] = crowded.kept[crowded.kept.length - 1];
      crowded.kept.pop();
      freed = this.release(situation.branchPoint as BranchPoint);
      situation.branchPoint = undefined;
    }
    return freed;
  }

  private release({ snapshot }: BranchPoint): Snapshot {
    this.freeSlots++;
    this.freeBytes += snapshot.byteLength;
    return snapshot;
  }

  /** The index of the best of some situations drawn by lot. */
  private bestOf({ kept }: Dimension, draws: number, merit: (situation: Situation) => number): number {
    let best = this.random.int(0, kept.length - 1);
    for (let left = draws - 1; left > 0; left--) {
      const other = this.random.int(0, kept.length - 1);
      if (merit(kept[other]) > merit(kept[best])) best = other;
    }
    return best;
  }

  private mark(reuse: Snapshot | undefined): BranchPoint {
    this.instrumented.budget.chargeItems('branchPoint');
    const snapshot = this.instrumented.snapshot(this.engine, reuse);
    this.freeSlots--;
    this.freeBytes -= snapshot.byteLength;
    return { snapshot, lastHold: this.lastHoldNow() };
  }
}
