import type { Engine } from '../engine.js';
import { messageOf, quote } from '../errors.js';
import type { Input } from '../input.js';
import type { Snapshot } from '../simulation.js';
import { type Attempt, Fault, type OptionSet } from './fault.js';
import type { Claim, Claims } from './plan.js';
import type { Probe } from './probe.js';
import { callWork, copyWork } from './work.js';

/**
 * The world that `steps` get as `before`. It is always a restored copy, with no events and nothing newly pressed, so a
 * property sees the same whether its run began at setup or branched from a snapshot.
 */
export class Past {
  readonly engine: Engine;
  private snapshot: Snapshot | undefined = undefined;

  constructor(
    private readonly probe: Probe,
    options: OptionSet,
  ) {
    this.engine = probe.create(options);
  }

  copy(present: Engine): void {
    this.probe.work += 2 * copyWork(present);
    this.snapshot = present.snapshot(this.snapshot);
    this.engine.restore(this.snapshot);
  }
}

/** Plays runs under one set of options, and throws a `Fault` at the first tick that breaks a property. */
export class Referee {
  readonly engine: Engine;
  /** The indexes of the `sometimes` that the present run has reached, in that order. */
  readonly reached: number[] = [];
  private readonly isReached: boolean[];
  private readonly past: Past | undefined;

  constructor(
    private readonly probe: Probe,
    private readonly claims: Claims,
    options: OptionSet,
  ) {
    this.engine = probe.create(options);
    this.past = claims.steps.length > 0 ? new Past(probe, options) : undefined;
    this.isReached = claims.sometimes.map(() => false);
  }

  begin(attempt: Pick<Attempt, 'seed' | 'start'>): void {
    this.forget();
    this.probe.begin(this.engine, attempt);
    this.judgeWorld();
  }

  /** Goes on from a tick that has been judged. */
  resume(snapshot: Snapshot): void {
    this.forget();
    this.probe.work += copyWork(this.engine);
    this.engine.restore(snapshot);
  }

  step(input: Input): void {
    const { engine, past } = this;
    past?.copy(engine);
    this.probe.step(engine, input);
    this.judgeWorld();
    if (past === undefined) return;
    for (const claim of this.claims.steps) if (!this.holds(claim, past.engine)) this.fail(claim, 'it is false of');
  }

  play(attempt: Attempt): void {
    this.begin(attempt);
    for (const { ticks, actions } of attempt.inputs) {
      for (let left = ticks; left > 0 && this.engine.outcome === undefined; left--) this.step(actions);
    }
  }

  private forget(): void {
    this.reached.length = 0;
    this.isReached.fill(false);
  }

  private judgeWorld(): void {
    const { engine, isReached } = this;
    const { always, steps, sometimes } = this.claims;
    this.probe.work += callWork(always.length + steps.length + sometimes.length, engine.store.highestId);
    for (const claim of always) if (!this.holds(claim, engine)) this.fail(claim, 'it is false after');
    for (let index = 0; index < sometimes.length; index++) {
      // Asked even once it is reached, so that one that throws does so in every playing of the run.
      if (!this.holds(sometimes[index], engine) || isReached[index]) continue;
      isReached[index] = true;
      this.reached.push(index);
    }
  }

  private holds({ name, test }: Claim, first: Engine): boolean {
    const { world, tick } = this.engine;
    let verdict: unknown;
    try {
      verdict = first === this.engine ? (test as (only: unknown) => unknown)(world) : test(first.world, world);
    } catch (cause) {
      throw new Fault(name, `the property itself threw: ${messageOf(cause)}`, tick, { cause });
    }
    if (typeof verdict === 'boolean') return verdict;
    throw new Fault(name, `the property must return true or false, not ${quote(verdict)}`, tick);
  }

  private fail({ name }: Claim, lead: string): never {
    const { tick } = this.engine;
    throw new Fault(name, `${lead} ${tick === 0 ? 'setup' : `tick ${tick}`}`, tick);
  }
}
