import type { Engine } from '../engine.js';
import type { Random } from '../random.js';
import type { Snapshot } from '../simulation.js';
import type { Probe } from './probe.js';
import type { Trail } from './trail.js';
import { copyWork } from './work.js';

/** A moment to branch from, and the input that leads to it. */
export interface Waypoint {
  readonly snapshot: Snapshot;
  readonly trail: Trail | undefined;
}

interface Situation {
  readonly key: number | string;
  /** Undefined once it has made room for another. The situation stays known, so it is not taken for new. */
  waypoint: Waypoint | undefined;
  /** How often runs have come to it or started from it. */
  wear: number;
  /** How often runs have started from its present waypoint. */
  tries: number;
}

/** One way of telling situations apart, such as the value of one state entry. */
export class Aspect {
  readonly known = new Map<number | string, Situation>();
  /** Those that have a waypoint. */
  kept: Situation[] = [];

  /** `weight` is its share of the branches. */
  constructor(readonly weight: number) {}
}

const MOST_KNOWN = 16_384;
/** A waypoint may be a moment from which the game is already lost, so after this many tries another takes its place. */
const STALE_TRIES = 12;

/** The situations seen under one set of options, with a bounded number of snapshots. */
export class Archive {
  /** How many situations were ever new. */
  discoveries = 0;
  private readonly aspects: Aspect[] = [];

  constructor(
    private readonly probe: Probe,
    private readonly engine: Engine,
    private readonly random: Random,
    /** How many more snapshots fit. */
    private room: number,
    private readonly trailNow: () => Trail | undefined,
  ) {}

  addAspect(weight: number): Aspect {
    const aspect = new Aspect(weight);
    this.aspects.push(aspect);
    return aspect;
  }

  /** Notes that the run has just come into a situation. */
  visit(aspect: Aspect, key: number | string): void {
    const situation = aspect.known.get(key);
    if (situation === undefined) {
      this.discover(aspect, key);
      return;
    }
    situation.wear++;
    const { waypoint } = situation;
    if (waypoint && (this.engine.tick < waypoint.snapshot.tick || situation.tries >= STALE_TRIES)) {
      situation.waypoint = this.mark(waypoint.snapshot);
      situation.tries = 0;
    }
  }

  /** A waypoint of a rarely tried situation or, if `isLate`, of one far into the game. */
  choose(isLate: boolean): Waypoint | undefined {
    const { random } = this;
    const filled = this.aspects.filter(({ kept }) => kept.length > 0);
    let lot = random.float() * filled.reduce((total, { weight }) => total + weight, 0);
    const aspect = filled.find(({ weight }) => {
      lot -= weight;
      return lot < 0;
    });
    if (aspect === undefined) return undefined;
    const lateness = ({ waypoint, wear }: Situation): number => (waypoint?.snapshot.tick ?? 0) / Math.sqrt(wear);
    const index = this.bestOf(aspect, 1 << random.int(1, 6), isLate ? lateness : ({ wear }) => -wear);
    const situation = aspect.kept[index];
    situation.wear++;
    situation.tries++;
    return situation.waypoint;
  }

  /** Gives an aspect's situations new keys. Of those that then share one the first stays, and with no key none does. */
  regroup(aspect: Aspect, rekey: (key: number) => number | undefined): void {
    const situations = [...aspect.known.values()];
    aspect.known.clear();
    for (const situation of situations) {
      const key = rekey(situation.key as number);
      if (key !== undefined && !aspect.known.has(key)) aspect.known.set(key, { ...situation, key });
    }
    this.room += aspect.kept.length;
    aspect.kept = [...aspect.known.values()].filter(({ waypoint }) => waypoint);
    this.room -= aspect.kept.length;
  }

  private discover(aspect: Aspect, key: number | string): void {
    if (aspect.known.size >= MOST_KNOWN) {
      aspect.known.clear();
      for (const situation of aspect.kept) aspect.known.set(situation.key, situation);
    }
    const situation = { key, waypoint: this.mark(this.makeRoom()), wear: 1, tries: 0 };
    aspect.known.set(key, situation);
    aspect.kept.push(situation);
    this.discoveries++;
  }

  /** When all is full, frees the snapshot of a well-worn situation in the most crowded aspect. */
  private makeRoom(): Snapshot | undefined {
    if (this.room > 0) {
      this.room--;
      return undefined;
    }
    const crowded = this.aspects.reduce((most, aspect) => (aspect.kept.length > most.kept.length ? aspect : most));
    const index = this.bestOf(crowded, 4, ({ wear }) => wear);
    const situation = crowded.kept[index];
    crowded.kept[index] = crowded.kept[crowded.kept.length - 1];
    crowded.kept.pop();
    const snapshot = situation.waypoint?.snapshot;
    situation.waypoint = undefined;
    return snapshot;
  }

  /** The index of the best of some situations drawn by lot. */
  private bestOf({ kept }: Aspect, draws: number, merit: (situation: Situation) => number): number {
    let best = this.random.int(0, kept.length - 1);
    for (let left = draws - 1; left > 0; left--) {
      const other = this.random.int(0, kept.length - 1);
      if (merit(kept[other]) > merit(kept[best])) best = other;
    }
    return best;
  }

  private mark(reuse: Snapshot | undefined): Waypoint {
    this.probe.work += 1 + copyWork(this.engine);
    return { snapshot: this.engine.snapshot(reuse), trail: this.trailNow() };
  }
}
