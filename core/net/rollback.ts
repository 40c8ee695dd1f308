import { Engine } from '../engine/engine.js';
import { formatHash } from '../engine/hash-sum.js';
import type { SystemError } from '../errors.js';
import type { Replay } from '../files/replay.js';
import { type Hold, mergeHolds } from '../holds.js';
import { CHECKPOINT_TICKS, Recorder, trimInput } from '../play/recorder.js';
import type { Snapshot } from '../simulation.js';
import { presenterOf } from '../view/presenter.js';
import type { InputLog } from './input-log.js';
import type { Inputs } from './messages.js';

/** The hash after a number of ticks of the match, and whether the game ended there. */
export type Check = Inputs['check'];

/** How many snapshots of confirmed checks are kept, in case another player's hash turns out to differ. */
const KEPT_CHECKS = 4;
/** Of a long catch-up, renderers hear only so many of the last ticks. */
const HEARD_TICKS = 16;

/** Keeps a simulation at the newest tick that the logs allow, and plays again what was predicted wrongly. */
export class Rollback {
  /** How many ticks of the match are played with every player's true input. */
  confirmed = 0;
  /** The confirmed checks, ascending. */
  readonly checks: Check[] = [];
  /** Set once a system has thrown on true input. */
  error: SystemError | undefined = undefined;
  readonly firstTick: number;
  private readonly opening: Replay;
  /** The state after each recent position, at that position modulo the length. */
  private readonly recent: (Snapshot | undefined)[];
  private readonly kept: Snapshot[] = [];
  private unconfirmed: Check[] = [];
  /** No later tick has been played yet, so only those are new to sounds and the like. */
  private furthest = 0;
  private spare: Engine | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly logs: readonly InputLog[],
    recentTicks: number,
  ) {
    this.firstTick = engine.tick;
    this.opening = new Recorder(engine).replay();
    this.recent = Array.from({ length: recentTicks + 1 }, () => undefined);
    this.note();
    this.confirm();
  }

  get position(): number {
    return this.engine.tick - this.firstTick;
  }

  /** How many ticks of every player's input are known. */
  get known(): number {
    return Math.min(...this.logs.map(({ length }) => length));
  }

  get lastCheck(): Check {
    return this.checks[this.checks.length - 1];
  }

  /** Whether the confirmed run has ended. */
  get isOver(): boolean {
    return this.lastCheck.isFinal || this.error !== undefined;
  }

  /** Goes back to the first wrong position, if one was played, and then on to the target. Renderers draw once. */
  playTo(target: number, firstWrong: number): void {
    const { engine } = this;
    const presenter = presenterOf(engine);
    presenter.inOneFrame(() => {
      if (firstWrong < this.position) this.rewind(firstWrong);
      for (let isStuck = false; this.position < target && engine.outcome === undefined && !isStuck; ) {
        const step = (): void => {
          isStuck = !this.step();
        };
        if (this.position >= this.furthest && target - this.position <= HEARD_TICKS) step();
        else presenter.repeating(step);
        // At once, since a long catch-up outruns the recent snapshots.
        if (this.position <= this.known) this.confirm();
      }
    });
    this.confirm();
  }

  /** A simulation at a position, if its snapshot is still there. It lasts until the next call. */
  at(position: number): Engine | undefined {
    const snapshot = [...this.recent, ...this.kept].find((one) => one?.tick === this.firstTick + position);
    if (snapshot === undefined || position > this.confirmed) return undefined;
    this.spare ??= new Engine(this.engine.game, this.engine.options);
    this.spare.restore(snapshot);
    return this.spare;
  }

  /** The confirmed run. */
  replay(): Replay {
    const { logs, confirmed, firstTick, error } = this;
    const ticks = function* (): Generator<Hold> {
      for (let position = 0; position < confirmed + (error ? 1 : 0); position++) {
        yield { ticks: 1, actions: trimInput(logs.map((log) => [...log.moveAt(position)])) };
      }
    };
    const hashes = this.checks.map(({ position, hash }) => ({ tick: firstTick + position, hash: formatHash(...hash) }));
    if (!error && this.lastCheck.position < confirmed)
      hashes.push({ tick: firstTick + confirmed, hash: (this.at(confirmed) as Engine).hash() });
    return { ...this.opening, inputs: mergeHolds(ticks()), hashes, ...(error && { error: error.message }) };
  }

  private rewind(position: number): void {
    this.engine.restore(this.recent[position % this.recent.length] as Snapshot);
    this.unconfirmed = this.unconfirmed.filter((check) => check.position <= position);
  }

  /** Says whether the tick was played. One that throws on predicted input is tried again when more is known. */
  private step(): boolean {
    const { engine, position } = this;
    try {
      engine.step(...this.logs.map((log) => log.moveAt(position)));
    } catch (thrown) {
      if (engine.failure === undefined) {
        // A subscriber threw, and the tick itself is whole.
        this.note();
        throw thrown;
      }
      this.rewind(position);
      if (position >= this.known) return false;
      this.confirm();
      this.error = thrown as SystemError;
      throw thrown;
    }
    this.note();
    return true;
  }

  private note(): void {
    const { engine, position, recent } = this;
    const isFinal = engine.outcome !== undefined;
    const old = recent[position % recent.length];
    recent[position % recent.length] = engine.snapshot(old && this.kept.includes(old) ? undefined : old);
    this.furthest = Math.max(this.furthest, position);
    if (position > 0 && engine.tick % CHECKPOINT_TICKS !== 0 && !isFinal) return;
    const { a, b } = engine.fingerprint(true, true);
    this.unconfirmed.push({ position, hash: [a, b], isFinal });
  }

  private confirm(): void {
    const { unconfirmed, recent, kept } = this;
    this.confirmed = Math.min(this.known, this.position);
    while (unconfirmed.length > 0 && unconfirmed[0].position <= this.confirmed) {
      const [check] = unconfirmed.splice(0, 1);
      this.checks.push(check);
      kept.push(recent[check.position % recent.length] as Snapshot);
      if (kept.length > KEPT_CHECKS) kept.shift();
    }
  }
}
