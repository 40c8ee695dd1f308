import { Engine } from '../../engine/engine.js';
import { HashSum, hashKey, type Key } from '../../engine/hash-sum.js';
import { messageOf, quote } from '../../errors.js';
import { type Game, systemName } from '../../game.js';
import { type Input, NO_INPUT } from '../../input.js';
import { movesOf } from '../../play/bots.js';
import type { ReadonlyWorld } from '../../world.js';
import { Fault, NO_ERRORS } from '../harness/fault.js';
import type { InstrumentedGame } from '../harness/instrumented-game.js';
import { countChoices, everyMove } from './choices.js';
import type { Problem } from './problem.js';
import { type Reader, type Reads, watchReads } from './reads.js';
import { TriedInputs } from './tried-inputs.js';

const [TICK, OUTCOME, GOAL, RANDOM, INPUT, LENGTH, ITEM, TEXT] = 'tick outcome goal random input length item text'
  .split(' ')
  .map((name) => hashKey(`solver ${name}`));

const MOST_CHOICES = 1 << 24;
const NO_MOVE: Input = [NO_INPUT];

/** An `always` or `steps`, bound to its worlds. */
interface Claim {
  readonly name: string;
  readonly reader: Reader;
  readonly isStep: boolean;
  readonly holds: () => unknown;
}

/** A game as the solver sees it: one world at a time, its inputs, and what can be asked about it. */
export class StateSpace {
  readonly engine: Engine;
  /** The world that `steps` get as `before`. The caller restores it. */
  readonly previous: Engine | undefined;
  readonly reads: Reads = { tick: undefined, input: undefined };
  /** For a game without `moves`. */
  readonly tried: TriedInputs | undefined;
  private readonly sum = new HashSum();
  private readonly movesWorld: ReadonlyWorld;
  private readonly goalWorld: ReadonlyWorld;
  private readonly claims: readonly Claim[];
  private readonly allMoves: Input[] | undefined;

  constructor(
    private readonly instrumented: InstrumentedGame,
    private readonly problem: Problem,
  ) {
    const { game, options, properties } = problem;
    const engine = new Engine(this.watchRules(game), options);
    const previous = properties.steps.length > 0 ? new Engine(game, options) : undefined;
    instrumented.budget.charge('create', engine, previous ? 2 : 1);
    this.engine = engine;
    this.previous = previous;
    this.allMoves = game.moves ? undefined : everyMove(game, engine.players);
    this.tried = this.allMoves && new TriedInputs(game.schema, this.allMoves);
    this.movesWorld = watchReads(engine.worlds.forBots, this.readerNamed('moves'), 'before');
    this.goalWorld = watchReads(engine.world, this.readerNamed('the goal'), 'during');
    this.claims = [...properties.always, ...properties.steps].map(({ name, label, test }, index) => {
      const reader = this.readerNamed(label);
      const after = watchReads(engine.world, reader, 'during');
      const isStep = index >= properties.always.length;
      const before = previous && isStep ? watchReads(previous.world, reader, 'before') : undefined;
      const holds = before ? () => test(before, after) : () => (test as (only: unknown) => unknown)(after);
      return { name, reader, isStep, holds };
    });
  }

  begin(): void {
    this.instrumented.begin(this.engine, this.problem);
  }

  step(input: Input): void {
    this.instrumented.step(this.engine, input);
  }

  /** Charges all that expanding a state costs besides its ticks, at once, since a charge takes time too. */
  chargeFor(choices: number): void {
    const {
      engine,
      instrumented: { budget },
    } = this;
    budget.charge('copy', engine, choices + 2);
    budget.charge('hash', engine, choices);
    budget.charge('property', engine, choices * this.claims.length + engine.players);
  }

  /** What each player may do now. One who has no move waits. */
  moves(): readonly Input[] {
    return this.allMoves ?? this.ask('moves', this.listMoves);
  }

  /** Throws a `Fault` with no details if an `always` or `steps` is not true. Playing the run again gives them. */
  checkProperties(isNewState: boolean): void {
    const { claims, engine } = this;
    for (let i = 0; i < claims.length; i++) {
      const { name, reader, isStep, holds } = claims[i];
      if (isStep && engine.tick === 0) return;
      if (!isStep && !isNewState && !reader.hasReadTransient) continue;
      if (this.ask(reader.name, holds) !== true) throw new Fault(name, 'it is not true', engine.tick);
    }
  }

  isGoal(): boolean {
    return this.problem.goal !== undefined && this.ask('the goal', this.askGoal);
  }

  /** Of a world that is not the goal: at least how many ticks that is away, or Infinity. */
  estimate(): number {
    if (this.engine.outcome !== undefined) return Number.POSITIVE_INFINITY;
    return this.problem.estimate ? this.ask('the estimate', this.askEstimate) : 1;
  }

  /** What tells this state from others, in an object that the next call reuses. */
  fingerprint(isGoal: boolean, counted: Reads): Key {
    const { engine, sum } = this;
    const { key, period } = this.problem;
    const { tick, outcome } = engine;
    const { current } = engine.inputState;
    sum.clear();
    if (key) this.ask('the key', this.addKey);
    else sum.addSum(engine.fingerprint(false, false));
    if (counted.tick !== undefined) sum.add(TICK, 0, period ? tick % period : tick, 0);
    for (let i = 0; counted.input !== undefined && i < current.length; i++) sum.add(INPUT, i, current[i], 0);
    // Both may follow from the events of the last tick, which are no part of a world.
    if (outcome !== undefined) this.addText(OUTCOME, 0, outcome);
    if (isGoal) sum.add(GOAL, 0, 0, 0);
    return sum;
  }

  /** Calls something of the game's that only reads. */
  ask<Answer>(name: string, question: () => Answer): Answer {
    const { instrumented, engine } = this;
    try {
      instrumented.guard.enter(name);
      return question();
    } catch (cause) {
      instrumented.release(engine.tick, true);
      throw new Fault(NO_ERRORS, `${name} threw: ${messageOf(cause)}`, engine.tick, {
        system: name,
        cause,
        rerun: 'watched',
      });
    }
  }

  private readonly listMoves = (): Input[] => {
    const { engine, instrumented } = this;
    const moves: Input[] = [];
    instrumented.traps.caller = 'moves';
    instrumented.traps.allowsInexact = true;
    for (let player = 0; player < engine.players; player++) {
      const own = movesOf(this.problem.game, this.movesWorld, player);
      for (let i = 0; i < own.length; i++) engine.inputState.check(own[i]);
      moves.push(own.length === 0 ? NO_MOVE : own);
    }
    instrumented.traps.caller = undefined;
    instrumented.traps.allowsInexact = false;
    if (countChoices(moves) > MOST_CHOICES) throw new RangeError(`its lists make over ${MOST_CHOICES} inputs together`);
    return moves;
  };

  private readonly askGoal = (): boolean => {
    const verdict = this.problem.goal?.(this.goalWorld);
    if (typeof verdict === 'boolean') return verdict;
    throw new TypeError(`it must return true or false, not ${quote(verdict)}`);
  };

  private readonly askEstimate = (): number => {
    const ticks = this.problem.estimate?.(this.engine.worlds.forBots);
    if (typeof ticks === 'number' && !Number.isNaN(ticks)) return Math.max(1, Math.ceil(ticks));
    throw new TypeError(`it must return a number of ticks, not ${quote(ticks)}`);
  };

  private readonly addKey = (): void => {
    const { engine, sum } = this;
    const items = this.problem.key?.(engine.worlds.forBots);
    if (!Array.isArray(items)) throw new TypeError(`it must return a list, not ${quote(items)}`);
    // A game cannot read its generator, so no key could hold it.
    const { a, b, c, d } = engine.stream.words();
    sum.add(RANDOM, 0, a, b);
    sum.add(RANDOM, 1, c, d);
    sum.add(LENGTH, 0, items.length, 0);
    for (let i = 0; i < items.length; i++) {
      const item: unknown = items[i];
      if (typeof item === 'number' || typeof item === 'boolean') sum.addNumber(ITEM, i, Number(item));
      else if (typeof item === 'string') this.addText(TEXT, i, item);
      else throw new TypeError(`its items must be numbers, texts or booleans, not ${quote(item)}`);
    }
  };

  private readerNamed(name: string): Reader {
    return { name, reads: this.reads, onInput: this.tried?.noteRead, hasReadTransient: false };
  }

  private addText(key: Key, index: number, text: string): void {
    const { a, b } = hashKey(text);
    this.sum.add(key, index, a, b);
  }

  /** The rules under the traps and the guard. The rest of a check's watch would double the cost of a tick. */
  private watchRules(game: Game): Game {
    const { traps, guard } = this.instrumented;
    const watch = <W extends object, Result>(
      name: string,
      part: (world: W) => Result,
      isSetup = false,
    ): ((world: W) => Result) => {
      let watched: W | undefined;
      const call = (world: W): Result => {
        // Setup runs once, at tick 0, so nothing that it reads can tell two states apart.
        watched ??= isSetup ? world : watchReads(world, this.readerNamed(name), 'during');
        traps.caller = name;
        guard.enter(name);
        return part(watched);
      };
      return Object.defineProperty(call, 'name', { value: name });
    };
    return {
      ...game,
      setup: watch('setup', game.setup, true),
      systems: game.systems.map((system, index) => watch(systemName(game.systems, index), system)),
      outcome: game.outcome && watch('outcome', game.outcome),
    };
  }
}
