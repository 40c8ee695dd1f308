import type { Input } from '../input.js';
import type { Random } from '../random.js';
import { Archive, type Aspect } from './archive.js';
import type { DataGuard } from './data-guard.js';
import { type Attempt, DETERMINISM, Fault, type OptionSet } from './fault.js';
import { playInStyle, type Style } from './hands.js';
import type { Plan } from './plan.js';
import type { NamedBot, Probe } from './probe.js';
import { Referee } from './referee.js';
import { type Scout, scoutsFor } from './situations.js';
import type { Trace } from './trace.js';
import { Tracker } from './trail.js';

/** A part of a run in one style. */
export interface Stretch {
  readonly ticks: number;
  readonly style: Style;
  /** For each player, a bot to play instead. */
  readonly bots: readonly (NamedBot | undefined)[];
}

const MOST_SNAPSHOTS = 4096;
/** How often a run asks whether the search is over. */
const PAUSE_TICKS = 128;

/** The game under one set of options: a simulation, the run being played in it, and the situations seen so far. */
export class Region {
  readonly referee: Referee;
  readonly data: DataGuard;
  readonly archive: Archive;
  /** The tick at which the present run began or branched. */
  firstTick = 0;
  /** If set, the present run is noted in it, from the world with `firstHash`. */
  trace: Trace | undefined = undefined;
  firstHash = '';
  private readonly tracker = new Tracker();
  private readonly landmarks: Aspect;
  private readonly hasRoom: boolean;
  private scouts: readonly Scout[] | undefined = undefined;
  private reachedCount = 0;

  constructor(
    private readonly probe: Probe,
    private readonly plan: Plan,
    options: OptionSet,
    random: Random,
    archiveBytes: number,
  ) {
    this.referee = new Referee(probe, plan.claims, options);
    const { engine } = this.referee;
    const room = Math.min(MOST_SNAPSHOTS, Math.floor(archiveBytes / engine.store.arena.bytes.length));
    this.hasRoom = room > 0;
    this.data = probe.guardData(engine);
    this.archive = new Archive(probe, engine, random, room, () => this.tracker.trail());
    this.landmarks = this.archive.addAspect(2);
  }

  /** The present run, from setup. */
  attempt(): Attempt {
    const { seed, options } = this.referee.engine;
    return { seed, options, inputs: this.tracker.holds() };
  }

  begin(seed: number): void {
    this.firstTick = 0;
    this.tracker.startFrom(undefined);
    this.referee.begin({ seed });
    this.setOut();
  }

  /** Starts a run from an earlier situation, and says whether there was one. */
  branch(isLate: boolean): boolean {
    const waypoint = this.archive.choose(isLate);
    if (waypoint === undefined) return false;
    this.firstTick = waypoint.snapshot.tick;
    this.tracker.startFrom(waypoint.trail);
    this.referee.resume(waypoint.snapshot);
    this.setOut();
    return true;
  }

  noteIn(trace: Trace | undefined): void {
    this.trace = trace;
    if (trace) this.firstHash = this.referee.engine.hash();
  }

  play({ ticks, style, bots }: Stretch, isOver: () => boolean): void {
    const { referee, tracker, probe, plan } = this;
    const { engine } = referee;
    const seats = bots.map((bot, player) => bot && probe.seat(engine, bot, player));
    const hands = playInStyle(style, plan.game.schema.actions, engine.players);
    const lastTick = Math.min(plan.lastTick, engine.tick + ticks);
    while (engine.tick < lastTick && engine.outcome === undefined) {
      const { ticks: held, actions } = hands.next().value;
      for (let left = Math.min(held, lastTick - engine.tick); left > 0 && engine.outcome === undefined; left--) {
        // The answer is copied, since a bot may fill one list again and again.
        const input = seats.length === 0 ? actions : actions.map((own, player) => seats[player]?.().slice() ?? own);
        tracker.add(input);
        this.step(input);
        this.scout();
        if (engine.tick % PAUSE_TICKS === 0 && isOver()) return;
      }
    }
  }

  /** Lets the view draw the present tick. It is too slow for every tick, so it gets new situations and some endings. */
  draw(): void {
    const { probe } = this;
    const { engine } = this.referee;
    if (probe.game.view === undefined) return;
    const hash = engine.hash();
    probe.view(engine);
    if (engine.hash() === hash) return;
    throw new Fault(DETERMINISM, 'view changed the world', engine.tick, { system: 'view', trial: 'watched' });
  }

  private step(input: Input): void {
    const { referee, trace } = this;
    const tick = referee.engine.tick + 1;
    if (trace?.isInFocus(tick)) trace.record(referee.engine, tick, () => referee.step(input));
    else referee.step(input);
    if (trace?.error) throw trace.error;
  }

  private setOut(): void {
    const { engine, reached } = this.referee;
    this.reachedCount = reached.length;
    this.scouts ??= this.hasRoom ? scoutsFor(this.probe, engine, this.archive) : [];
    for (const scout of this.scouts) scout.look(false);
  }

  private scout(): void {
    const { engine, reached } = this.referee;
    if (!this.hasRoom || engine.outcome !== undefined || engine.tick === this.plan.lastTick) return;
    const { discoveries } = this.archive;
    for (const scout of this.scouts ?? []) scout.look(true);
    for (; this.reachedCount < reached.length; this.reachedCount++) {
      this.archive.visit(this.landmarks, reached[this.reachedCount]);
    }
    if (this.archive.discoveries > discoveries) this.draw();
  }
}
